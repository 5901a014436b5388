// A lane of the timeline for each property that a tween moves: its curve, and its value at the playhead.
import {html, percent, setText, svg} from './dom.js';
import * as format from './format.js';
import {swatch} from './widgets.js';

/** @import {Curve, Frame} from './api.js' */

/**
 * A curve that jumps, as a repeat does when it restarts, is last seen one tick short of where it was going. That value
 * is rounded, so that a turn to 360 does not end at 359.998.
 * @param {number[][]} components @param {number[]} times @param {number} bound @param {number} range
 */
function boundText(components, times, bound, range) {
  const isBeforeJump = (/** @type {number[]} */ samples, /** @type {number} */ at) =>
    (times[at + 1] - times[at]) * format.ticksPerSecond < 1.5 && Math.abs(samples[at + 1] - bound) > range / 1000;
  const isReached =
    components.some((samples) => samples.some((sample, at) => sample === bound && !isBeforeJump(samples, at)));
  return format.number(isReached ? bound : format.roundTo(bound, 10 ** Math.floor(Math.log10(range) - 3)));
}

/** The colour at each time, as a band. @param {number[][]} components @param {number[]} shares of the lane's width */
function renderBand(components, shares) {
  const band = html('div', 'band');
  const stops =
    shares.map((share, at) => `${format.color(components.map((samples) => samples[at]))} ${percent(share)}`);
  band.style.setProperty('--color', `linear-gradient(to right, ${[stops[0], ...stops].join(', ')})`);
  return band;
}

export class CurveLane {
  #curve;
  #readouts;
  #swatch;

  /**
   * @param {Curve} curve @param {number[]} times of its samples
   * @param {string} role empty where there is only one target
   */
  constructor(curve, times, role) {
    this.#curve = curve;
    const isColor = curve.type === 'color';
    const letters = curve.components.length === 1 ? [''] : [...(isColor ? 'rgba' : 'xyzw')];
    const all = curve.components.map((samples, index) =>
      ({samples, index, hue: `component-${letters[index] || 'only'}`}));
    const moving = all.filter(({samples}) => samples.some((sample) => sample !== samples[0]));
    const drawn = moving.length > 0 ? moving : all;

    const components = drawn.map(({samples}) => samples);
    const [least, most] = [Math.min(...components.flat()), Math.max(...components.flat())];
    const heightOf = (/** @type {number} */ value) => (most > least ? (100 * (most - value)) / (most - least) : 50);
    const shares = times.map((time) => time / (times[times.length - 1] || 1));
    // Last first, so that x lies on top where the components agree.
    const lines = [...drawn].reverse().map(({samples, hue}) => {
      const points = samples.map((value, at) => `${(100 * shares[at]).toFixed(3)},${heightOf(value).toFixed(2)}`);
      return svg('polyline', {class: hue, points: points.join(' ')});
    });
    const plot = svg('svg', {viewBox: '0 0 100 100', preserveAspectRatio: 'none'}, ...lines);
    const bound = (/** @type {string} */ kind, /** @type {number} */ value) =>
      html('span', `bound ${kind}`, boundText(components, times, value, most - least));

    this.#readouts = all.map(() => html('span'));
    this.#swatch = isColor && swatch([1, 1, 1]);
    const readout = html('output', {'aria-label': `${role} ${curve.property}`.trim(), 'aria-live': 'off'},
      ...all.map((part) => html('span', drawn.includes(part) ? part.hue : 'still',
        html('b', {}, letters[part.index]), this.#readouts[part.index])));
    this.element = html('div', 'lane curve',
      html('div', 'label',
        html('div', {}, html('span', 'subject', curve.property), this.#swatch, role && html('span', 'chip', role)),
          readout),
      html('div', 'track', isColor && renderBand(curve.components, shares), plot, bound('most', most),
        most > least && bound('least', least)));
  }

  /** @param {Frame} frame */
  show(frame) {
    const value = [frame.targets[this.#curve.target]?.values[this.#curve.property] ?? []].flat();
    this.#readouts.forEach((readout, index) => setText(readout, format.value(value[index] ?? null)));
    if (!this.#swatch) return;
    this.#swatch.style.setProperty('--color', format.color(value.map(Number)));
    this.#swatch.setAttribute('aria-label', `Colour ${format.value(value.map(Number))}`);
  }
}
