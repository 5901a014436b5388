// Runs the real command on a scratch project, and opens its page in Chromium. tools/scripts/preview.sh runs the tests.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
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
  const page = await browser.newPage({viewport: {width: 1280, height: 800}});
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
  page.on('request', (request) => request.url().startsWith(preview.address) || faults.push(request.url()));
  if (lag > 0) await page.addInitScript(delayReplies, lag);

  for (const [name, text] of Object.entries(files)) preview.save(name, text);
  await preview.start();
  await page.goto(preview.address + hash);
  return {page, preview};
}
