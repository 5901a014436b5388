import assert from 'node:assert/strict';
import test from 'node:test';

import {makeSprite, makeWorld, thrownBy, World} from './support.mjs';

test('a playback takes options and controls', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = makeSprite();
  const target = world.add(sprite);
  const playback = target.play('slide', {with: {goal: 16}, speed: 2, delay: 1, keep: true});
  world.update(0.625);
  assert.deepEqual([sprite.x, playback.elapsed, playback.duration, playback.target], [4, 1.25, 2, target]);
  assert.ok(playback.pause() && playback.isPaused && playback.seek(1.5));
  assert.equal(sprite.x, 8);
  assert.ok(playback.reverse());
  assert.equal(playback.speed, -2);
  assert.ok(playback.setSpeed(1) && playback.complete() && playback.isAlive);
  assert.equal(sprite.x, 16);
  assert.ok(playback.restart() && playback.setKeep(false) && playback.stop() && !playback.stop());
  assert.equal(target.play('spin', {speed: 0}).speed, 0);
});

test('one-call moves take eases, and any spelling of a value', async (context) => {
  const {world, errors} = await makeWorld(context);
  const target = world.add();
  world.setEase('mine', (progress) => progress / 2);
  target.to('position', {x: 4, y: 8}, 1, {ease: 'quad_in'});
  target.by('scale', new Float32Array([2, 4]), 1);
  target.to('color', {r: 0, g: 0, b: 1}, 1, {unscaled: true, name: 'blue'});
  target.play('curved');
  world.timeScale = 0.5;
  world.update(1);
  assert.deepEqual(
    ['position', 'scale', 'color', 'opacity'].map((property) => target.get(property)),
    [[1, 2, 0], [2, 3, 1], [0, 0, 1, 1], 0.75],
  );
  assert.deepEqual([world.now, world.scaledNow, errors], [1, 0.5, []]);

  for (const value of ['3', null, [], {}, {x: 1}, {x: 1, z: 3}, NaN, [1, 2, 3, 4, 5]])
    assert.ok(!target.set('position', value));
  assert.ok(!target.play('slide\0').isAlive);
  world.update(0);
  assert.equal(errors.length, 9);
});

test('a selection controls what it matches', async (context) => {
  const {world} = await makeWorld(context);
  const sprites = [makeSprite(), makeSprite()];
  const targets = sprites.map((sprite) => world.add(sprite));
  for (const target of targets) ['slide', 'spin'].forEach((tween) => target.play(tween));
  const counts = [{}, {tag: 'ui'}, {tween: 'spin', target: targets[0]}, 'all'].map(
    (filter) => world.select(filter).count,
  );
  assert.deepEqual(counts, [0, 2, 1, 4]);
  assert.throws(() => world.select({tags: 'ui', target: targets[0]}), /not 'tags'/);
  assert.equal(world.select({tag: 'ui'}).seek(0.5), 2);
  assert.deepEqual(
    sprites.map(({x}) => x),
    [4, 4],
  );
  assert.equal(world.select({target: targets[1]}).stop(), 2);
});

test('events name the same objects that the game holds', async (context) => {
  const {world} = await makeWorld(context);
  const foe = world.add(makeSprite(), {userValue: 2n ** 64n - 1n});
  const playback = world.add().play('ping', {roles: {foe}});
  const heard = [];
  let kept;
  const remove = world.on('emitted', (event) => {
    kept = event;
    heard.push([
      event.type,
      event.name,
      event.time,
      event.number('power'),
      event.number('pow'),
      event.userValue,
      event.target === foe,
      event.playback === playback,
      event.machine,
    ]);
  });
  world.update(2);
  assert.deepEqual(heard, [['emitted', 'half', 0.5, 3, 0, foe.userValue, true, true, undefined]]);
  assert.throws(() => kept.name, /only in its listener/);
  remove();
  world.add().play('ping', {roles: {foe}});
  world.update(2);
  assert.equal(heard.length, 1);
  assert.throws(() => world.on('completed', () => {}), /tweenCompleted/);
});

