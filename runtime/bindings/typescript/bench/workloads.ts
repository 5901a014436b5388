// Everyday tweens, each as Kinecue's data and as a GSAP user writes it.
import {gsap} from 'gsap';
import type {Playback, Target} from 'kinecue';

export interface Sprite {
  x: number;
  y: number;
  alpha: number;
  rotation: number;
  scale: {x: number; y: number};
}

export interface Workload {
  name: string;
  frames: number;
  /** By default, it plays the tween of its name. */
  play?: (target: Target) => Playback;
  /** `grown` is the object that has the scale, under these two keys. */
  peer: (sprite: object, grown: Grown, onComplete: () => void) => gsap.core.Animation;
}

/**
 * GSAP moves the fields of one object in one tween. So for plain objects it gets `scaleX` and `scaleY` on the sprite
 * itself, which suits it best, while a PixiJS container's `scale` takes a second tween.
 */
export interface Grown {
  /** Nothing if it is the sprite. */
  object?: object;
}

export const data = `
tweens:
  pop: {from: {scale: 0, opacity: 0}, to: {scale: 1, opacity: 1}, duration: 0.3, ease: back_out}
  damage:
    params: {top: [0, 2]}
    sequence:
      - set: {position: [0, 0], scale: 0.5, opacity: 1}
      - {to: {position: $top, scale: 1.5}, duration: 0.2, ease: quad_out}
      - wait: 0.3
      - {to: {scale: 1, opacity: 0}, duration: 0.3, ease: quad_in}
  toss:
    parallel:
      - {from: {position: [0, 0]}, to: {position: [4, 0]}, jump: {height: 2}, duration: 0.6}
      - {from: {scale: 1}, to: {scale: 0.5}, duration: 0.6, ease: sine_in_out}
  enter: {from: {position.y: -1, opacity: 0}, delay: 0.1, duration: 0.4, ease: cubic_out}
  throb: {to: {scale: 1.3, opacity: 0.5}, duration: 0.25, ease: sine_in_out, repeat: 2, repeat_mode: yoyo}
  hover: {by: {position.y: 1}, duration: 1, ease: sine_in_out, repeat: forever, repeat_mode: yoyo}
  nudge: {by: {position: [0.5, 0.25]}, duration: 0.4, ease: quad_out}
`;

type Vars = gsap.TweenVars;

/** The tweens that move these fields and the scale: one, or two if the scale is an object of its own. */
function parts(sprite: object, grown: Grown, fields: Vars, size: number): [object, Vars][] {
  if (grown.object === undefined) return [[sprite, {...fields, scaleX: size, scaleY: size}]];
  return [
    [sprite, fields],
    [grown.object, {x: size, y: size}],
  ];
}

function addTo(line: gsap.core.Timeline, moves: [object, Vars][], options: Vars, time: number): gsap.core.Timeline {
  for (const [object, fields] of moves) line.to(object, {...fields, ...options}, time);
  return line;
}

function setNow(moves: [object, Vars][]): void {
  for (const [object, fields] of moves) Object.assign(object, fields);
}

/** A lone tween where that will do, since a timeline costs more. */
function together(moves: [object, Vars][], options: Vars, onComplete: () => void): gsap.core.Animation {
  if (moves.length > 1) return addTo(gsap.timeline({onComplete}), moves, options, 0);
  return gsap.to(moves[0][0], {...moves[0][1], ...options, onComplete});
}

export const workloads: Workload[] = [
  {
    name: 'pop',
    frames: 18,
    peer(sprite, grown, onComplete) {
      setNow(parts(sprite, grown, {alpha: 0}, 0));
      return together(parts(sprite, grown, {alpha: 1}, 1), {duration: 0.3, ease: 'back.out'}, onComplete);
    },
  },
  {
    name: 'damage',
    frames: 48,
    play: (target) => target.play('damage', {with: {top: [0, 3]}}),
    peer(sprite, grown, onComplete) {
      setNow(parts(sprite, grown, {x: 0, y: 0, alpha: 1}, 0.5));
      const line = gsap.timeline({onComplete});
      addTo(line, parts(sprite, grown, {x: 0, y: 3}, 1.5), {duration: 0.2, ease: 'power1.out'}, 0);
      return addTo(line, parts(sprite, grown, {alpha: 0}, 1), {duration: 0.3, ease: 'power1.in'}, 0.5);
    },
  },
  {
    name: 'toss',
    frames: 36,
    peer(sprite, grown, onComplete) {
      setNow(parts(sprite, grown, {x: 0, y: 0}, 1));
      return addTo(
        gsap.timeline({onComplete}),
        parts(sprite, grown, {}, 0.5).slice(-1),
        {duration: 0.6, ease: 'sine.inOut'},
        0,
      )
        .to(sprite, {x: 4, duration: 0.6, ease: 'none'}, 0)
        .to(sprite, {y: 2, duration: 0.3, ease: 'power1.out', repeat: 1, yoyo: true}, 0);
    },
  },
  {
    name: 'enter',
    frames: 30,
    peer: (sprite, _grown, onComplete) =>
      gsap.from(sprite, {y: -1, alpha: 0, delay: 0.1, duration: 0.4, ease: 'power2.out', onComplete}),
  },
  {
    name: 'throb',
    frames: 30,
    peer: (sprite, grown, onComplete) =>
      together(
        parts(sprite, grown, {alpha: 0.5}, 1.3),
        {duration: 0.25, ease: 'sine.inOut', repeat: 1, yoyo: true},
        onComplete,
      ),
  },
  {
    name: 'nudge',
    frames: 24,
    peer: (sprite, _grown, onComplete) =>
      gsap.to(sprite, {x: '+=0.5', y: '+=0.25', duration: 0.4, ease: 'power1.out', onComplete}),
  },
  {
    name: 'hover',
    frames: 60,
    peer: (sprite) => gsap.to(sprite, {y: '+=1', duration: 1, ease: 'sine.inOut', repeat: -1, yoyo: true}),
  },
  {
    name: 'one call',
    frames: 30,
    play: (target) => target.to('position', [(target.object as Sprite).x + 1, 2], 0.5, {ease: 'quad_out'}),
    peer: (sprite, _grown, onComplete) =>
      gsap.to(sprite, {x: (sprite as Sprite).x + 1, y: 2, duration: 0.5, ease: 'power1.out', onComplete}),
  },
];
