// The preview's page, used as a designer would use it.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';

import {effects, machines, project, tweens} from './project.mjs';
import {
  activeStates, box, eventually, holds, launchBrowser, listed, open, press, sampleFiles, shows, type, valueOf,
} from './rig.mjs';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Pauses, and steps to the first whole second. */
async function goToOneSecond(page) {
  await page.getByRole('slider').waitFor();
  await page.keyboard.press('Home');
  for (let step = 0; step < 6; ++step) await page.keyboard.press('Shift+ArrowRight');
  await holds(page, 'Time', '1.000');
}

async function timed(t, what, action) {
  const start = performance.now();
  await action();
  t.diagnostic(`${what}: ${Math.round(performance.now() - start)} ms`);
}

/** The middle of what is opaque and white on the stage, as a share of its width; null if nothing is. */
function shapeCentre(page) {
  return page.locator('canvas').evaluate((canvas) => {
    const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let [sum, count] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === 255 && data[at + 3] === 255) [sum, count] = [sum + ((at / 4) % canvas.width), count + 1];
    }
    return count > 0 ? sum / count / canvas.width : null;
  });
}

test('the list is searched, filtered and walked with the keyboard', async (t) => {
  const {page} = await open(t, browser, project);
  await shows(listed(page), 'slide', 'spin', 'door', 'spark', 'smoke');
  await shows(page.locator('h1'), 'slide');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await shows(page.locator('h1'), 'door');

  await page.keyboard.press('/');
  await page.keyboard.type('ROOM across');
  await shows(listed(page), 'slide');
  await type(page, 'Search', 'fx/smo');
  await shows(page.locator('h1'), 'smoke');
  await page.getByLabel('Search').fill('sp');
  await page.getByRole('button', {name: 'Tweens'}).click();
  await shows(listed(page), 'spin');
});

test('scrubbing shows the values of that moment, either way', async (t) => {
  const {page} = await open(t, browser, project, '#tween/slide');
  await shows(page.locator('.step .verb'), 'sequence', 'to', 'emit', 'to');
  await shows(page.locator('.flag'), 'arrived');
  const track = await page.getByRole('slider').boundingBox();
  const drag = (share) => page.mouse.move(track.x + share * track.width, track.y + track.height / 2);

  await drag(0.75);
  await page.mouse.down();
  await holds(page, 'Time', '1.500');
  await shows(valueOf(page, 'glow'), '2');
  await shows(valueOf(page, 'position'), '8', '0', '0');
  assert.equal(await shapeCentre(page), null, 'it has begun to fade');

  await drag(0.25);
  await page.mouse.up();
  await shows(valueOf(page, 'position'), '2', '0', '0');
  const early = await shapeCentre(page);
  await goToOneSecond(page);
  assert.ok(early > 0 && early < 0.5 && await shapeCentre(page) > 0.5, 'the shape crosses the stage');

  await page.keyboard.press('ArrowLeft');
  await shows(page.locator('.frame-count'), 'frame 59');
  await press(page, 'Frame forward');
  await shows(page.locator('.frame-count'), 'frame 60');
});

test('a tween loops, or plays to its end and stops', async (t) => {
  const {page} = await open(t, browser, project, '#tween/spin');
  await page.getByRole('slider').waitFor();
  await page.keyboard.press('l');
  await page.getByRole('button', {name: 'Play', exact: true}).waitFor();
  await shows(valueOf(page, 'rotation'), '0', '0', '360');

  await page.keyboard.press('l');
  await page.keyboard.press('[');
  assert.equal(await page.getByLabel('Speed').inputValue(), '0.5');
  await page.keyboard.press('Space');
  for (const isAtEnd of [false, true, false]) {
    await eventually(async () => (await box(page, 'Time').inputValue()) === '0.250', isAtEnd);
  }
});

test('a parameter is edited, and reset', async (t) => {
  const {page} = await open(t, browser, project, '#tween/slide');
  await goToOneSecond(page);
  await type(page, 'far', '-3');
  await shows(valueOf(page, 'position'), '-3', '0', '0');
  await press(page, 'Reset');
  await shows(valueOf(page, 'position'), '8', '0', '0');
});

