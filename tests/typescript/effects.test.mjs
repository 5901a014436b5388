import assert from 'node:assert/strict';
import test from 'node:test';

import {makeWorld, thrownBy} from './support.mjs';

function recorder(log) {
  let made = 0;
  const note = (what) => (object) => log.push(`${what} ${object.number}`);
  return {
    create(row) {
      log.push(`create ${row.id} ${row.name} ${row.filePath} ${row.resType} ${row.repeatCount} ${row.cell('sound')}`);
      return {number: ++made};
    },
    setInstance: (object, instance) => (object.instance = instance),
    start: (object, {position, scale, angle}, age) =>
      log.push(`start ${object.number} at ${position.x} ${position.y}, ${scale.z}x, ${Math.round(angle)}°, age ${age}`),
    move: (object, pose) => log.push(`move ${object.number} to ${pose.position.y}`),
    setSpeed: (object, speed) => log.push(`speed ${object.number} ${speed}`),
    length: () => 0.25,
    stop: note('stop'),
    recycle: note('recycle'),
    destroy: note('destroy'),
  };
}

test("a backend hears an object's whole life", async (context) => {
  const log = [];
  const {world} = await makeWorld(context, {backends: {1: recorder(log)}});
  const sprite = {x: 0, y: 0};
  const parent = world.add(sprite);
  sprite.x = 5;
  const orientation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const spark = world.effects.spawn('spark', {parent, position: {x: 1, y: 2}, orientation, scale: 3, userValue: 9});
  assert.deepEqual([spark.id, spark.parent, spark.object.instance, spark.target.userValue], ['7', parent, spark, 9n]);
  world.update(0.5);
  assert.deepEqual([spark.age, spark.pose.position, world.effects.instances], [0.5, {x: 6, y: 4, z: 0}, [spark]]);
  assert.deepEqual(world.effects.counters(7), {live: 1, free: 0, created: 1, peak: 1, stolen: 0, rejected: 0});
  assert.ok(spark.setParent(undefined) && spark.stop() && !spark.kill());
  world.dispose();
  assert.deepEqual(log, [
    'create 7 spark fx/spark 1 1 hiss',
    'start 1 at 6 2, 3x, 90°, age 0',
    'move 1 to 4',
    'stop 1',
    'recycle 1',
    'destroy 1',
  ]);
});

test('a backend says how long a resource plays, and hears of time scales', async (context) => {
  const log = [];
  const {world} = await makeWorld(context, {backends: {1: recorder(log)}, prewarm: false});
  assert.deepEqual([world.effects.prewarm(0), world.effects.prewarm()], [1, 0]);
  const smoke = world.effects.spawn('smoke');
  world.timeScale = 0.5;
  world.update(0.4);
  assert.ok(smoke.isAlive && log.includes('speed 2 0.5'));
  world.update(0.1);
  assert.deepEqual([smoke.isAlive, world.effects.trim()], [false, 1]);
});

test('a lost object is replaced, and a failed one is an error', async (context) => {
  const log = [];
  const backend = recorder(log);
  const {world, errors} = await makeWorld(context, {backends: {1: backend}});
  const spark = world.effects.spawn(7);
  assert.ok(world.effects.reportLost(spark.object) && !world.effects.reportLost({}));
  world.update(0.25);
  assert.equal(log.at(-1), 'start 2 at 0 1, 1x, 0°, age 0.25');

  backend.create = () => assert.fail('no texture');
  assert.deepEqual(
    thrownBy(context, () => assert.ok(!world.effects.spawn('smoke').isAlive)),
    ['no texture'],
  );
  world.update(0);
  assert.match(errors[0], /fx\/smoke/);
});

test('a world that a backend disposes still destroys its objects', async (context) => {
  const log = [];
  const {world} = await makeWorld(context, {backends: {1: {...recorder(log), start: () => world.dispose()}}});
  world.effects.spawn('spark');
  assert.equal(log.at(-1), 'destroy 1');
});
