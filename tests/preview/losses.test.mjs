// Nothing that the user did is lost or redone unannounced, whatever a save, the server or the page does.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';

import {effects, machines, project, tweens} from './project.mjs';
import {
  activeStates, eventually, goTo, holdCalls, holds, launchBrowser, logged, open, press, shows, stageLabels, type,
  valueOf,
} from './rig.mjs';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const tally = (page, name) => page.getByRole('row', {name}).locator('.tally').first();
const notice = (page) => page.getByRole('status', {name: 'Notice'}).locator('span');
const choose = (page, name) => page.locator('.item', {hasText: name}).click();

test('the other pools go on when the chosen effect is renamed or deleted', async (t) => {
  const {page, preview} = await open(t, browser, project, '#effect/spark');
  await press(page, 'Spawn 1 smoke');
  preview.save('effects.yaml', effects.replace('spark,', 'flare,'));
  await shows(page.locator('h1'), 'flare');
  await shows(tally(page, 'smoke'), '1 live, 0 lingering, 2 free');
  preview.save('effects.yaml', effects.replace(/.*spark.*\n/, ''));
  await shows(page.getByRole('alert'), "There is no effect named 'flare'.");
  await shows(tally(page, 'smoke'), '1 live, 0 lingering, 2 free');
  await press(page, 'Spawn 1 smoke');
  await shows(tally(page, 'smoke'), '2 live, 0 lingering, 1 free');
});

test('a tween that is gone leaves nothing under the message, and comes back where it was', async (t) => {
  const {page, preview} = await open(t, browser, {'tweens.yaml': tweens}, '#tween/slide');
  await goTo(page, '0.5');
  preview.save('tweens.yaml', tweens.replace('slide:', 'glide:'));
  await shows(page.getByRole('alert'), "There is no tween named 'slide'.");
  assert.equal(await page.locator('canvas:visible, .heading .chip, .step:visible').count(), 0);
  preview.save('tweens.yaml', tweens);
  await holds(page, 'Time', '0.500');
});

test('a click while the server is down never reaches the fresh world', async (t) => {
  const {page, preview} = await open(t, browser, project, '#machine/door');
  await press(page, 'kick');
  await holds(page, 'hp', '2');
  await press(page, 'Pause');
  const kick = await page.getByRole('button', {name: 'kick', exact: true}).boundingBox();
  await preview.stop();
  for (let click = 0; click < 3; ++click) await page.mouse.click(kick.x + 5, kick.y + 5);
  await shows(page.locator('.status'), 'Server stopped');
  await page.keyboard.press('ArrowRight');
  await preview.start();
  await eventually(async () => /this machine has started afresh/.test(await notice(page).allTextContents()), true);
  await holds(page, 'hp', '3');
  assert.deepEqual(await logged(page, 'send'), []);
  await shows(page.locator('.clock'), '0.000 s');
});

test('a click that finds its session gone is not carried out, and the page says so', async (t) => {
  const {page, preview} = await open(t, browser, project, '#machine/door');
  await press(page, 'Pause');
  await press(page, 'kick');
  await holds(page, 'hp', '2');
  for (let tab = 0; tab < 32; ++tab) {
    await fetch(`${preview.address}api/open`,
      {method: 'POST', headers: {'Content-Type': 'application/json'}, body: '{}'});
  }
  await press(page, 'kick');
  await eventually(async () => /afresh.*not been carried out/.test(await notice(page).allTextContents()), true);
  await holds(page, 'hp', '3');
});

test('a machine and the pools wait through a look elsewhere, and through a reload', async (t) => {
  const {page} = await open(t, browser, project, '#machine/door');
  await page.getByRole('switch', {name: 'has_key'}).check();
  await type(page, 'event.force', '0.5');
  await press(page, 'turn');
  await shows(activeStates(page), 'shut', 'unlocked');
  await choose(page, 'spark');
  await press(page, 'Spawn 1 spark');
  await shows(tally(page, 'spark'), '1 live, 0 lingering, 1 free');
  await choose(page, 'door');
  await page.reload();
  await shows(activeStates(page), 'shut', 'unlocked');
  assert.deepEqual(await logged(page, 'set', 'send'), ['set has_key → true', 'send turn force 0.5']);
  assert.ok(await page.getByRole('switch', {name: 'has_key'}).isChecked());
  await holds(page, 'event.force', '0.5');
  await choose(page, 'smoke');
  await shows(tally(page, 'spark'), '1 live, 0 lingering, 1 free');
});

