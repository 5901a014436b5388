import assert from 'node:assert/strict';
import test from 'node:test';

import {dependency, makeSprite, makeWorld, thrownBy} from './support.mjs';

const {Container} = await dependency('pixi.js/lib/index.mjs');
const three = await dependency('three/build/three.module.js');

const rounded = (numbers) => numbers.map((number) => Math.round(number * 1e4) / 1e4 + 0);

test('a PixiJS container is bound as it stands', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = new Container({x: 2, y: 100.1, scale: 4, angle: 10});
  const target = world.add(sprite);
  ['slide', 'pop', 'spin', 'cash_in'].forEach((tween) => target.play(tween));
  assert.deepEqual([sprite.scale.x, sprite.alpha], [0, 0], 'a `from` shows before the next update');
  target.to('color', [1, 0, 0], 1);
  world.update(0.5);
  assert.deepEqual(rounded([sprite.x, sprite.scale.y, sprite.alpha, sprite.angle]), [5, 2, 0.5, 55]);
  assert.deepEqual([sprite.y, sprite.tint, sprite.visible], [100.1, 0xff8080, true]);
  world.update(0.5);
  assert.deepEqual([sprite.tint, sprite.visible], [0xff0000, false]);
});

test('a three.js object is bound as it stands, and its material by name', async (context) => {
  const {world} = await makeWorld(context);
  const mesh = new three.Mesh(undefined, new three.MeshBasicMaterial());
  const target = world.add(mesh);
  target.bind('opacity', mesh.material);
  target.bind('color', mesh.material);
  target.to('position', new three.Vector3(2, 4, 6), 1);
  target.to('rotation', [0, 180, 0], 1);
  target.to('color', new three.Color(0, 0, 1), 1);
  target.play('pop');
  world.update(0.5);
  assert.deepEqual(
    [...mesh.position, ...mesh.scale, mesh.material.opacity, ...mesh.material.color],
    [1, 2, 3, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1],
  );
  assert.deepEqual(rounded([...mesh.quaternion]), [0, 0.7071, 0, 0.7071]);
});

test("three.js's order ZYX turns as the data does", async (context) => {
  const {world} = await makeWorld(context);
  const [byAngles, byQuaternion] = [new three.Object3D(), new three.Object3D()];
  byAngles.rotation.order = 'ZYX';
  world.add(byAngles).set('rotation', [20, 50, -70]);
  const target = world.add();
  target.bind('orientation', byQuaternion, 'quaternion');
  target.set('orientation', [20, 50, -70]);
  assert.deepEqual(rounded([...byAngles.quaternion]), rounded([...byQuaternion.quaternion]));
});

test('plain objects may hold arrays, ints and a part that is replaced', async (context) => {
  const {world} = await makeWorld(context);
  const thing = {position: {x: 0, y: 0}, scale: [2, 2, 2], angle: 0, opacity: 1, gold: 0, name: 'kept'};
  const target = world.add(thing);
  thing.position = {x: 4, y: 1};
  ['slide', 'pop', 'spin', 'cash_in'].forEach((tween) => target.play(tween));
  world.update(0.125);
  assert.deepEqual(thing, {
    position: {x: 4.5, y: 1},
    scale: [0.25, 0.25, 0.25],
    angle: 11.25,
    opacity: 0.125,
    gold: 13,
    name: 'kept',
  });
  assert.throws(() => target.bind('position', thing, 'name'), TypeError);
  assert.throws(() => target.bind('position.x', thing, 'gold'), TypeError);
  assert.throws(() => target.bind('glod', thing, 'gold'), TypeError);
});

test('what the game writes moves the base, or under onWrite set is the base', async (context) => {
  const {world} = await makeWorld(context);
  const [walker, body] = [makeSprite(), makeSprite()];
  world.add(walker).play('rise');
  world.add(body, {onWrite: 'set'}).play('rise');
  world.update(0.25);
  walker.y += 10;
  body.y = 10;
  walker.x = NaN;
  world.update(0.25);
  assert.deepEqual([walker.y, body.y], [12, 12]);
});

test('a setter that rounds does not make the value drift', async (context) => {
  const {world} = await makeWorld(context);
  let pixel = 0;
  const snapped = {
    x: 0,
    get y() {
      return pixel;
    },
    set y(value) {
      pixel = Math.floor(value);
    },
  };
  world.add(snapped).play('rise');
  for (let frame = 0; frame < 60; ++frame) world.update(1 / 60);
  assert.equal(pixel, 4);
});

