// Runs the real command on a scratch project, and opens its page in Chromium. tools/scripts/preview.sh runs the tests.
import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import {createRequire} from 'node:module';
import os from 'node:os';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {isDeepStrictEqual} from 'node:util';

const {chromium} = createRequire(new URL('../../tools/preview/', import.meta.url))('playwright-core');

const patience = 20_000;
/** Each reply comes up to this many milliseconds late, which brings out races. */
const lag = Number(process.env.KINECUE_LAG ?? 0);

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.KINECUE_CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
}

/** Fails unless `read` comes to give `expected`. */
export async function eventually(read, expected) {
  const deadline = Date.now() + patience;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await sleep(15);
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

export const shows = (locator, ...texts) => eventually(() => locator.allTextContents(), texts);

export const listed = (page) => page.locator('.item .name');

export const press = (page, name) => page.getByRole('button', {name, exact: true}).click();

export const box = (page, label) => page.getByRole('textbox', {name: label, exact: true});

export const holds = (page, label, text) => eventually(() => box(page, label).inputValue(), text);

export const valueOf = (page, property) => page.getByRole('status', {name: property}).locator('span > span');

export const activeStates = (page) => page.locator('.state[aria-current=true] > .title .name');

/** The lines of the log that have one of these types, each without its time. */
export const logged = (page, ...types) => page.locator(types.map((each) => `.event[data-type=${each}]`).join())
  .evaluateAll((lines) => lines.map((line) =>
    `${line.querySelector('.verb').textContent} ${line.querySelector('.words').textContent.trim()}`));

export async function type(page, label, text) {
  await page.getByLabel(label, {exact: true}).fill(text);
  await page.keyboard.press('Enter');
}

/** Pauses a tween there, and returns once that frame is shown. */
export async function goTo(page, time) {
  await type(page, 'Time', time);
  await eventually(async () => parseFloat(await page.getByRole('slider').getAttribute('aria-valuenow')), Number(time));
}

export async function drag(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, {steps: 3});
  await page.mouse.up();
}

/** The sample game's data, as `open` takes it. */
export function sampleFiles() {
  const data = new URL('../../data/', import.meta.url);
  const names = fs.readdirSync(data).flatMap((name) =>
    name.includes('.') ? name : fs.readdirSync(new URL(name, data)).map((file) => `${name}/${file}`));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(new URL(name, data))]));
}

/** Runs in the page. It keeps the texts that the stage drew last, each with its box, in `drawnTexts`. */
function watchCanvas() {
  const {prototype} = globalThis.CanvasRenderingContext2D;
  const {clearRect, fillText} = prototype;
  prototype.clearRect = function clear(...area) {
    globalThis.drawnTexts = [];
    clearRect.apply(this, area);
  };
  prototype.fillText = function write(text, x, y, ...rest) {
    const {left, top} = this.canvas.getBoundingClientRect();
    globalThis.drawnTexts.push({text, x: left + x, y: top + y - 4, width: this.measureText(text).width});
    fillText.call(this, text, x, y, ...rest);
  };
}

/** The middle and the width of each name on the stage, by its text. */
export async function stageLabels(page) {
  const texts = await page.evaluate(() => globalThis.drawnTexts ?? []);
  return Object.fromEntries(texts.filter(({text}) => !/^[xyz]$/.test(text)).map(({text, ...place}) => [text, place]));
}

/** Runs in the page. */
function delayReplies(longest) {
  const fetchAtOnce = globalThis.fetch;
  globalThis.fetch = async (...request) => {
    const response = await fetchAtOnce(...request);
    await new Promise((resolve) => setTimeout(resolve, longest * Math.random() ** 2));
    return response;
  };
}

/**
 * Keeps back the calls of this name whose fields `picks`. `waiting` resolves at the first. `release` lets them go, and
 * returns once the page has done all that it does with their replies.
 */
export async function holdCalls(page, name, picks = () => true) {
  const isHeld = (request) => request.url().endsWith(`/api/${name}`) && picks(request.postDataJSON());
  let letGo;
  const gate = new Promise((resolve) => (letGo = resolve));
  const replies = [];
  await page.route(`**/api/${name}`, async (route) => {
    replies.push(route.request().response());
    if (isHeld(route.request())) await gate;
    await route.continue();
  });
  const release = async () => {
    letGo();
    do {
      await Promise.all(replies.splice(0));
      await sleep(lag);
      for (let poll = 0; poll < 2; ++poll) await page.waitForResponse('**/api/status');
    } while (replies.length > 0);
    await page.unroute(`**/api/${name}`);
  };
  return {waiting: page.waitForRequest(isHeld), release};
}

class Preview {
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kinecue-preview-'));
  #server;

  save(name, text) {
    const file = path.join(this.#folder, 'data', name);
    fs.mkdirSync(path.dirname(file), {recursive: true});
    fs.writeFileSync(file, text);
  }

  /** Runs another of the command's jobs beside the data. */
  run(...words) {
    return spawnSync(path.resolve(process.env.KINECUE), words, {cwd: this.#folder, encoding: 'utf8'}).stdout;
  }

  /** Started again, it takes the same port. */
  async start() {
    const port = this.address ? new URL(this.address).port : '0';
    this.#server = spawn(path.resolve(process.env.KINECUE), ['preview', 'data', '--port', port],
      {cwd: this.#folder, stdio: ['ignore', 'pipe', 'ignore']});
    let printed = '';
    for await (const chunk of this.#server.stdout) {
      printed += chunk;
      if (printed.includes('\n')) break;
    }
    assert.match(printed, /http:\/\/127\.0\.0\.1:\d+\//);
    this.address = /http:\S+/.exec(printed)[0];
  }

  async stop() {
    if (this.#server?.kill()) await once(this.#server, 'exit');
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.#folder, {recursive: true});
  }
}

/** The test also fails if the page throws, breaks its security policy, or asks any other server for anything. */
export async function open(test, browser, files, hash = '') {
  const preview = new Preview();
  const page = await browser.newPage({viewport: {width: 1366, height: 768}});
  const faults = [];
  test.after(async () => {
    await page.close();
    await preview.remove();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(patience);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (line) => {
    if (line.type() === 'error' && !line.text().startsWith('Failed to load resource')) faults.push(line.text());
  });
  page.on('request', (request) => request.url().replace(/^blob:/, '').startsWith(preview.address) ||
    faults.push(request.url()));
  await page.addInitScript(watchCanvas);
  if (lag > 0) await page.addInitScript(delayReplies, lag);

  for (const [name, text] of Object.entries(files)) preview.save(name, text);
  await preview.start();
  await page.goto(preview.address + hash);
  return {page, preview};
}
