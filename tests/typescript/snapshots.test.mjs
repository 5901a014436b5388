import assert from 'node:assert/strict';
import test from 'node:test';

import {makeSprite, makeWorld} from './support.mjs';

test('a save game goes on in another world, with handles stored as JSON', async (context) => {
  const {world} = await makeWorld(context);
  const target = world.add(makeSprite());
  const handles = JSON.stringify({target, playback: target.play('slide'), beast: target.start('beast')});
  world.update(0.25);
  const bytes = world.save();

  const {world: loaded} = await makeWorld(context);
  assert.throws(() => loaded.restore(bytes.subarray(1)), /kinecue: \w/);
  loaded.restore(bytes);
  assert.equal(loaded.hash(), world.hash());
  const stored = JSON.parse(handles);
  const sprite = makeSprite();
  loaded.target(stored.target).attach(sprite);
  assert.equal(sprite.x, 2);
  loaded.update(0.25);
  assert.deepEqual(
    [sprite.x, loaded.playback(stored.playback).elapsed, loaded.machine(stored.beast).state],
    [4, 0.5, 'calm'],
  );
  assert.equal(loaded.target({index: 0, generation: 99}), undefined);
});

test('a restore or a rollback writes the objects that live on, and lets go of the rest', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = makeSprite();
  world.add(sprite).play('slide');
  world.update(0.25);
  const [bytes, checkpoint] = [world.save(), world.checkpoint()];
  for (const goBack of [() => world.restore(bytes), () => assert.ok(world.rollBack(checkpoint))]) {
    const [early, late] = [makeSprite(), makeSprite()];
    world.add(early).play('rise');
    world.update(0.5);
    sprite.y = 99;
    goBack();
    assert.deepEqual([sprite.x, sprite.y], [2, 0]);
    world.add(late).play('slide');
    world.update(0.25);
    assert.deepEqual([early.x, early.y, late.x], [0, 2, 2]);
    goBack();
  }
  checkpoint.dispose();
  assert.ok(!world.rollBack(checkpoint));
});

test('a target that a rollback brings back is attached again through its old handle', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = makeSprite();
  const target = world.add(sprite);
  target.play('slide');
  world.update(0.25);
  const checkpoint = world.checkpoint();
  world.update(0.25);
  target.destroy();
  world.add(makeSprite());
  world.rollBack(checkpoint);
  assert.ok(world.target(target).equals(target));
  target.attach(sprite);
  world.update(0.5);
  assert.equal(sprite.x, 6);
  world.target(target).destroy();
  const next = makeSprite();
  world.add(next).set('position.x', 1);
  world.update(0.25);
  assert.deepEqual([sprite.x, next.x], [6, 1]);
});

test('a listener that restores the world hears no more of the abandoned frame', async (context) => {
  const {world} = await makeWorld(context);
  const bytes = world.save();
  for (let count = 0; count < 3; ++count) world.add().play('rise');
  let heard = 0;
  world.on('tweenCompleted', () => ++heard && world.restore(bytes));
  world.update(1);
  assert.deepEqual([heard, world.targetCount, world.now], [1, 0, 0]);
});

test('bound objects change no bit, however the time is cut into frames', async (context) => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const worlds = [(await makeWorld(context)).world, (await makeWorld(context)).world];
  const sprites = Array.from({length: 8}, makeSprite);
  const pairs = sprites.map((sprite) => [worlds[0].add(sprite), worlds[1].add()]);
  for (let step = 0; step < 500; ++step) {
    const tween = ['slide', 'pop', 'spin', 'rise'][random(4)];
    const [index, action, milliseconds] = [random(8), random(4), random(300)];
    pairs[index].forEach((target, side) => {
      if (action === 0) worlds[side].select({target, tween}).stop();
      else if (action === 1) target.set('position', [index, step]);
      else target.play(tween);
    });
    worlds[0].update(milliseconds / 1000);
    for (let part = 0; part < 3; ++part) worlds[1].update(milliseconds / 3000);
    assert.equal(worlds[0].hash(), worlds[1].hash());
    assert.deepEqual([sprites[index].x, sprites[index].y], pairs[index][1].get('position').slice(0, 2));
  }
});

test('objects that a backend attaches stay through a rollback, and touch no other world', async (context) => {
  const backend = {create: makeSprite, start() {}, move() {}, stop() {}, destroy() {}};
  backend.setInstance = (object, instance) => instance.target.attach(object);
  const {world} = await makeWorld(context, {backends: {1: backend}});
  world.effects.spawn('spark');
  const checkpoint = world.checkpoint();
  world.update(1);
  world.effects.spawn('spark');
  world.rollBack(checkpoint);
  const [{object, target}] = world.effects.instances;
  world.update(0.5);
  assert.deepEqual([target.object === object, object.y], [true, 2]);

  world.dispose();
  const {world: next} = await makeWorld(context);
  const sprites = Array.from({length: 300}, makeSprite);
  sprites.forEach((sprite) => next.add(sprite));
  object.x = 777;
  world.update(0);
  next.update(0);
  assert.deepEqual(sprites, sprites.map(makeSprite));
});

test("the game's move adds to one that its object has not been shown yet", async (context) => {
  const data = `
tweens: {push: {roles: [foe], sequence: [{set: {position.x: 100}, target: foe}]}}
machines: {boss: {roles: [foe], states: {on: {}}, transitions: [{from: on, event: go, do: {play: push}}]}}`;
  const {world} = await makeWorld(context, {}, data);
  const stored = {foe: world.add()};
  stored.boss = world.add().start('boss', {roles: {foe: stored.foe}});
  const {world: loaded} = await makeWorld(context, {}, data);
  loaded.restore(world.save());
  const sprite = makeSprite();
  loaded.target(stored.foe).attach(sprite);
  loaded.machine(stored.boss).send('go');
  sprite.x += 1;
  loaded.update(0);
  assert.equal(sprite.x, 101);
});
