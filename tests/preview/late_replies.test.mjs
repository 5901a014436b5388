// A reply that comes late never undoes what the user has done since it was asked for.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';

import {eventually, holdCalls, launchBrowser, listed, open, shows} from './rig.mjs';

const rows = Array.from({length: 300}, (_, index) => `${index + 1},fx_${index + 1},fx/${index + 1},true\n`);
const project = {'effects.csv': `id,name,file_path,loop\n${rows.join('')}`};

const machines = `
machines:
  door:
    variables: {hp: 3}
    states: {shut: {}, open: {}}
    transitions:
      - {from: shut, event: kick, do: {set: {hp: hp - event.force}}}
`;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const lists = (page) => page.locator('.long-list');
const scrollToEnd = (list) => list.evaluate((element) => (element.scrollTop = element.scrollHeight));
const pooled = (page) => page.locator('.pools .name');

test('the lists follow a new choice, unless they are scrolled meanwhile', async (t) => {
  const {page, preview} = await open(t, browser, project, '#effect/fx_150');
  await shows(page.locator('[aria-current=true] .name'), 'fx_150', 'fx_150');
  for (let press = 0; press < 20; ++press) await page.keyboard.press('ArrowDown');
  await shows(page.locator('[aria-current=true] .name'), 'fx_170', 'fx_170');

  const lookups = await holdCalls(page, 'effect');
  await page.goto(`${preview.address}#effect/fx_1`);
  await lookups.waiting;
  for (const list of await lists(page).all()) await scrollToEnd(list);
  await lookups.release();
  await shows(page.locator('h1'), 'fx_1');
  await shows(listed(page).last(), 'fx_300');
  await shows(pooled(page).last(), 'fx_300');
});

test('the list is that of the latest search', async (t) => {
  const {page} = await open(t, browser, project, '#effect/fx_1');
  await shows(page.locator('[aria-current=true] .name'), 'fx_1', 'fx_1');
  const rowsOfList = await holdCalls(page, 'items');
  await page.getByLabel('Search').fill('fx_2');
  await rowsOfList.waiting;
  await page.getByLabel('Search').fill('fx_299');
  await rowsOfList.release();
  await shows(listed(page), 'fx_299');
  await shows(page.locator('.filters .tally'), '1', '0', '0', '1');
});

test('a save keeps what is being typed', async (t) => {
  const {page, preview} = await open(t, browser, {'machines.yaml': machines}, '#machine/door');
  let text = machines;
  for (const [label, start, end] of [['Another event', 'pu', 'sh'], ['event.force', '1', '2'], ['hp', '3', '4']]) {
    const input = page.getByLabel(label, {exact: true});
    await input.fill(start);
    text += `      - {from: shut, event: saved_${end}, to: open}\n`;
    preview.save('machines.yaml', text);
    await page.getByRole('button', {name: `saved_${end}`}).waitFor();
    await page.keyboard.type(end);
    assert.equal(await input.inputValue(), start + end);
  }
  await page.keyboard.press('Enter');
  await page.getByRole('button', {name: 'kick'}).click();
  await eventually(() => page.getByLabel('hp').inputValue(), '22');
});
