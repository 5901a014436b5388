// Whether a workspace folder gets a server, and with which settings.
import * as path from 'node:path';
import {Uri, workspace, type WorkspaceFolder} from 'vscode';

export const schemaFile = 'schemas/kinecue.schema.json';
const ownSettings = ['kinecue.command', 'kinecue.paths'];
const schemaSettings = ['json.schemas', 'yaml.schemas'];
/** All that `launchOf` reads. */
export const launchSettings = [...ownSettings, ...schemaSettings];

export interface Launch {
  command: string;
  paths: string[];
}

/** What the user has set for all folders says nothing about this one. */
function folderSetting(folder: WorkspaceFolder, name: string): unknown {
  const setting = workspace.getConfiguration(undefined, folder).inspect(name);
  const isOnlyFolder = workspace.workspaceFolders?.length === 1;
  return setting?.workspaceFolderValue ?? (isOnlyFolder ? setting?.workspaceValue : undefined);
}

async function usesKinecue(folder: WorkspaceFolder): Promise<boolean> {
  const isSet = (name: string) => folderSetting(folder, name) !== undefined;
  const namesSchema = (name: string) =>
    JSON.stringify(folderSetting(folder, name) ?? '').includes(path.basename(schemaFile));
  if (ownSettings.some(isSet) || schemaSettings.some(namesSchema)) return true;
  return workspace.fs.stat(Uri.joinPath(folder.uri, schemaFile)).then(
    () => true,
    () => false,
  );
}

/** Nothing for a folder that shows no sign of Kinecue. */
export async function launchOf(folder: WorkspaceFolder): Promise<Launch | undefined> {
  if (folder.uri.scheme !== 'file' || !(await usesKinecue(folder))) return undefined;
  // VS Code hands over what the settings file holds, whatever its type.
  const settings = workspace.getConfiguration('kinecue', folder);
  const command = String(settings.get('command') || 'kinecue');
  return {
    command: path.basename(command) === command ? command : path.resolve(folder.uri.fsPath, command),
    paths: [settings.get('paths') ?? []].flat().map(String),
  };
}
