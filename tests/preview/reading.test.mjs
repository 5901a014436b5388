// What the page shows is what is there, and what the user types or presses does what it says.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';

import {project} from './project.mjs';
import {
  box, eventually, goTo, holds, launchBrowser, listed, logged, open, press, sampleFiles, shows, type, valueOf,
} from './rig.mjs';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const focused = (page) => page.evaluate(() => globalThis.document.activeElement.ariaLabel);
const isPaused = (page) => page.getByRole('button', {name: 'Play', exact: true}).isVisible();
const cutOnes = (locator) => locator.evaluateAll((all) => all.filter((element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 1)
    .map((element) => element.textContent));

const counter = {'a.yaml': `
machines:
  m:
    variables: {ticks: 0, hp: 0.0004}
    states: [idle]
    transitions:
      - {from: idle, event: tick, do: {set: {ticks: ticks + 1}}}
      - {from: idle, event: hit, do: {set: {hp: hp - event.damage}}}
      - {from: idle, event: start, do: {send: tick, delay: 0.5}}`};

test('a small number is not shown as 0', async (t) => {
  const {page} = await open(t, browser, {...counter,
    'b.yaml': 'tweens: {t: {params: {far: 0.0004}, to: {position.x: $far, position.y: 0.00002}, duration: 1}}'});
  await goTo(page, '1');
  await holds(page, 'far', '0.0004');
  await shows(valueOf(page, 'position'), '0.0004', '0.00002', '0');
  await shows(page.locator('.bound'), '0.0004', '0');
  await shows(page.locator('.step .subject'), 'position.x $far, position.y 0.00002');
  await page.keyboard.press('ArrowDown');
  await holds(page, 'hp', '0.0004');
  assert.deepEqual(await cutOnes(page.locator('.number-box')), []);
});

test('a variable follows the machine while it has the focus, until it is typed in', async (t) => {
  const {page} = await open(t, browser, counter);
  await press(page, 'start');
  await box(page, 'ticks').focus();
  await holds(page, 'ticks', '1');
  for (const [typed, shown] of [['', '1'], ['1,500', '1'], ['２,５', '2.5']]) {
    await box(page, 'ticks').fill(typed);
    await page.keyboard.press('Tab');
    await holds(page, 'ticks', shown);
  }
  await eventually(() => logged(page, 'set'), ['set ticks 1 → 2.5']);
});

test("an event's number is what its box holds as it is sent", async (t) => {
  const {page} = await open(t, browser, counter);
  for (const typed of ['5', '', 'five', '2']) {
    await box(page, 'event.damage').fill(typed);
    await press(page, 'hit');
    if (typed === 'five') await page.getByText("'hit' was not sent").waitFor();
  }
  await eventually(() => logged(page, 'send'), ['send hit damage 5', 'send hit', 'send hit damage 2']);
});

test('the clock is exact, takes a typed time, and agrees with kinecue run', async (t) => {
  const {page, preview} =
    await open(t, browser, {'a.yaml': 'tweens: {t: {to: {position.x: 900}, duration: 0.65, ease: quad_in}}'});
  await type(page, 'Time', '162.5ms');
  for (const [time, key] of [['0.1625', 'ArrowRight'], ['0.166667', 'Home']]) {
    await holds(page, 'Time', time);
    const printed = preview.run('run', 'data', '--play', 't', '--for', time);
    await shows(valueOf(page, 'position'), [...printed.matchAll(/position \[([\d.]+)/g)].at(-1)[1], '0', '0');
    await page.keyboard.press(key);
  }
});

test("a curve's bounds are its true ends", async (t) => {
  const {page} = await open(t, browser, {'a.yaml': `
tweens:
  t:
    parallel:
      - {from: {angle: 0}, to: {angle: 360}, duration: 0.37, repeat: forever}
      - {sequence: [{to: {opacity: 0.2}, duration: 0.333}, {to: {opacity: 1}, duration: 0.1}]}`});
  await shows(page.locator('.bound'), '360', '0', '1', '0.2');
});

test('search takes text in any width or composition, and puts an exact name first', async (t) => {
  const names = ['hit_flash', 'white', 'hit', 'café_open', 'ダメージ'];
  const tweens = names.map((name) => `  ${name}: {wait: 1}\n`).join('');
  const {page} =
    await open(t, browser, {'a.yaml': `tweens:\n${tweens}  pop: {wait: 1, description: "ＢＩＧ Ne\u0301on"}`});
  await shows(listed(page), ...names, 'pop');
  for (const [query, ...found] of [['flash\u3000hit', 'hit_flash'], ['ＦＬＡＳＨ', 'hit_flash'], ['CAFE\u0301', 'café_open'],
    ['ﾀﾞﾒｰｼﾞ', 'ダメージ'], ['big néon', 'pop'], ['hit', 'hit', 'hit_flash', 'white']]) {
    await page.getByLabel('Search').fill(query);
    await shows(listed(page), ...found);
  }
  await page.keyboard.press('Enter');
  await shows(page.locator('h1'), 'hit');
});

test("an input method's keys are not commands", async (t) => {
  const {page} = await open(t, browser, project, '#machine/door');
  for (const [label, text] of [['Search', 's'], ['Another event', 'kick'], ['hp', '1']]) {
    const input = page.getByLabel(label, {exact: true});
    await input.fill(text);
    await input.evaluate((element) => ['ArrowDown', 'Enter'].forEach((key) =>
      element.dispatchEvent(new globalThis.KeyboardEvent('keydown', {key, isComposing: true, bubbles: true}))));
    assert.equal(await focused(page), label);
  }
  await page.keyboard.press('Escape');
  await press(page, 'turn');
  await eventually(() => logged(page, 'send', 'set'), ['send turn force 1']);
  await shows(page.locator('h1'), 'door');
});

test('long names keep the part in which they differ', async (t) => {
  const start = 'boss_chapter_three_phase_two_enraged_ground_slam_shockwave_';
  const rows = ['left', 'right'].map((end) => `  - {id: ${start}${end}, file_path: fx/${start}/${end}}\n`);
  const {page} = await open(t, browser, {'a.yaml': `effects:\n${rows.join('')}`});
  await shows(page.locator('.end'), 'left', 'right', 'left', 'left', 'right', 'right');
  await eventually(async () => (await cutOnes(page.locator('.start'))).length, 6);
  assert.deepEqual(await cutOnes(page.locator('.end')), []);
});

test('Space plays after a click on a switch, and flips one that Tab has reached', async (t) => {
  const {page} = await open(t, browser, project, '#machine/door');
  const oiled = page.getByRole('switch', {name: 'oiled'});
  await oiled.click();
  await page.keyboard.press('Space');
  assert.ok(await isPaused(page));
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await eventually(() => logged(page, 'set'), ['set oiled false → true', 'set oiled true → false']);
  assert.ok(await isPaused(page));
});

test("the speed menu keeps the focus, and Tab reaches a tween's events", async (t) => {
  const {page} = await open(t, browser, project, '#tween/slide');
  await page.getByRole('slider').waitFor();
  await page.getByLabel('Speed').focus();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  assert.equal(await page.getByLabel('Speed').inputValue(), '0.25');
  await shows(page.locator('h1'), 'slide');

  await page.getByText('Places').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  assert.ok(await isPaused(page));
  await holds(page, 'Time', '1.000');
});

test('the log goes on following when its pane gets shorter', async (t) => {
  const {page} = await open(t, browser,
    {'a.yaml': 'machines: {m: {states: [a], transitions: [{from: a, after: 0.02, to: a}]}}'});
  const log = page.getByLabel('Log', {exact: true}).locator('.events');
  for (const height of [768, 600]) {
    await page.setViewportSize({width: 1366, height});
    const top = await log.evaluate((element) => element.scrollTop);
    await eventually(() => log.evaluate((element, from) => element.scrollTop > from + 300, top), true);
  }
});

test('lingering and created instances are in sight', async (t) => {
  const {page} = await open(t, browser, {'a.yaml': 'effects: [{id: a, file_path: a, duration: 0.01, linger: 60}]'});
  await press(page, 'Spawn 10 a');
  await shows(page.locator('.pools :is(.tally, .created)'), '0 live, 10 lingering, 0 free', 'created 10');
});

test("no cell of a machine's table is cut", async (t) => {
  const {page, preview} = await open(t, browser, sampleFiles());
  for (const name of ['hero', 'enemy', 'boss']) {
    await page.goto(`${preview.address}#machine/${name}`);
    await shows(page.locator('h1'), name);
    await page.locator('.transitions .armed').first().waitFor();
    assert.deepEqual(await cutOnes(page.locator('.transitions td')), []);
    const pane = await page.locator('.transitions').boundingBox();
    assert.ok((await page.getByRole('table').boundingBox()).width <= pane.width, name);
  }
});
