// A tween: its stage, its parameters, its events and its timeline.
import {call} from './api.js';
import {add} from './camera.js';
import {html, keepChildren, setText} from './dom.js';
import {renderEvent} from './event_log.js';
import * as format from './format.js';
import {NumberBox} from './number_box.js';
import {addSplitter} from './splitter.js';
import {Stage} from './stage.js';
import {Timeline} from './timeline.js';
import {Transport} from './transport.js';
import {Trial} from './trial.js';
import {View, frameLength} from './view.js';
import {iconButton, panel} from './widgets.js';

/** @import {Choice, Tween} from './api.js' */

/** How long a loop shows the end before it starts again, in seconds. */
const restAtEnd = 0.4;
/** The components that take a target out of the screen's plane. */
const deepComponents = new Map([['position', [2]], ['rotation', [0, 1]], ['orientation', [0, 1]]]);

/** @param {Tween} tween @returns {import('./painter.js').Scenery} */
function sceneryOf({stage, targets, curves}) {
  const paths = targets.map(({counts_from: origin}, target) => {
    const [x = [], y, z] =
      curves.find((curve) => curve.target === target && curve.property === 'position')?.components ?? [];
    return x.map((_, at) => add(origin, [x[at], y[at], z[at]]));
  });
  const isDeep = !stage.screen && curves.some(({property, components}) =>
    deepComponents.get(property)?.some((at) =>
      components[at].some((sample) => Math.abs(sample - components[at][0]) > 1e-5)));
  return {setting: stage, paths, isDeep};
}

/** @param {Tween} tween */
function largestScalesOf({targets, curves}) {
  return targets.map((_, target) => curves.filter((curve) => curve.target === target && curve.property === 'scale')
    .flatMap((curve) => curve.components.flat()).reduce((largest, scale) => Math.max(largest, Math.abs(scale)), 1));
}

/** Each follower at this time, with its leader. @param {Tween} tween @param {number} time */
function linksOf({steps, targets}, time) {
  return steps.rows.flatMap(({leader, target, start, end}) => {
    if (!leader || target === null || start === null || time < start || time > (end ?? Infinity)) return [];
    return [[target, leader === 'self' ? 0 : targets.findIndex((actor) => actor.role === leader)]];
  });
}

/** @param {Tween} tween */
function lengthOf({refusal, duration, lasts_longer: lastsLonger}) {
  if (refusal) return 'refused';
  return duration === null ? 'endless' : `${lastsLonger ? 'over ' : ''}${format.seconds(duration)}`;
}

export class TweenView extends View {
  /** @type {Tween | undefined} */
  #tween;
  /** What it was asked for with, so that each frame is of the same take. */
  #take = {};
  /**
   * Where the user put the playhead. A tween that is too short for that shows its end, until it is long enough again.
   */
  #wantedTime = 0;
  #rested = 0;
  #loops = true;
  #isDrawn = false;

  #trial = new Trial(this.choice.name, () => this.refresh());
  #stage = new Stage(`tween ${this.choice.name}`, (pose, way) => this.#trial.move(pose.name, way));
  #transport = new Transport(() => {
    if (this.#transport.isPlaying && this.#time === this.#tween?.shown) this.#seek(0);
    if (!this.#transport.isPlaying) this.#seek(this.#playedTime);
  });
  #loopButton = iconButton('loop', 'Loop', 'L', () => this.#setLoops(!this.#loops));
  #clock = new NumberBox('Time', (time) => this.#scrub(time), {read: format.readTime, write: format.time});
  #frameCount = html('span', 'frame-count');
  #rowNote = html('span', 'row-note');
  #events = html('ol', 'events scroll');
  #timeline;

