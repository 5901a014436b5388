// Times everyday tweens on 10,000 objects beside GSAP, in one run. Each tween is started anew as it ends.
import {gsap} from 'gsap';
import {load, World} from 'kinecue';

import {data, type Sprite, type Workload, workloads} from './workloads.js';

// PixiJS asks for this as it loads, and Node has it only from version 21.
if (!('navigator' in globalThis)) Object.assign(globalThis, {navigator: {userAgent: ''}});
const {Container} = await import('pixi.js');

const objectCount = 10_000;
const framesTimed = 60;
const repetitions = 5;
const dt = 1 / 60;

/** One library playing one workload. */
interface Player {
  start(): void;
  update(): void;
  /** The first object's x, y, opacity and scale. */
  shown(): number[];
  end(): void;
}

const library = await load({name: 'bench.yaml', data});

function kinecuePlayer(workload: Workload, isPixi: boolean): Player {
  const world = new World(library);
  const play = workload.play ?? ((target) => target.play(workload.name));
  world.on('tweenCompleted', (event) => play(event.target!));
  let first: Sprite | undefined;
  return {
    start() {
      const sprite = isPixi ? new Container() : {x: 0, y: 0, alpha: 1, rotation: 0, scale: {x: 1, y: 1}};
      first ??= sprite;
      play(world.add(sprite));
    },
    update: () => world.update(dt),
    shown: () => [first!.x, first!.y, first!.alpha, first!.scale.y],
    end: () => world.dispose(),
  };
}

gsap.ticker.remove(gsap.updateRoot);
let gsapTime = 0;

function gsapPlayer(workload: Workload, isPixi: boolean): Player {
  let shown: (() => number[]) | undefined;
  gsap.updateRoot((gsapTime += 1));
  return {
    start() {
      const sprite = isPixi ? new Container() : {x: 0, y: 0, alpha: 1, rotation: 0, scaleX: 1, scaleY: 1};
      const grown = sprite instanceof Container ? {object: sprite.scale} : {};
      shown ??= () => [sprite.x, sprite.y, sprite.alpha, sprite instanceof Container ? sprite.scale.y : sprite.scaleY];
      const play = (): unknown => workload.peer(sprite, grown, play);
      play();
    },
    update: () => gsap.updateRoot((gsapTime += dt)),
    shown: () => shown!(),
    end: () => gsap.globalTimeline.clear(),
  };
}

/** The starts are spread over one play. Gives ns for one object in one frame, and what the first object showed. */
function measure(player: Player, {frames}: Workload): {time: number; shown: number[]} {
  const shown = [];
  for (let frame = 0, started = 0; frame < 2 * frames; ++frame) {
    for (; started < (objectCount * Math.min(frame + 1, frames)) / frames; ++started) player.start();
    player.update();
    if (frame < frames - 1) shown.push(...player.shown());
  }
  const before = performance.now();
  for (let frame = 0; frame < framesTimed; ++frame) player.update();
  const milliseconds = performance.now() - before;
  player.end();
  return {time: (1e6 * milliseconds) / (objectCount * framesTimed), shown};
}

function median(numbers: number[]): number {
  return [...numbers].sort((first, second) => first - second)[numbers.length >> 1];
}

const rows = [];
for (const isPixi of [false, true]) {
  for (const workload of workloads.filter(({name}) => name.includes(process.argv[2] ?? ''))) {
    const runs = Array.from({length: repetitions}, () =>
      [kinecuePlayer, gsapPlayer].map((makePlayer) => measure(makePlayer(workload, isPixi), workload)),
    );
    const [ours, theirs] = runs[0];
    if (!ours.shown.every((number, index) => Math.abs(number - theirs.shown[index]) < 1e-3)) {
      throw new Error(`${workload.name}: the two libraries show different values`);
    }
    const [kinecue, peer] = [0, 1].map((side) => median(runs.map((run) => run[side].time)));
    rows.push({
      objects: isPixi ? 'PixiJS' : 'plain',
      workload: workload.name,
      'Kinecue, ns': Math.round(kinecue),
      'GSAP, ns': Math.round(peer),
      'times faster': Number((peer / kinecue).toFixed(1)),
    });
  }
}
gsap.ticker.sleep();
console.table(rows);
console.log(`Median: ${median(rows.map((row) => row['times faster']))} times as fast as GSAP ${gsap.version}`);
