// node busy_frames.mjs crossings|garbage COUNT: plays a busy scene, and prints what one warm frame of it costs.
import assert from 'node:assert/strict';
import v8 from 'node:v8';

import {dependency, loadText, makeSprite, World} from './support.mjs';

const [what, count] = process.argv.slice(2);
const {Container} = await dependency('pixi.js/lib/index.mjs');
const tally = {crossings: 0, moves: 0, events: 0, bytes: 0};

function counted(functions) {
  return Object.fromEntries(
    Object.entries(functions).map(([name, value]) => [
      name,
      typeof value === 'function' ? (...given) => (++tally.crossings, value(...given)) : value,
    ]),
  );
}

if (what === 'crossings') {
  const {instantiate} = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => {
    const groups = Object.entries(imports).map(([group, functions]) => [group, counted(functions)]);
    return {exports: counted((await instantiate(module, Object.fromEntries(groups))).exports)};
  };
}

const library = await loadText(`
tweens:
  busy:
    repeat: forever
    parallel:
      - {by: {position: [1.5, 0.5], angle: 33}, duration: 0.3}
      - {from: {scale: 0.1, opacity: 0.1}, duration: 0.3}
      - {emit: step, with: {foot: 2}}
      - {spawn: spark}
  rise: {by: {position.y: 4}, duration: 0.3}
effects: [{id: spark, file_path: fx/spark, tween: rise}]`);

const place = (object, pose) => {
  object.y = pose.position.y;
  ++tally.moves;
};
const world = new World(library, {
  backends: {1: {create: () => ({y: 0.5}), start: place, move: place, stop() {}, destroy() {}}},
});
world.on('emitted', (event) => {
  if (event.name === 'step' && event.number('foot') === 2 && event.target.object !== undefined) ++tally.events;
});
for (let index = 0; index < count; ++index) {
  world.add(index % 2 === 0 ? makeSprite() : new Container()).play('busy', {delay: (index % 18) / 60});
}

const frames = 180;
function play() {
  for (let frame = 0; frame < frames; ++frame) world.update(1 / 60);
}

// The engine optimises on another thread, and what it has yet to optimise boxes its numbers. So the best round counts.
let least = Infinity;
for (let round = 0; round < (what === 'garbage' ? 12 : 3); ++round) {
  Object.assign(tally, {crossings: 0, moves: 0, events: 0});
  globalThis.gc();
  const collections = new v8.GCProfiler();
  collections.start();
  const before = v8.getHeapStatistics().used_heap_size;
  play();
  const after = v8.getHeapStatistics().used_heap_size;
  if (collections.stop().statistics.length === 0) least = Math.min(least, after - before);
}
assert.ok(least < Infinity, 'every round filled the young generation');
tally.bytes = least;
console.log(JSON.stringify(tally, (_, value) => (typeof value === 'number' ? value / frames : value)));