test('a tween that is worked out follows its switches, and says why a play is refused', async (t) => {
  const deal = `
properties: {lit: bool}
tweens:
  deal:
    roles: {cards: list}
    params: {pace: 0, crit: false}
    sequence:
      - {if: $crit and $pace < 9, set: {lit: true}}
      - {each: cards, stagger: 0.5, do: {to: {position.y: index + 1}, duration: 1 / $pace}}
`;
  const {page} = await open(t, browser, {'deal.yaml': deal});
  const length = page.locator('.heading .chip');
  await shows(length, 'refused');
  assert.match(await page.getByRole('alert').textContent(), /finite/);

  await type(page, 'pace', '2');
  await shows(length, '1.5 s');
  await shows(page.locator('.fault'), '');
  await shows(page.locator('.step .verb'), 'sequence', 'each', 'to', 'to', 'to');
  await shows(page.locator('.step .subject').last(), 'position.y index + 1 = 3 duration: 1 / $pace');
  await goToOneSecond(page);
  await shows(valueOf(page, 'cards[1] position'), '0', '2', '0');
  await shows(valueOf(page, 'target lit'), 'false');

  await page.getByRole('switch', {name: 'crit', exact: true}).check();
  await shows(valueOf(page, 'target lit'), 'true');
  await shows(page.locator('.step[data-verb=set] .subject'), 'lit true if: $crit and $pace < 9');
  await type(page, 'count of cards', '0');
  await shows(length, '0 s');
  await press(page, 'Reset');
  await shows(length, 'refused');
});

test('a machine follows events, guards and variables', async (t) => {
  const {page} = await open(t, browser, project, '#machine/door');
  await shows(activeStates(page), 'shut', 'locked');
  await page.getByRole('switch', {name: 'has_key'}).check();
  await press(page, 'turn');
  await shows(activeStates(page), 'shut', 'unlocked');
  await shows(page.locator('.fired .index'), '1');

  await page.getByRole('switch', {name: 'oiled'}).check();
  await press(page, 'push');
  await shows(activeStates(page), 'open');
  await shows(page.locator('.fired .index'), '2');
  await shows(page.locator('.playing'), 'slide');
  await shows(page.locator('.event[data-type=emitted] .name'), 'arrived');

  await page.keyboard.press('r');
  await shows(activeStates(page), 'shut', 'locked');
  await type(page, 'event.force', '2');
  await press(page, 'kick');
  await eventually(() => page.getByLabel('hp').inputValue(), '1');
  await type(page, 'hp', '0');
  await shows(activeStates(page), 'broken');
});

test('the meters follow the pools to their caps', async (t) => {
  const {page, preview} = await open(t, browser, project, '#effect/spark');
  const figures = (name) => page.getByRole('row', {name}).locator('.tally, .number:not(.created)');
  await shows(figures('spark'), '0 live, 0 lingering, 2 free', '0/20', 'peak 0', 'stolen 0', 'rejected 0');
  await press(page, 'Spawn 10 spark');
  await press(page, 'Spawn 10 smoke');
  await shows(figures('spark'), '4 live, 0 lingering, 0 free', '9/20', 'peak 4', 'stolen 6', 'rejected 0');
  await shows(figures('smoke'), '5 live, 0 lingering, 0 free', '9/20', 'peak 5', 'stolen 0', 'rejected 5');
  await press(page, 'Stop all');
  await page.keyboard.press('s');
  await shows(figures('spark'), '1 live, 0 lingering, 3 free', '1/20', 'peak 4', 'stolen 6', 'rejected 0');

  preview.save('effects.yaml', `${effects}  - {id: 3, name: boom, file_path: sfx/boom, res_type: 7, loop: true}\n`);
  await press(page, 'Spawn 1 boom');
  await shows(figures('boom'), '1 live, 0 lingering, 0 free', 'peak 1', 'stolen 0', 'rejected 0');
  await shows(figures('spark').nth(1), '1/20');
});

test('a save keeps the selection and the playhead, and a broken one the last good data', async (t) => {
  const {page, preview} = await open(t, browser, project, '#tween/slide');
  await goToOneSecond(page);
  preview.save('tweens.yaml', tweens.replace('far: 8', 'far: 5').replace('tweens:', 'tweens:\n  first: {wait: 1}'));
  await timed(t, 'from a save to the page', () => shows(valueOf(page, 'position'), '5', '0', '0'));
  await holds(page, 'Time', '1.000');
  await shows(page.locator('.item[aria-current=true] .name'), 'slide');

  preview.save('tweens.yaml', tweens.replace('quad_in', 'qaud_in'));
  await shows(page.locator('.problems mark'), 'qaud_in');
  await shows(page.locator('.problems .place p > span'), 'data/tweens.yaml:8:53', "did you mean 'quad_in'?");
  await page.keyboard.press('End');
  await shows(valueOf(page, 'glow'), '4');
  await shows(valueOf(page, 'position'), '5', '0', '0');

  preview.save('tweens.yaml', tweens);
  await shows(valueOf(page, 'position'), '8', '0', '0');
  assert.equal(await page.locator('.problems').isVisible(), false);
});

