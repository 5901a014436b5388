// Keeps one server running for each workspace folder that uses Kinecue.
import {isDeepStrictEqual} from 'node:util';
import {commands, window, workspace, type ExtensionContext, type OutputChannel} from 'vscode';

import {launchOf, launchSettings, schemaFile} from './launch';
import {Server} from './server';

const servers = new Set<Server>();
/** Made for the first server. It outlives them all, since one may write as it ends. */
let log: OutputChannel | undefined;
let lastChange = Promise.resolve();

/** Runs changes one after another, so that no folder gets two servers. */
function inTurn(change: () => Promise<void>): Promise<void> {
  return (lastChange = lastChange.then(change, change));
}

async function stop(server: Server): Promise<void> {
  servers.delete(server);
  await server.stop();
}

async function stopAll(): Promise<void> {
  await Promise.all([...servers].map(stop));
}

/** Leaves alone the servers whose folder and settings are as they were. */
async function update(): Promise<void> {
  const unwanted = new Set(servers);
  const wanted = [];
  for (const folder of workspace.workspaceFolders ?? []) {
    const launch = await launchOf(folder);
    const same = [...servers].find(
      (server) => server.folder.uri.toString() === folder.uri.toString() && isDeepStrictEqual(server.launch, launch),
    );
    if (same) unwanted.delete(same);
    else if (launch) wanted.push({folder, launch});
  }
  await Promise.all([...unwanted].map(stop));
  for (const {folder, launch} of wanted) {
    log ??= window.createOutputChannel('Kinecue');
    const server = new Server(folder, launch, log);
    servers.add(server);
    await server.start();
  }
}

async function restart(): Promise<void> {
  await stopAll();
  await update();
  if (servers.size === 0) {
    void window.showInformationMessage(
      "No folder here is a Kinecue project. Run 'kinecue init' in one, or set kinecue.paths in its settings.",
    );
  }
}

export function activate(context: ExtensionContext): Promise<void> {
  const schemaWatcher = workspace.createFileSystemWatcher(`**/${schemaFile}`, false, true, true);
  context.subscriptions.push(
    schemaWatcher,
    schemaWatcher.onDidCreate(() => inTurn(update)),
    workspace.onDidChangeWorkspaceFolders(() => inTurn(update)),
    workspace.onDidChangeConfiguration((change) => {
      if (launchSettings.some((name) => change.affectsConfiguration(name))) void inTurn(update);
    }),
    commands.registerCommand('kinecue.restart', () => inTurn(restart)),
  );
  return inTurn(update);
}

export function deactivate(): Promise<void> {
  return inTurn(stopAll);
}
