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

  for (const [name, text] of Object.entries(files)) preview.save(name, text);
  await preview.start();
  await page.goto(preview.address + hash);
  return {page, preview};
}