test('a machine keeps its state through a save, and comes back if it was removed', async (t) => {
  const {page, preview} = await open(t, browser, project, '#machine/door');
  await page.getByRole('switch', {name: 'has_key'}).check();
  await press(page, 'turn');
  await shows(activeStates(page), 'shut', 'unlocked');
  preview.save('machines.yaml', `${machines}      - {from: unlocked, event: lean, to: open}\n`);
  await press(page, 'lean');
  await shows(activeStates(page), 'open');

  preview.save('machines.yaml', machines.replace('door:', 'gate:'));
  await shows(page.getByRole('alert'), "There is no machine named 'door'.");
  await page.locator('.states').waitFor({state: 'hidden'});
  preview.save('machines.yaml', machines);
  await page.locator('.states').waitFor();
  await shows(activeStates(page), 'open');
});

test('a project that starts broken plays once it is mended, and outlives its server', async (t) => {
  const {page, preview} = await open(t, browser, {...project, 'tweens.yaml': 'tweens: ['}, '#machine/door');
  await shows(page.locator('.problems .code'), 'error[syntax]');
  preview.save('tweens.yaml', tweens);
  await shows(activeStates(page), 'shut', 'locked');

  await preview.stop();
  await shows(page.locator('.status'), 'Server stopped');
  await preview.start();
  await page.getByRole('status', {name: 'Notice'}).waitFor();
  await type(page, 'Another event', 'kick');
  await shows(page.locator('.fired .index'), '3');
});

test('text from the data stays text', async (t) => {
  const markup = '<img src=x onerror="throw 1">&😀';
  const file = (ease) => `tweens: {跳: {to: {scale: 2},\n  description: '${markup}', ease: ${ease}}}`;
  const {page, preview} = await open(t, browser, {'a.yaml': file('linear')});
  await shows(page.locator('h1'), '跳');
  await shows(page.locator('.description'), markup);
  preview.save('a.yaml', file('lineal'));
  await shows(page.locator('.problems pre'), `2  description: '${markup}', ease: lineal}}`);
  await shows(page.locator('.problems mark'), 'lineal');
  assert.equal(await page.locator('main img').count(), 0);
});

test('every item of the sample project opens', async (t) => {
  const {page} = await open(t, browser, sampleFiles());
  await page.locator('.item[aria-current=true]').waitFor();
  const total = Number(await page.locator('.filters .tally').first().textContent());
  assert.ok(total > 0);
  const opened = new Set();
  for (let item = 0; item < total; ++item) {
    await eventually(() => opened.has(page.url()), false);
    opened.add(page.url());
    await shows(page.locator('h1'), decodeURIComponent(page.url().split('/').pop()));
    await page.locator('.grid-note', {hasText: 'grid'}).waitFor();
    await shows(page.locator('.fault'), '');
    await page.keyboard.press('ArrowDown');
  }
});

test('of 50,000 rows, the page holds only those in sight', async (t) => {
  const rows = Array.from({length: 50_000}, (_, index) => `${index + 1},fx_${index + 1},fx/${index + 1},2,true\n`);
  const table = `id,name,file_path,repeat_count,loop\n${rows.join('')}`;
  const {page, preview} = await open(t, browser, {'effects.csv': table});
  await shows(page.locator('.filters .tally'), '50,000', '0', '0', '50,000');
  await shows(page.locator('h1'), 'fx_1');
  await page.locator('.sidebar .long-list').evaluate((list) => (list.scrollTop = list.scrollHeight));
  await shows(listed(page).last(), 'fx_50000');

  await type(page, 'Search', 'fx_43210');
  await shows(listed(page), 'fx_43210');
  await press(page, 'Spawn 1 fx_43210');
  await shows(page.locator('.row[aria-current=true] .tally'), '1 live, 0 lingering, 1 free');
  assert.ok(await page.locator('*').count() < 2000);

  await shows(page.locator('.playing'), '');
  preview.save('effects.csv', table.replace('fx/43210,2', 'fx/43210,7'));
  await timed(t, 'from a save to the page', () =>
    shows(page.locator('.row[aria-current=true] .tally + span'), 'prewarm 7, no max'));
  await shows(page.locator('.row[aria-current=true] .tally'), '1 live, 0 lingering, 6 free');
});

test('the theme follows the system until it is chosen', async (t) => {
  const {page} = await open(t, browser, project);
  const theme = () => page.locator('html').getAttribute('data-theme');
  await page.emulateMedia({colorScheme: 'dark'});
  await eventually(theme, 'dark');
  await press(page, 'Light or dark');
  await page.reload();
  await eventually(theme, 'light');
});