test('each onComplete runs once, though its slot is used again before its event is read', async (context) => {
  const {world} = await makeWorld(context);
  const counts = new Array(50).fill(0);
  counts.forEach((_, index) => {
    const target = world.add();
    const again = () => target.play('rise', {onComplete: () => ++counts[index] && again()});
    again();
    for (let instant = 0; instant < 3; ++instant)
      target.to('opacity', 0, 0, {onComplete: () => (counts[index] += 100)});
  });
  for (let frame = 0; frame < 4; ++frame) world.update(1);
  assert.deepEqual(new Set(counts), new Set([304]));

  const target = world.add();
  const calls = [];
  for (const name of ['first', 'second']) target.play('once', {onComplete: () => calls.push(name)});
  target.play('rise', {onComplete: () => calls.push('stopped')}).stop();
  world.update(1);
  assert.deepEqual(calls, ['first', 'second']);
});

test('an error that nobody listens for goes to the console', async (context) => {
  await makeWorld(context);
  const logged = context.mock.method(console, 'error', () => {});
  const world = new World();
  world.add().play('slid');
  world.update(0);
  assert.match(logged.mock.calls[0].arguments.join(' '), /^kinecue: .*'slid'/);
});

test("a machine runs with the game's guards and actions", async (context) => {
  const {world} = await makeWorld(context);
  const sprite = makeSprite();
  const beast = world.add(sprite).start('beast', {with: {hp: 9}});
  let isReady = false;
  world.setGuard('is_ready', (call) => isReady && call.machine === beast);
  world.setAction('roar', (call) => call.target.set('gold', call.number('volume')));
  beast.send('poke');
  assert.equal(beast.state, 'calm');
  isReady = true;
  beast.send('poke');
  assert.deepEqual([beast.states, beast.isIn('wild'), beast.target.get('gold'), sprite.alpha], [['wild'], true, 9, 0]);
  world.update(0.25);
  assert.equal(beast.timeIn('wild'), 0.25);
  assert.ok(beast.set({angry: true}) && beast.changeState('calm') && beast.send('hit', {damage: 10}));
  assert.deepEqual([beast.variables, beast.get('hp'), beast.isFinished], [{hp: -1, angry: true}, -1, true]);
});

test("a callback's calls leave the arguments of the call that it interrupts alone", async (context) => {
  const data = `
host: {actions: [meddle]}
tweens: {deal: {roles: {cards: list}, each: cards, do: {set: {opacity: 0}}}}
machines:
  sum: {variables: {n: 0}, states: {on: {}},
        transitions: [{from: on, event: add, do: [{call: meddle}, {set: {n: event.first + event.second}}]}]}`;
  const {world, errors} = await makeWorld(context, {}, data);
  const cards = Array.from({length: 5000}, () => world.add());
  const sum = world.add().start('sum');
  world.setAction('meddle', () =>
    [cards.slice(0, 2), cards].forEach((some) => cards[0].play('deal', {roles: {cards: some}})),
  );
  sum.send('add', {first: 1, second: 2});
  world.update(0);
  assert.deepEqual([sum.get('n'), cards.at(-1).get('opacity'), errors], [3, 0, []]);
});

test('what a listener or a callback throws is reported, and the world goes on', async (context) => {
  const {world} = await makeWorld(context);
  const heard = [];
  world.setGuard('is_ready', () => assert.fail('guard'));
  world.on('tweenCompleted', () => world.update(1));
  world.on('tweenCompleted', (event) => heard.push(event.name));
  const target = world.add();
  const beast = target.start('beast');
  target.play('rise', {onComplete: () => assert.fail('onComplete')});
  const thrown = thrownBy(context, () => beast.send('poke') && world.update(1));
  assert.deepEqual(thrown, ['guard', 'onComplete', "kinecue: 'update' cannot be called from a listener or a callback"]);
  assert.deepEqual([heard, beast.state, world.now], [['rise'], 'calm', 1]);
});

test('a disposed world and its handles do nothing, and a foreign target is refused', async (context) => {
  const {world} = await makeWorld(context);
  const {world: other} = await makeWorld(context);
  const sprite = makeSprite();
  const target = world.add(sprite);
  const playback = target.play('slide');
  assert.throws(() => other.add().play('ping', {roles: {foe: target}}), TypeError);
  assert.throws(() => world.effects.spawn('spark', {parent: sprite}), TypeError);
  target.play('rise');
  world.on('tweenCompleted', () => world.dispose());
  world.update(1);
  world.update(1);
  assert.deepEqual(
    [target.isAlive, playback.restart(), world.add(sprite).play('slide').isAlive, world.now, sprite.x],
    [false, false, false, 0, 8],
  );
});
