// What a frame costs: its calls across the boundary, and its garbage.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import test from 'node:test';
import {fileURLToPath} from 'node:url';

function measure(what, count) {
  const script = fileURLToPath(new URL('busy_frames.mjs', import.meta.url));
  // With this much room for young objects, none is collected while they are counted.
  const flags = ['--expose-gc', '--min-semi-space-size=128', '--max-semi-space-size=128'];
  return JSON.parse(execFileSync(process.execPath, [...flags, script, what, count], {encoding: 'utf8'}));
}

test('a frame crosses the boundary three times, whatever is moving', () => {
  for (const count of [20, 2000]) {
    const {crossings, moves, events} = measure('crossings', count);
    assert.equal(crossings, 3);
    assert.ok(moves > count / 2 && events > count / 40);
  }
});

test('a frame makes no garbage for what is moving', () => {
  const {bytes, moves, events} = measure('garbage', 2000);
  assert.ok(moves > 1000 && events > 50);
  // The engine may box a number or two of the call itself.
  assert.ok(bytes < 64, `${bytes} bytes in a frame`);
});
