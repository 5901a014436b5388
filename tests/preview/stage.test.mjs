// Scenes as games have them: a menu in pixels, and a move in three dimensions.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';

import {
  box, drag, eventually, goTo, holds, launchBrowser, open, press, sampleFiles, shows, stageLabels, type, valueOf,
} from './rig.mjs';

const menuStage = `
    stage:
      screen: [1280, 720]
      y: down
      target: {size: [420, 560]}
      roles:
        buttons: {count: 5, at: [0, -170], spacing: [0, 95], size: [320, 70]}
        flash: {at: [0, 0], size: [1280, 720], values: {opacity: 0}}`;

const menu = (stage) => ({'menu.yaml': `
tweens:
  menu:
    roles: {buttons: list, flash: one}${stage}
    sequence:
      - {from: {position.y: -600}, duration: 0.4}
      - {each: buttons, stagger: 0.1, do: {from: {position.y: -600}, duration: 0.2}}
      - {target: flash, from: {color: "#ff0000", opacity: 1}, immediate: false, duration: 0.5}
`});

const swoop = (name, way) => `
  ${name}:
    parallel:
      - {to: {position: [8, 0, 0]}, bezier: [[2, 0, ${6 * way}], [6, 0, ${6 * way}]], duration: 2}
      - {to: {rotation.y: {value: ${90 * way}, ease: quad_in}, scale: 1}, duration: 2, ease: sine_out}`;

const moves = {'moves.yaml': `
tweens:${swoop('near', 1)}${swoop('far', -1)}
  dive: {by: {position.z: 5}, duration: 1}
  home:
    roles: {foe: one}
    parallel:
      - {to: {position: {follow: foe}}, duration: 1}
      - {target: foe, by: {position.y: "random(1, 9)"}, duration: 1}
`};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** The middle of the stage's pixels that `picks` takes, and their share of all; null if there are none. */
function patchOf(page, picks) {
  return page.locator('canvas').evaluate((canvas, kind) => {
    const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const is = {
      red: (red, green) => red > 230 && green < 40,
      blue: (red, green, blue) => red < 30 && blue > 140 && green < 130,
      white: (red, green, blue) => Math.min(red, green, blue) > 250,
    }[kind];
    let [x, y, count] = [0, 0, 0];
    for (let at = 0; at < data.length / 4; ++at) {
      const isOnAxes = at % canvas.width < 80 && at / canvas.width > canvas.height - 80;
      if (isOnAxes || data[4 * at + 3] < 240 || !is(...data.slice(4 * at, 4 * at + 3))) continue;
      [x, y, count] = [x + (at % canvas.width), y + Math.floor(at / canvas.width), count + 1];
    }
    const {left, top} = canvas.getBoundingClientRect();
    return count > 0 ? {x: left + x / count, y: top + y / count, share: (4 * count) / data.length} : null;
  }, picks);
}

function assertApart(labels) {
  Object.entries(labels).forEach(([name, one], at, all) => all.slice(0, at).forEach(([otherName, other]) =>
    assert.ok(Math.abs(one.x - other.x) > (one.width + other.width) / 2 || Math.abs(one.y - other.y) > 10,
      `${name} covers ${otherName}`)));
}

const picture = (page) => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());

test('a menu in pixels shows its six things and its flash, and all five bars of its stagger', async (t) => {
  const {page} = await open(t, browser, menu(menuStage));
  await goTo(page, '1.5');
  const labels = await stageLabels(page);
  const buttons = [0, 1, 2, 3, 4].map((index) => `buttons[${index}]`);
  assert.deepEqual(Object.keys(labels).sort(), [...buttons, 'flash', 'target']);
  assertApart(labels);
  buttons.slice(1).forEach((name, at) => assert.ok(labels[name].y > labels[buttons[at]].y + 25, 'y points down'));
  assert.equal(await patchOf(page, 'red'), null);
  await goTo(page, '1');
  assert.ok((await patchOf(page, 'red')).share > 0.3, 'the flash fills the screen');

  await shows(page.locator('.step .chip'), ...buttons, 'flash');
  const pane = await page.locator('.steps').boundingBox();
  const last = await page.locator('.step').last().boundingBox();
  assert.ok(last.y + last.height <= Math.min(pane.y + pane.height, 768) + 1);
  assert.equal(await page.locator('.step .swatch').getAttribute('aria-label'), 'Colour 1, 0, 0');
  assert.equal(await page.locator('.curve .swatch').getAttribute('aria-label'), 'Colour 1, 0, 0, 1');
});

