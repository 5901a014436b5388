// Why a row fired, or did not.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {after, before, test} from 'node:test';

import {
  activeStates, drag, eventually, holds, launchBrowser, logged, open, press, sampleFiles, shows, stageLabels, type,
} from './rig.mjs';

const guard = {'guard.yaml': `
machines:
  guard:
    roles: [foe]
    variables: {hp: 3}
    states: [idle, alert]
    transitions:
      - {from: idle, event: hit, if: event.damage > hp, to: alert}
      - {from: idle, event: dash, cooldown: 60, do: {send: rest, delay: 30}}
      - {from: idle, after: 0.05, if: hp < 0, to: alert}
      - {from: idle, after: 90, to: alert}
      - {from: alert, event: calm, if: random() < 0.5, to: idle}
      - {from: idle, if: foe.position.x < 0, to: alert}
`};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const now = (page, row) => page.getByLabel(`Row ${row}`, {exact: true}).locator('.now');
const timeNow = async (page) => parseFloat(await page.locator('.clock').textContent());

async function exportTest(page) {
  const saved = page.waitForEvent('download');
  await press(page, 'Export test');
  return fs.readFileSync(await (await saved).path(), 'utf8');
}

test('every row of the boss that fires is marked and logged, and can be gone back to and exported', async (t) => {
  const {page, preview} = await open(t, browser, sampleFiles(), '#machine/boss');
  await shows(activeStates(page), 'asleep');
  await press(page, 'Pause');
  await press(page, 'hit');
  await type(page, 'event.damage', '9');
  await press(page, 'hit');
  await shows(page.locator('.fired .index'), '1', '11', '13', '14');
  await shows(page.locator('.fired .turn'), '1', '4', '2', '3');
  await shows(page.locator('.fired-rows'), 'fired 1, 13, 14, 11');
  assert.deepEqual((await logged(page, 'send', 'fired')).slice(-5), [
    'send hit damage 9, from 1', 'row 1 any hit, damage 9, from 1', 'row 13 calm → enraged hp <= 10',
    'row 14 steady → broken poise <= 0', 'row 11 moves → dazed stumble',
  ]);
  await shows(now(page, 15), 'in 1.500 s');

  const script = await exportTest(page);
  assert.match(script, /machine\.states: \[dazed, enraged, broken\]/);
  preview.save('tests/recorded.yaml', script);
  assert.match(preview.run('test', 'data'), /ok +data\/tests\/recorded\.yaml/);

  await page.keyboard.press('ArrowLeft');
  await holds(page, 'hp', '19');
  await shows(page.locator('.fired .index'), '1', '3');
  await press(page, 'To the present');
  await holds(page, 'hp', '10');
  await page.locator('.event', {hasText: 'asleep'}).first().click();
  await shows(activeStates(page), 'asleep');
  await type(page, 'hp', '0');
  await shows(activeStates(page), 'dead');
  assert.deepEqual(await logged(page, 'send', 'set', 'fired'), ['set hp 20 → 0', 'row 2 any → dead hp <= 0']);
  assert.doesNotMatch(await exportTest(page), /send/);
});

test('the table shows guards, timers and cooldowns, and the log why no row took an event', async (t) => {
  const {page} = await open(t, browser, guard, '#machine/guard');
  await shows(now(page, 3).locator('i'), 'false', 'spent');
  await press(page, 'Pause');
  await shows(now(page, 2), 'ready');
  await shows(now(page, 5), 'chance');
  for (const event of ['hit', 'dash', 'dash', 'calm']) await press(page, event);
  await type(page, 'Another event', 'sneeze');
  await eventually(() => logged(page, 'untaken'), [
    'no row hit damage 1: row 1 needs event.damage > hp', 'no row dash damage 1: row 2 is on cooldown for 60 s',
    'no row calm damage 1: row 5 is only for alert', 'no row sneeze damage 1: no row waits for it',
  ]);
  await shows(now(page, 2), 'cools 60.000 s');
  await shows(now(page, 4), `in ${(90 - await timeNow(page)).toFixed(3)} s`);
  await shows(page.getByLabel('Send').locator('.note'), 'rest is sent in 30.000 s');
  await shows(now(page, 1), 'false');
  await type(page, 'event.damage', '4');
  await shows(now(page, 1), 'true');
});

