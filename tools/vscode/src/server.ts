// The `kinecue lsp` of one workspace folder.
import {execFile} from 'node:child_process';
import {promisify} from 'node:util';
import {commands, window, type OutputChannel, type WorkspaceFolder} from 'vscode';
import {LanguageClient} from 'vscode-languageclient/node';

import type {Launch} from './launch';

/** By pattern, since CSV and TSV have no language in VS Code. A server ignores the files outside its project. */
const documentSelector = [{scheme: 'file', pattern: '**/*.{yaml,yml,json,jsonc,csv,tsv}'}];

/** Why the command cannot be run. The client's own message for that names neither the cause nor the cure. */
async function faultOf(command: string, cwd: string): Promise<string | undefined> {
  try {
    await promisify(execFile)(command, ['--version'], {cwd, timeout: 20_000});
    return undefined;
  } catch (error) {
    const {code, message} = error as NodeJS.ErrnoException;
    return code === 'ENOENT'
      ? `Kinecue cannot find the command '${command}'. Put it on the PATH, or set kinecue.command to its path.`
      : `Kinecue cannot run the command '${command}'. Check kinecue.command. ${message}`;
  }
}

async function showFault(fault: string): Promise<void> {
  if (await window.showErrorMessage(fault, 'Open Settings')) {
    await commands.executeCommand('workbench.action.openSettings', 'kinecue.command');
  }
}

export class Server {
  readonly #log: OutputChannel;
  #client?: LanguageClient;

  constructor(
    readonly folder: WorkspaceFolder,
    readonly launch: Launch,
    log: OutputChannel,
  ) {
    this.#log = log;
  }

  /** Tells the user if it fails. */
  async start(): Promise<void> {
    const {command, paths} = this.launch;
    const cwd = this.folder.uri.fsPath;
    this.#log.appendLine(`Starting '${command} lsp' in ${cwd}`);
    const fault = await faultOf(command, cwd);
    if (fault) {
      this.#log.appendLine(fault);
      void showFault(fault);
      return;
    }
    this.#client = new LanguageClient(
      'kinecue',
      'Kinecue',
      {command, args: ['lsp'], options: {cwd}},
      {
        documentSelector,
        workspaceFolder: this.folder,
        initializationOptions: paths.length > 0 ? {paths} : {},
        outputChannel: this.#log,
      },
    );
    // Not awaited, so that a server that never answers cannot hold up a restart. The client reports a failure.
    this.#client.start().catch((error) => this.#log.appendLine(String(error)));
  }

  async stop(): Promise<void> {
    // It rejects if the server is not running or does not answer, and ends the process all the same.
    await this.#client?.dispose().catch((error) => this.#log.appendLine(String(error)));
  }
}
