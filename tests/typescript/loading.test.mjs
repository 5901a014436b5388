import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import {game, load, LoadError, loadText, makeWorld, World} from './support.mjs';

test('bad data rejects with its diagnostics, as fields and as text', async () => {
  const error = await loadText('tweens:\n  pop: {to: {scale: 2}, ease: back_outt}').catch((thrown) => thrown);
  assert.ok(error instanceof LoadError);
  assert.match(error.message, /game\.yaml:2:31/);
  assert.deepEqual(
    error.diagnostics.map(({severity, code, file, line, column, length, hint}) => [
      severity,
      code,
      file,
      line,
      column,
      length,
      hint,
    ]),
    [['error', 'unknown-name', 'game.yaml', 2, 31, 9, "did you mean 'back_out'?"]],
  );
});

test('a file that does not parse, or nests without end, is an error and leaves the module working', async () => {
  const deep = 100_000;
  for (const [name, data] of [
    ['a.json', '{"tweens": '],
    ['a.yaml', 'tweens: {a: [}'],
    ['a.kcpack', new Uint8Array([1, 2, 3])],
    ['a.json', '['.repeat(deep)],
    ['a.yaml', `tweens: ${'{a: '.repeat(deep)}`],
    ['a.yaml', '- '.repeat(deep)],
    ['a.yaml', `tweens: {a: {wait: "${'('.repeat(deep)}"}}`],
    ['a.xlsx', 'PK\x03\x04'],
  ]) {
    await assert.rejects(load({name, data}), LoadError, name);
  }
  assert.deepEqual((await loadText(game)).names('machines'), ['beast']);
});

test('it loads paths, URLs and bytes, with names outside ASCII', async () => {
  const url = new URL('../determinism/fight.yaml', import.meta.url);
  const bytes = new TextEncoder().encode('xx\ufeffid,file_path\r\n火花,fx/火\r\n').subarray(2);
  const library = await load([url, {name: '効果.csv', data: bytes}]);
  assert.deepEqual(library.names('effects'), ['bolt', '火花']);
  assert.ok(new World(library).effects.spawn('火花').isAlive);
  assert.deepEqual((await load(fs.realpathSync(url))).names('tweens'), ['lunge', 'fly']);
  await assert.rejects(load('no/such.yaml'), /ENOENT/);
  await assert.rejects(load({name: 'parsed.json', data: {tweens: {}}}), /text or bytes/);
  const inlined = 'data:,id,file_path%0Aspark,fx/spark';
  await assert.rejects(load(inlined), /no file name/);
  assert.deepEqual((await load({name: 'a.csv', url: inlined})).names('effects'), ['spark']);
});

test('warnings come with the library', async () => {
  const library = await loadText('tweens: {a: {to: {opacity: 255}}}');
  assert.deepEqual(
    library.diagnostics.map(({severity, code}) => [severity, code]),
    [['warning', 'suspicious']],
  );
  assert.match(library.report, /warning\[suspicious\]/);
});

test("it reads the game's own columns", async () => {
  const library = await loadText(game);
  assert.deepEqual(
    [library.cell('spark', 'sound'), library.cell(7, 'hits', 1), library.cell(7, 'tint')],
    ['hiss', 0.25, [1, 0, 0, 1]],
  );
  assert.equal(library.cell('smoke', 'sound'), undefined);
});

test('a reload swaps the data under a playback, and a disposed library is refused', async (context) => {
  const {world, errors} = await makeWorld(context);
  const sprite = {x: 0, y: 0};
  world.add(sprite).play('slide');
  world.update(0.5);
  const library = await loadText('tweens: {slide: {to: {position.x: 100}, duration: 1}}');
  assert.ok(world.reload(library));
  assert.equal(sprite.x, 50);
  library.dispose();
  assert.ok(!world.reload(library));
  world.update(0.25);
  assert.equal(sprite.x, 75);
  assert.equal(errors.length, 1);
});

test('a project of 50,000 rows grows the memory under a running world', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = {x: 0, y: 0};
  world.add(sprite).play('slide');
  const rows = Array.from({length: 50_000}, (_, row) => `row${row},fx/${row}`);
  const library = await load({name: 'big.csv', data: ['id,file_path', ...rows].join('\n')});
  assert.equal(library.names('effects').length, 50_000);
  world.update(0.5);
  assert.equal(sprite.x, 4);
});
