// The packed extension and `kinecue lsp`, as a user meets them. tools/scripts/editors.sh runs these.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {after, before, test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {eventually} from '../../preview/rig.mjs';
import {openFile, runCommand, screenshot, trust, Workbench, writeJson} from './workbench.mjs';

const workbench = new Workbench();
before(() => workbench.start());
after(() => workbench.stop());

const errorMarks = (page) => page.locator('.monaco-editor .squiggly-error');
const toast = (page, text) => page.locator('.notification-toast', {hasText: text});
const line = (page, text) => page.locator('.view-line', {hasText: text});

async function press(page, key, times = 1) {
  for (let count = 0; count < times; ++count) await page.keyboard.press(key);
}

/** The editor closes a hover when the marks under it change, so this may ask again. */
function showHover(page, text) {
  return eventually(async () => {
    await runCommand(page, 'Show or Focus Hover');
    await sleep(1000);
    return page.locator('.monaco-hover:visible', {hasText: text}).count();
  }, 1);
}

/** Adds to the end of the open file. */
async function append(page, text) {
  await press(page, 'Control+End');
  await page.keyboard.type(text, {delay: 10});
}

test('a misspelt ease is marked and mended, and names are completed and explained', async (context) => {
  const folder = workbench.project('game');
  const page = await workbench.open(context, folder);
  await trust(page);
  await openFile(page, 'tweens.yaml');
  await eventually(() => workbench.serversIn(folder), [true]);

  await append(page, '  hop: {to: {scale: 2}, ease: bounce_ot}');
  await errorMarks(page).waitFor();
  await press(page, 'ArrowLeft', 3);
  await showHover(page, /bounce_ot.*unknown-name/s);
  await screenshot(page, 'diagnostic.png');
  await press(page, 'Escape');

  await press(page, 'Control+.');
  await page.locator('.action-widget .monaco-list-row.focused', {hasText: 'bounce_out'}).waitFor();
  await screenshot(page, 'quick_fix.png');
  await press(page, 'Enter');
  await line(page, /ease:\sbounce_out\}/).waitFor();
  await errorMarks(page).waitFor({state: 'detached'});

  await append(page, '\nagain: {play: brea}');
  await press(page, 'ArrowLeft');
  await press(page, 'Control+Space');
  await page.locator('.suggest-widget .monaco-list-row.focused', {hasText: 'breathe'}).waitFor();
  await screenshot(page, 'completion.png');
  await press(page, 'Enter');
  await line(page, /again:\s\{play:\sbreathe\}/).waitFor();
  await errorMarks(page).waitFor({state: 'detached'});

  await press(page, 'ArrowLeft', 2);
  await showHover(page, 'breathe');
  await screenshot(page, 'hover.png');
  await press(page, 'Escape');

  await openFile(page, 'effects.csv');
  await append(page, 'dust,fx/dust,many,1');
  await errorMarks(page).waitFor();
});

test('a name leads to its definition, and a rename there reaches the other files', async (context) => {
  const folder = workbench.project('rename');
  const page = await workbench.open(context, folder);
  await trust(page);
  await openFile(page, 'machines.yaml');
  await eventually(() => workbench.serversIn(folder), [true]);

  await eventually(async () => {
    await line(page, 'coins').getByText('coins').click();
    await press(page, 'F12');
    await sleep(1000);
    return page.locator('.monaco-editor.focused[data-uri$="effects.csv"]').count();
  }, 1);
  await press(page, 'F2');
  await page.locator('.rename-box input:focus').fill('gold');
  await press(page, 'Enter');

  const read = (file) => fs.readFileSync(path.join(folder, 'data', file), 'utf8');
  const uses = (file) => read(file).match(/\b(coins|gold)\b/g);
  await eventually(
    () => ['effects.csv', 'machines.yaml', 'tests/chest.yaml'].map(uses),
    [['gold', 'coins'], ['gold'], ['gold', 'gold', 'gold']],
  );
});

test('a server waits for trust, and follows the settings and the restart command', async (context) => {
  const folder = workbench.project('settings');
  const configure = (settings) => writeJson(path.join(folder, '.vscode/settings.json'), settings);
  const servers = () => workbench.serversIn(folder);
  configure({'kinecue.command': '../bin/kinecue'});
  fs.writeFileSync(path.join(folder, 'mod.yaml'), 'tweens: {mine: {play: nothing}}\n');
  const page = await workbench.open(context, folder);
  await openFile(page, 'mod.yaml');
  // Longer than the extension takes to start in a folder that is trusted.
  await sleep(10_000);
  assert.deepEqual(servers(), []);
  await trust(page);
  await eventually(servers, [true]);

  await runCommand(page, 'Kinecue: Restart Language Server');
  await eventually(servers, [false, true]);

  await openFile(page, 'mod.yaml');
  assert.equal(await errorMarks(page).count(), 0);
  configure({'kinecue.paths': ['data', 'mod.yaml']});
  await errorMarks(page).waitFor();
  await eventually(servers, [false, false, true]);

  configure({'kinecue.command': 'no-such-kinecue'});
  await toast(page, "cannot find the command 'no-such-kinecue'").waitFor();
  await eventually(servers, [false, false, false]);
});

test('each folder that uses Kinecue has its own server, and no other has one', async (context) => {
  const folders = [workbench.project('first'), workbench.project('second'), path.join(workbench.scratch, 'other')];
  writeJson(path.join(folders[2], 'data/prices.json'), {tea: 2});
  const file = path.join(workbench.scratch, 'all.code-workspace');
  // Folders start in order, so the others' servers show that the first has been passed over.
  writeJson(file, {folders: folders.toReversed().map((folder) => ({path: folder}))});
  const servers = () => folders.map((folder) => workbench.serversIn(folder));
  const page = await workbench.open(context, file);
  await trust(page);
  await eventually(servers, [[true], [true], []]);
  assert.equal(await toast(page, 'Kinecue').count(), 0);

  workbench.project('other');
  await eventually(servers, [[true], [true], [true]]);
});