test('without a stage the same menu is no pile, and its curves have no offset', async (t) => {
  const {page} = await open(t, browser, menu(''));
  await type(page, 'count of buttons', '5');
  await shows(page.locator('.heading .chip'), '1.5 s');
  await goTo(page, '1.5');
  const labels = await stageLabels(page);
  assert.equal(Object.keys(labels).length, 7);
  assertApart(labels);
  assert.ok(labels['buttons[4]'].x - labels.target.x > 5 * 20);
  await shows(valueOf(page, 'buttons[4] position'), '0', '0', '0');
});

test('the stage zooms and pans, and a role that is dragged starts from there', async (t) => {
  const {page} = await open(t, browser, menu(menuStage));
  await goTo(page, '1.5');
  const second = async () => (await stageLabels(page))['buttons[1]'];
  const gap = async () => Math.round((await second()).y - (await stageLabels(page))['buttons[0]'].y);
  const [fitted, first] = [await gap(), await second()];
  await page.mouse.move(first.x, first.y);
  await page.mouse.wheel(0, -100);
  await eventually(async () => await gap() > 1.2 * fitted, true);
  await drag(page, [260, 200], [40, 0]);
  assert.ok(Math.abs((await second()).x - first.x - 40) < 2);
  await press(page, 'Fit');
  assert.deepEqual(await second(), first);

  await drag(page, [first.x, first.y], [2 * fitted, 0]);
  await page.locator('.field.tried', {hasText: 'buttons[1]'}).waitFor();
  const x = await box(page, 'buttons[1] x').inputValue();
  assert.ok(Math.abs(Number(x) - 190) < 8, x);
  await shows(valueOf(page, 'buttons[1] position'), x, '-75', '0');
  await press(page, 'Take back buttons[1]');
  await shows(valueOf(page, 'buttons[1] position'), '0', '-75', '0');
});

test('steps fold, and panes keep the size that they are dragged to', async (t) => {
  const {page, preview} = await open(t, browser, menu(menuStage));
  await press(page, 'Steps of each buttons');
  await shows(page.locator('.step:visible .verb'), 'sequence', 'from', 'each', 'from');
  preview.save('menu.yaml', menu(menuStage)['menu.yaml'].replace('duration: 0.5', 'duration: 1'));
  await shows(page.locator('.heading .chip'), '2 s');
  await shows(page.locator('.step:visible .verb'), 'sequence', 'from', 'each', 'from');

  const height = async () => Math.round((await page.locator('.timeline').boundingBox()).height);
  const start = await height();
  const handle = await page.getByRole('separator', {name: 'Height of the timeline'}).boundingBox();
  await drag(page, [handle.x + 50, handle.y + 3], [0, -100]);
  assert.equal(await height(), start + 100);
  await page.reload();
  await page.getByRole('separator', {name: 'Height of the timeline'}).press('ArrowDown');
  assert.equal(await height(), start + 76);
});

test('in a long tween, a stagger of played tweens starts as one bar for each', async (t) => {
  const {page} = await open(t, browser, sampleFiles(), '#tween/reward_popup');
  await shows(page.locator('.step:visible .verb'), 'sequence', 'play', 'parallel', 'play', 'play', 'play', 'emit');
  await press(page, 'Steps of play pop_in');
  await eventually(() => page.locator('.step:visible').count(), 10);
});

