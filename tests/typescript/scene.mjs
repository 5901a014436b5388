// The scene of tests/languages/scene.cpp.
import fs from 'node:fs';

import {load, World} from './support.mjs';

const [firstData, secondData, job, file] = process.argv.slice(2);
const world = new World(await load([firstData, secondData]), {seed: 42});

function start() {
  const all = [0, 1, 2].map((at) => world.add(undefined, {userValue: 100 + at}));
  all.forEach((fighter, at) => {
    fighter.set('position.x', 1.3 * at);
    fighter.timeScale = 1 + 0.37 * at;
    const next = all[(at + 1) % 3];
    fighter.start('fighter', {roles: {foe: next, crowd: [all[0], next]}});
  });
  // Bound objects must change no bit.
  const mover = world.add({x: 0, y: 0, scale: {x: 1, y: 1}, rotation: 0, gold: 0, fill: 0});
  const thinker = world.add({position: {x: 0, y: 0, z: 0}});
  const carrier = world.add();
  mover.play('families', {tags: ['scene'], speed: 1.5});
  mover.play('paths', {with: {goal: [1, 2]}, delay: 0.2});
  thinker.timeScale = 0.73;
  thinker.start('sums', {with: {y: 3, odd: true}}).send('nudge', {by: 0.25});
  carrier.to('aim', [10, 77, -40], 7.5, {ease: 'back_out'});
  carrier.by('position', {x: 0.1, y: -7, z: 3}, 8, {ease: 'spring'});
  world.effects.spawn(7, {parent: carrier, position: [1, 2, 3], scale: 2});
  world.select({tag: 'scene'}).pause(0.5);
}

function playFiveSeconds() {
  for (let frame = 0; frame < 300; ++frame) world.update(1 / 60);
}

if (job === 'play') {
  start();
  playFiveSeconds();
  fs.writeFileSync(file, world.save());
} else {
  world.restore(fs.readFileSync(file));
}
playFiveSeconds();
console.log(world.hash().toString(16).padStart(16, '0'));