test('clicks that wait behind a slow reply are carried out after the user has left', async (t) => {
  const {page} = await open(t, browser, project, '#machine/door');
  await holds(page, 'hp', '3');
  const steps = await holdCalls(page, 'step');
  await steps.waiting;
  await press(page, 'kick');
  await press(page, 'kick');
  await choose(page, 'spin');
  await shows(page.locator('h1'), 'spin');
  await steps.release();
  await choose(page, 'door');
  await holds(page, 'hp', '1');
});

test('the word that a save renumbered the rows outlasts a step back', async (t) => {
  const {page, preview} = await open(t, browser, project, '#machine/door');
  await press(page, 'kick');
  await press(page, 'Pause');
  await press(page, 'kick');
  await press(page, 'Step back');
  await page.getByText('If you play or act from here').waitFor();
  preview.save('machines.yaml', machines.replace('transitions:', 'transitions:\n      - {from: shut, event: knock}'));
  await press(page, 'knock');
  await eventually(async () => (await logged(page, 'send', 'notice')).map((line) => line.slice(0, 11)),
    ['send kick f', 'note A save', 'send knock ']);
});

test("the pools take up a save of a role's place", async (t) => {
  const data = (x) => `effects: [{id: dart, file_path: a, tween: home, loop: true}]
tweens: {home: {roles: {foe: optional}, stage: {roles: {foe: {at: [${x}]}}}, to: {position: {follow: foe}}}}`;
  const {page, preview} = await open(t, browser, {'a.yaml': data(3)}, '#effect/dart');
  const spawnAndFind = async () => {
    await press(page, 'Spawn');
    return (await (await page.waitForResponse('**/api/step')).json()).targets[1]?.position[0];
  };
  await eventually(spawnAndFind, 3);
  preview.save('a.yaml', data(9));
  await eventually(spawnAndFind, 9);
});

test('a role that a save adds gets a target, and what was done stays done', async (t) => {
  const {page, preview} = await open(t, browser, project, '#machine/door');
  await press(page, 'kick');
  await press(page, 'Pause');
  await press(page, 'kick');
  await holds(page, 'hp', '1');
  await press(page, 'Step back');
  await holds(page, 'hp', '2');
  const withRole = machines.replace('variables:', 'roles: [thief]\n    variables:');
  preview.save('machines.yaml', `${withRole}      - {from: shut, event: pick, if: alive(thief), to: open}\n`);
  await eventually(async () => /changed the roles/.test(await logged(page, 'notice')), true);
  await press(page, 'pick');
  await shows(activeStates(page), 'open');
  await holds(page, 'hp', '2');
  assert.ok('thief' in await stageLabels(page));
});

test('tried parameters are marked, and stay through a look elsewhere and a reload', async (t) => {
  const {page, preview} = await open(t, browser, {'tweens.yaml': tweens}, '#tween/slide');
  await type(page, 'far', '3');
  await choose(page, 'spin');
  await shows(page.locator('.field.tried'));
  await choose(page, 'slide');
  await page.reload();
  await goTo(page, '1');
  await shows(valueOf(page, 'position'), '3', '0', '0');
  await shows(page.locator('.field.tried .name'), 'far');

  preview.save('tweens.yaml', tweens.replace('far: 8', 'far: [1, 2]').replace('position.x', 'position'));
  await shows(valueOf(page, 'position'), '1', '2', '0');
  await shows(page.locator('.field.tried'));
});

test('a shorter duration moves the playhead only for as long as it lasts', async (t) => {
  const {page} =
    await open(t, browser, {'a.yaml': 'tweens: {t: {params: {time: 2}, to: {scale: 3}, duration: $time}}'});
  await goTo(page, '1.5');
  await type(page, 'time', '1000ms');
  await holds(page, 'Time', '1.000');
  await type(page, 'time', '2');
  await holds(page, 'Time', '1.500');
});

test('events past the limit are counted, in a tween and in a log', async (t) => {
  const {page} = await open(t, browser, {'a.yaml': `
tweens: {t: {sequence: [{sequence: [{emit: beat}, {wait: 1ms}], repeat: 1200}]}}
machines: {m: {states: {idle: {}, busy: {play: t}}, transitions: [{from: idle, event: go, to: busy}]}}`});
  await eventually(() => logged(page, 'notice'), ['note Left out: 201 more events.']);
  await page.keyboard.press('ArrowDown');
  await press(page, 'go');
  await page.getByLabel('Log', {exact: true}).getByText(/Left out: [\d,]+ earlier lines/).waitFor();
});
