// The entry point for Node, where a path or a file URL names a file.
import {readFile} from 'node:fs/promises';
import {sep} from 'node:path';
import {fileURLToPath} from 'node:url';

import {platform} from './wasm.js';

export * from './index.js';

const web = {...platform};

function pathOf(place: string | URL): string | undefined {
  const text = String(place);
  if (text.startsWith('file:')) return fileURLToPath(text);
  return place instanceof URL || /^(https?|data|blob):/.test(text) ? undefined : text;
}

platform.read = (place) => {
  const path = pathOf(place);
  return path === undefined ? web.read(place) : readFile(path);
};
platform.nameOf = (place) => pathOf(place)?.replaceAll(sep, '/') ?? web.nameOf(place);