test('a move in 3D differs from its mirror image, and shows which way it faces', async (t) => {
  const {page, preview} = await open(t, browser, moves);
  const seen = {};
  for (const name of ['near', 'far']) {
    await page.goto(`${preview.address}#tween/${name}`);
    await shows(page.locator('h1'), name);
    await goTo(page, '2');
    await shows(page.locator('.stage-tools [aria-pressed=true]'), 'Orbit');
    seen[name] = [];
    for (const view of ['Orbit', 'Front', 'Side', 'Top']) {
      await press(page, view);
      seen[name].push(await picture(page));
    }
    const [nose, body] = [await patchOf(page, 'blue'), await patchOf(page, 'white')];
    assert.equal(Math.sign(nose.x - body.x), name === 'near' ? 1 : -1, 'a turn of +90 points its +z along +x');
    await goTo(page, '1');
    assert.equal(Math.sign((await patchOf(page, 'white')).y - body.y), name === 'near' ? 1 : -1, '+z is down');
  }
  seen.near.forEach((pixels, view) => assert.ok(pixels !== seen.far[view], `view ${view}`));
  await shows(page.locator('.step[data-verb=to] .subject'),
    'position [8, 0, 0] bezier: [[2, 0, -6], [6, 0, -6]]', 'rotation.y -90 (quad_in), scale 1 sine_out');
});

test("a stage's origin, its z and its first view are those that it names", async (t) => {
  const staged = (name, stage) => `\n  ${name}: {by: {position.z: 3}, duration: 1, stage: ${stage}}`;
  const {page, preview} = await open(t, browser, {'a.yaml': `tweens:${[
    staged('center', '{screen: [16, 9], y: down}'), staged('corner', '{screen: [16, 9], y: down, origin: corner}'),
    staged('out', '{view: top}'), staged('in', '{view: top, z: in}')].join('')}`});
  const placeAtEnd = async (name, view) => {
    await page.goto(`${preview.address}#tween/${name}`);
    await shows(page.locator('h1'), name);
    await goTo(page, '1');
    await shows(page.locator('.stage-tools [aria-pressed=true]'), view);
    return (await stageLabels(page)).target;
  };
  const [center, corner] = [await placeAtEnd('center', 'Front'), await placeAtEnd('corner', 'Front')];
  assert.ok(corner.x < center.x - 200 && corner.y < center.y - 100, 'with y down, the corner is the top left');
  assert.ok((await placeAtEnd('in', 'Top')).y < (await placeAtEnd('out', 'Top')).y - 100);
});

test('a move along z comes nearer, and the view can be turned', async (t) => {
  const {page} = await open(t, browser, moves, '#tween/dive');
  await goTo(page, '0');
  const start = await patchOf(page, 'white');
  await goTo(page, '1');
  const end = await patchOf(page, 'white');
  assert.ok(end.share > 1.3 * start.share && end.x < start.x - 50);
  await drag(page, [260, 120], [128, 0]);
  assert.ok((await patchOf(page, 'white')).x > end.x + 100);
});

test('chance is rolled again as kinecue run rolls it, and a follower arrives', async (t) => {
  const {page, preview} = await open(t, browser, moves, '#tween/home');
  await goTo(page, '1');
  for (const seed of ['0', '1']) {
    await holds(page, 'seed', seed);
    const printed = preview.run('run', 'data', '--play', 'home', '--seed', seed, '--format', 'json');
    const [, y] = JSON.parse(printed.trim().split('\n').at(-1)).targets['role.foe'].position;
    await shows(valueOf(page, 'foe position'), '0', String(Number(y.toFixed(3))), '0');
    await shows(valueOf(page, 'target position'), '0', String(Number(y.toFixed(3))), '0');
    assert.ok(Math.abs(Number((await page.locator('.worked-out').textContent()).slice(3)) - y) < 1e-4);
    await press(page, 'Roll again');
  }
});