  /** @param {Choice} choice */
  constructor(choice) {
    super(choice);
    const controls = html('div', 'label transport',
      iconButton('start', 'To the start', 'Home', () => this.#scrub(0)),
      iconButton('back', 'Frame back', '←', () => this.#step(-1)), this.#transport.playButton,
      iconButton('forward', 'Frame forward', '→', () => this.#step(1)), this.#loopButton,
      html('label', {class: 'clock', title: 'Type a time, such as 0.25 or 250ms (T)'}, this.#clock.element, 's'),
      this.#transport.speedMenu);
    this.#timeline = new Timeline(controls, (time) => this.#scrub(time));
    this.#clock.element.addEventListener('focus', () => {
      this.#transport.isPlaying = false;
      this.#clock.element.select();
    });
    this.#stage.overlay.append(this.#frameCount, this.#rowNote);
    this.header.append(this.#trial.resetButton);
    const aside = html('aside', {}, panel('Parameters', this.#trial.element), panel('Events', this.#events));
    addSplitter('aside-width', 'Width of the side panels', aside, 'left');
    this.body.append(this.#stage.element, aside, this.#timeline.element);
    this.#setLoops(true);
    this.addKeys({
      ...this.#stage.keys,
      ...this.#transport.keys,
      ArrowLeft: (event) => this.#step(event.shiftKey ? -10 : -1),
      ArrowRight: (event) => this.#step(event.shiftKey ? 10 : 1),
      Home: () => this.#scrub(0),
      End: () => this.#scrub(Infinity),
      l: () => this.#setLoops(!this.#loops),
      t: () => this.#clock.element.focus(),
    });
  }

  /** @override @param {() => boolean} isLatest @returns {Promise<void>} */
  async load(isLatest) {
    const take = {name: this.choice.name, ...this.#trial.fields};
    const tween = await call('tween', take);
    if (!isLatest()) return;
    if (this.#trial.setTween(tween)) {
      await this.load(isLatest);
      return;
    }
    this.#tween = tween;
    this.#take = take;
    this.setHeading(tween.description, tween.origin, lengthOf(tween),
      (tween.duration !== tween.shown || tween.lasts_longer) && `first ${format.seconds(tween.shown)} shown`,
      tween.host_eases.length > 0 && `linear in place of ${tween.host_eases.join(', ')}`);
    this.#stage.reset(sceneryOf(tween), largestScalesOf(tween));
    setText(this.#rowNote,
      tween.targets.some((actor) => actor.is_in_row) ? 'roles with no place in the stage stand in a row' : '');
    this.#timeline.setTween(tween);
    keepChildren(this.#events, tween.events, () =>
      tween.events.map((event) => renderEvent(event, () => this.#scrub(event.t))));
    this.#isDrawn = false;
  }

  /** @override */
  standingFault() {
    return this.#tween?.refusal ?? '';
  }

  /** @override @param {number} elapsed */
  async tick(elapsed) {
    const tween = this.#tween;
    if (!tween) return;
    if (this.#transport.isPlaying) this.#play(elapsed, tween);
    if (this.#isDrawn) return;
    this.#isDrawn = true;
    const time = this.#transport.isPlaying ? this.#playedTime : this.#time;
    const frame = await call('frame', {...this.#take, time});
    if (tween !== this.#tween) return;
    this.#stage.show(frame, linksOf(tween, frame.time));
    this.#timeline.show(frame);
    if (this.#isDrawn) this.#clock.show(frame.time);
    setText(this.#frameCount, `frame ${Math.floor(frame.time / frameLength + 1e-3)}`);
    tween.events.forEach(({t}, index) => this.#events.children[index]?.classList.toggle('ahead', t > frame.time));
  }

  /** @override */
  close() {
    super.close();
    this.#stage.close();
  }

  get #time() {
    return Math.min(this.#wantedTime, this.#tween?.shown ?? 0);
  }

  /** As it plays, whole milliseconds keep the clock short. */
  get #playedTime() {
    const shown = this.#tween?.shown ?? 0;
    return this.#time < shown ? Math.min(format.roundTo(this.#time, 0.001), shown) : shown;
  }

  /** @param {number} elapsed @param {Tween} tween */
  #play(elapsed, tween) {
    if (this.#time < tween.shown) {
      this.#seek(this.#time + this.#transport.scale(elapsed));
    } else if (!this.#loops) {
      this.#transport.isPlaying = false;
    } else {
      this.#rested += elapsed;
      if (tween.duration === null || this.#rested >= restAtEnd) this.#seek(0);
    }
  }

  /** @param {number} time */
  #seek(time) {
    this.#wantedTime = Math.max(Math.min(time, this.#tween?.shown ?? 0), 0);
    this.#rested = 0;
    this.#isDrawn = false;
  }

  /** @param {number} time */
  #scrub(time) {
    this.#transport.isPlaying = false;
    this.#seek(time);
  }

  /** From between two frames, the first step is to the nearer one that way. @param {number} frames */
  #step(frames) {
    const at = this.#time / frameLength;
    this.#scrub(((frames > 0 ? Math.floor(at + 1e-3) : Math.ceil(at - 1e-3)) + frames) * frameLength);
  }

  /** @param {boolean} loops */
  #setLoops(loops) {
    this.#loops = loops;
    this.#loopButton.setAttribute('aria-pressed', String(loops));
  }
}