test('roles are read before a play and written after it', async (context) => {
  const {world} = await makeWorld(context);
  const sprites = [makeSprite(), makeSprite()];
  const cards = sprites.map((sprite) => world.add(sprite));
  sprites[1].x = 7;
  world.add().play('deal', {roles: {cards}});
  assert.deepEqual(
    sprites.map(({x, y}) => [x, y]),
    [
      [0, 1],
      [7, 2],
    ],
  );
});

test('unbinding or destroying lets an object go, and its slot serves another', async (context) => {
  const {world} = await makeWorld(context);
  const sprites = [makeSprite(), makeSprite(), makeSprite()];
  const targets = sprites.map((sprite) => world.add(sprite));
  targets.forEach((target) => target.play('slide'));
  world.update(0.25);
  assert.ok(targets[0].unbind('position') && !targets[0].unbind('position') && targets[1].destroy());
  const late = [makeSprite(), makeSprite()];
  late.forEach((sprite) => world.add(sprite));
  world.update(0.25);
  assert.deepEqual(
    [...sprites, ...late].map(({x}) => x),
    [2, 2, 4, 0, 0],
  );
  assert.equal(targets[0].get('position.x'), 4);
  assert.ok(!targets[1].bind('position', late[0]));
});

test('an object that throws is reported once and unbound, and the others go on', async (context) => {
  const {world} = await makeWorld(context);
  const [broken, sound] = [new Container(), makeSprite()];
  [broken, sound].forEach((sprite) => world.add(sprite).play('slide'));
  broken.destroy();
  assert.match(thrownBy(context, () => world.update(0.25))[0], /Destroy a target before its object/);
  assert.deepEqual(
    thrownBy(context, () => world.update(0.25)),
    [],
  );
  assert.equal(sound.x, 4);
});

test('many targets are read in one call', async (context) => {
  const {world} = await makeWorld(context);
  const targets = [1, 2, 3].map((x) => world.add({x, y: -x, gold: 10 * x, visible: x < 3}));
  targets[1].destroy();
  const read = (property, into) => (world.read(property, targets, into), [...into]);
  assert.deepEqual(read('position', new Float32Array(9).fill(9)), [1, -1, 0, 9, 9, 9, 3, -3, 0]);
  assert.deepEqual(read('gold', new Int32Array(3)), [10, 0, 30]);
  assert.deepEqual(read('visible', [0, 1, 1]), [1, 1, 0]);
  assert.throws(() => read('position', new Float32Array(8)), RangeError);
});

test('a scale may be one number or two fields', async (context) => {
  const {world} = await makeWorld(context);
  const things = [{scale: 2}, {scale: 3, scaleX: 2, scaleY: 4}];
  things.forEach((thing) => world.add(thing).play('pop'));
  world.update(0.5);
  assert.deepEqual(things, [{scale: 1}, {scale: 3, scaleX: 1, scaleY: 2}]);
});

test('a colour may be given as text or as a hex number', async (context) => {
  const {world} = await makeWorld(context);
  const sprite = {tint: 0x123456};
  const target = world.add(sprite);
  const shown = (color) => target.set('color', color) && sprite.tint;
  assert.deepEqual([0xff8800, '#f80', '#00FF0080', 0, 1, '#12', 2 ** 24, -5].map(shown), [
    0xff8800,
    0xff8800,
    0x00ff00,
    0,
    0xffffff,
    false,
    false,
    false,
  ]);
});

test("a host action's write to a moving object is kept", async (context) => {
  const data = `
host: {actions: [lift]}
machines: {lifter: {states: {on: {}}, transitions: [{from: on, after: 0.25, do: {call: lift}}]}}`;
  const {world} = await makeWorld(context, {}, data);
  const sprite = makeSprite();
  const target = world.add(sprite);
  target.to('position.x', 8, 1);
  target.start('lifter');
  world.setAction('lift', () => (sprite.y = 50));
  world.update(0.5);
  assert.deepEqual([sprite.x, sprite.y], [4, 50]);
});

test('an object is let go when another is attached, or its effect ends', async (context) => {
  const {world} = await makeWorld(context);
  const [first, second] = [makeSprite(), new Container()];
  const {target} = world.effects.spawn('spark');
  target.attach(first);
  target.attach({alpha: 1});
  world.update(0.5);
  assert.equal(first.y, 0);
  target.attach(second);
  world.update(0.5);
  second.destroy();
  assert.deepEqual(
    thrownBy(context, () => world.update(0)),
    [],
  );
});