test('the log can be narrowed and cleared, and a machine rolled again has its seed in its test', async (t) => {
  const {page} = await open(t, browser, guard, '#machine/guard');
  await press(page, 'dash');
  await shows(page.locator('.event:visible .verb'), 'enter', 'send', 'row 2');
  await press(page, 'Rows only');
  await shows(page.locator('.event:visible .verb'), 'send', 'row 2');
  await press(page, 'Clear');
  await shows(page.locator('.event'));
  await press(page, 'Roll again');
  await shows(now(page, 2), 'ready');
  assert.match(await exportTest(page), /^seed: 1$/m);
});

test('a role that is dragged is noticed by the rows', async (t) => {
  const {page} = await open(t, browser, guard, '#machine/guard');
  await eventually(async () => Object.keys(await stageLabels(page)).sort(), ['foe', 'target']);
  const {foe, target} = await stageLabels(page);
  await drag(page, [foe.x, foe.y - 30], [1.2 * (target.x - foe.x), 0]);
  await shows(activeStates(page), 'alert');
  assert.match(await exportTest(page), /write: role\.foe, values: \{position: \[-0\.\d+, 0, 0\]/);
});

test('rows say which sub-machine, table or patch they come from', async (t) => {
  const {page, preview} = await open(t, browser, {
    'blow.yaml': 'machines:\n  blow: {states: [wind, over], transitions: [{from: wind, event: go, to: over}]}',
    'knight.yaml': `machines:
  knight: {states: {idle: {}, heavy: {use: blow}}, transitions: [{from: idle, event: press, to: heavy}]}
tables:
  - {file: rows.csv, into: machines.knight, columns: {from: From, event: On, to: To}}
  - {file: fx.csv, columns: {id: Key, file_path: Res}}`,
    'rows.csv': 'From,On,To\nheavy,parry,idle\n',
    'fx.csv': 'Key,Res\nsmoke,fx/smoke\nspark,fx/spark\n',
    'mod.yaml': `patch:
  effects: {spark: {loop: true}}
  machines:
    knight:
      transitions: [{from: any, event: ice}]`,
  }, '#machine/knight');
  await shows(page.locator('.heading .origin'), 'data/knight.yaml:2, patched in data/mod.yaml:4');
  await shows(page.locator('.transitions .origin'), 'mod.yaml:5', 'rows.csv:2', 'blow.yaml:2');
  await page.getByRole('link', {name: 'uses blow'}).click();
  await shows(page.locator('h1'), 'blow');

  await page.goto(`${preview.address}#effect/spark`);
  await shows(page.locator('.heading .origin'), 'data/fx.csv:3, patched in data/mod.yaml:2');
  await shows(page.locator('.pools :is(.origin, .patched)'), 'fx.csv:2', 'fx.csv:3', 'patched');
});

test('a row from a workbook names its sheet', async (t) => {
  const {page} = await open(t, browser, sampleFiles(), '#effect/dust');
  await shows(page.locator('.heading .origin'), 'data/effects/world.xlsx, World, row 3');
});

test('a long table turns to the page of the row that fires', async (t) => {
  const rows = Array.from({length: 450}, (_, index) => `      - {from: idle, event: e${index + 1}}\n`);
  const {page} =
    await open(t, browser, {'a.yaml': `machines:\n  m:\n    states: [idle]\n    transitions:\n${rows.join('')}`});
  await shows(page.locator('.buttons .note'), 'And 250 more events.');
  await type(page, 'Another event', 'e444');
  await shows(page.locator('.fired .index'), '444');
  await shows(page.locator('.pager span'), 'Rows 401 to 450 of 450');
  await press(page, 'Earlier rows');
  await shows(page.locator('.pager span'), 'Rows 201 to 400 of 450');
});
