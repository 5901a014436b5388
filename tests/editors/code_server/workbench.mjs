// code-server on localhost with the packed extension, and its window in Chromium.
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import {launchBrowser} from '../../preview/rig.mjs';

const userSettings = {
  'chat.disableAIFeatures': true,
  'editor.autoClosingBrackets': 'never',
  'editor.quickSuggestions': {other: 'off', strings: 'off'},
  'editor.wordBasedSuggestions': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export function writeJson(file, value) {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, JSON.stringify(value));
}

export const screenshot = (page, name) =>
  page.screenshot({path: path.join(path.dirname(process.env.KINECUE_VSIX), name)});

export class Workbench {
  scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'kinecue-code-')));
  #server;
  #address;
  #browser;

  async start() {
    const inScratch = (name) => path.join(this.scratch, name);
    // The `kinecue` on the path notes each server's folder, and is otherwise the real one.
    const command = `#!/bin/sh\n[ "$1" != lsp ] || echo "$$ $PWD" >>"$KINECUE_STARTS"\nexec "$KINECUE" "$@"\n`;
    fs.mkdirSync(inScratch('bin'));
    fs.writeFileSync(inScratch('bin/kinecue'), command, {mode: 0o755});
    fs.writeFileSync(inScratch('starts'), '');
    fs.writeFileSync(inScratch('config.yaml'), 'auth: none\nbind-addr: 127.0.0.1:0\n');
    writeJson(inScratch('user/User/settings.json'), userSettings);

    const options = ['--config', inScratch('config.yaml'), '--user-data-dir', inScratch('user')];
    options.push('--extensions-dir', inScratch('extensions'));
    const env = {
      ...process.env,
      EXTENSIONS_GALLERY: '{}',
      KINECUE_STARTS: inScratch('starts'),
      PATH: inScratch('bin') + path.delimiter + process.env.PATH,
      // Otherwise extensions get the PATH of a login shell.
      VSCODE_CLI: '1',
    };
    execFileSync('code-server', [...options, '--install-extension', process.env.KINECUE_VSIX], {env});
    options.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
    this.#server = spawn('code-server', options, {env, detached: true, stdio: ['ignore', 'pipe', 'pipe']});
    this.#address = await new Promise((resolve, reject) => {
      let printed = '';
      this.#server.once('exit', () => reject(new Error(`code-server ended:\n${printed}`)));
      this.#server.stderr.on('data', (chunk) => (printed += chunk));
      this.#server.stdout.on('data', (chunk) => {
        const address = /listening on (http:\S+)\s/.exec((printed += chunk));
        if (address) resolve(address[1]);
      });
    });
    this.#browser = await launchBrowser();
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      // Its process group, which has the extension hosts and their servers.
      process.kill(-this.#server.pid);
      await once(this.#server, 'exit');
    }
    fs.rmSync(this.scratch, {recursive: true, maxRetries: 5});
  }

  /** A new folder, as `kinecue init` leaves it. */
  project(name) {
    const folder = path.join(this.scratch, name);
    execFileSync(process.env.KINECUE, ['init', folder]);
    return folder;
  }

  /** For each server that has been started in the folder, whether it still runs. */
  serversIn(folder) {
    const starts = fs.readFileSync(path.join(this.scratch, 'starts'), 'utf8').split('\n');
    return starts
      .filter((line) => line.endsWith(` ${folder}`))
      .map((line) => {
        try {
          return process.kill(parseInt(line), 0);
        } catch {
          return false;
        }
      });
  }

  /** Opens a folder or a workspace file, which is not yet trusted. */
  async open(test, target) {
    const page = await this.#browser.newPage({viewport: {width: 1280, height: 800}});
    test.after(async () => {
      await screenshot(page, `${path.parse(target).name}_at_end.png`);
      await page.close();
    });
    page.setDefaultTimeout(40_000);
    const isElsewhere = (url) => url.origin !== new URL(this.#address).origin;
    await page.route(isElsewhere, (route) => route.abort());
    const kind = fs.statSync(target).isDirectory() ? 'folder' : 'workspace';
    await page.goto(`${this.#address}?${new URLSearchParams({[kind]: target})}`);
    const firstItem = page.locator('.explorer-item').first();
    // Now and then code-server shows a workspace file with none of its folders, before any extension has started.
    await firstItem.waitFor({timeout: 15_000}).catch(() => page.reload());
    await firstItem.waitFor();
    return page;
  }
}

/** Takes the first match in the Go to File box, where a command starts with `>`. */
export async function pick(page, query, label) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(query);
  await page.locator('.quick-input-list .monaco-list-row', {hasText: label}).first().click();
}

export const runCommand = (page, title) => pick(page, `>${title}`, title);

export async function openFile(page, name) {
  await pick(page, name, name);
  await page.locator(`.monaco-editor.focused[data-uri$="${name}"] .view-line`).first().waitFor();
}

export async function trust(page) {
  await page.locator('.statusbar-item', {hasText: 'Restricted Mode'}).click();
  await page
    .getByRole('button', {name: /^Trust\b/})
    .first()
    .click();
  await page.locator('.statusbar-item', {hasText: 'Restricted Mode'}).waitFor({state: 'hidden'});
  await page.keyboard.press('Escape');
}
