// The PixiJS sample in Chromium, as tools/scripts/typescript.sh has built it.
import assert from 'node:assert/strict';
import test from 'node:test';
import {fileURLToPath} from 'node:url';

import {dependency} from './support.mjs';

const {chromium} = await dependency('playwright-core/index.mjs');
const esbuild = await dependency('esbuild/lib/main.js');
const folder = fileURLToPath(new URL('../../build/typescript/sample', import.meta.url));

/** Runs in the page: the mean x of the pixels that have about this colour, or null if there are none. */
async function findColour([picture, colour]) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
  const drawing = new OffscreenCanvas(image.width, image.height).getContext('2d');
  drawing.drawImage(image, 0, 0);
  const {data} = drawing.getImageData(0, 0, image.width, image.height);
  const places = [];
  for (let at = 0; at < data.length; at += 4) {
    if (colour.every((level, channel) => Math.abs(data[at + channel] - level) < 6)) places.push((at / 4) % image.width);
  }
  return places.length === 0 ? null : places.reduce((sum, x) => sum + x) / places.length;
}

test('the sample plays data/: the slime comes, falls, drops coins, and is back after a restore', async (context) => {
  const server = await esbuild.context({});
  context.after(() => server.dispose());
  const {port} = await server.serve({servedir: folder, host: '127.0.0.1', port: 0});
  const browser = await chromium.launch({
    executablePath: process.env.KINECUE_CHROMIUM,
    args: [
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));

  // The test hands out the frames, so that a slow machine changes nothing.
  await page.addInitScript(() => {
    let waiting = [];
    let time = 0;
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    performance.now = () => time;
    globalThis.playFrames = (count) => {
      for (let frame = 0; frame < count; ++frame) {
        time += 50;
        const due = waiting;
        waiting = [];
        due.forEach((callback) => callback(time));
      }
    };
  });
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.waitForFunction(() => document.getElementById('save').onclick !== null, null, {polling: 50});

  const play = (seconds) => page.evaluate((count) => globalThis.playFrames(count), Math.round(seconds * 20));
  const press = (name) => page.getByRole('button', {name}).dispatchEvent('click');
  const status = () => page.getByRole('status').textContent();
  const placeOf = async (colour) => page.evaluate(findColour, [(await page.screenshot()).toString('base64'), colour]);
  const [green, gold] = [
    [0x6f, 0xd0, 0x8c],
    [0xff, 0xd1, 0x66],
  ];

  await play(0.5);
  assert.equal(await status(), 'Hero: 5 hp. Slime: 3 hp, chase.');
  const far = await placeOf(green);
  await press('Save');
  await play(1.5);
  assert.match(await status(), /attack\/wind/);
  assert.ok((await placeOf(green)) < far - 150);
  assert.equal(await placeOf(gold), null);

  for (let blow = 0; blow < 8 && !(await status()).includes('dead'); ++blow) {
    await press('Attack');
    await play(0.15);
  }
  assert.match(await status(), /Slime: -?\d hp, dead/);
  await play(0.4);
  if (process.env.KINECUE_SCREENSHOT) await page.screenshot({path: process.env.KINECUE_SCREENSHOT});
  assert.equal(await placeOf(green), null);
  assert.notEqual(await placeOf(gold), null);

  await press('Restore');
  await play(0.05);
  assert.equal(await status(), 'Hero: 5 hp. Slime: 3 hp, chase.');
  assert.ok(Math.abs((await placeOf(green)) - far) < 15);
  assert.equal(await placeOf(gold), null);
  assert.deepEqual(problems, []);
});
