// Writes dist/: the extension as one file, and the licences of the packages that are in it.
import fs from 'node:fs';
import path from 'node:path';

import {build} from 'esbuild';

process.chdir(import.meta.dirname);
const {metafile} = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.js',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node18',
  external: ['vscode'],
  metafile: true,
});

const packages = new Set(Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
const licenses = [...packages].sort().map((folder) => {
  const file = fs.readdirSync(folder).find((name) => /^license/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, file), 'utf8')}`;
});
fs.writeFileSync('dist/licenses.txt', licenses.join('\n\n'));
