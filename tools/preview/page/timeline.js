// A tween along one axis of time: the scrubber with its labels, then its steps and its curves.
import {CurveLane} from './curve_lanes.js';
import {html, percent, setChildren} from './dom.js';
import * as format from './format.js';
import {addSplitter} from './splitter.js';
import {StepLanes} from './step_lanes.js';
import {leftOutNote, note} from './widgets.js';

/** @import {Frame, Tween} from './api.js' */

const mostTicks = 12;
/** A label closer than this share of the width to the one before is drawn as a mark alone. */
const labelRoom = 0.08;

export class Timeline {
  #marks = html('div', 'marks');
  #scrubber = html('div', {class: 'track scrubber', role: 'slider', tabindex: 0, 'aria-label': 'Playhead',
    'aria-valuemin': 0}, this.#marks, html('div', 'knob'));
  #stepLanes = html('div', 'lanes');
  #steps = new StepLanes();
  #curveLanes = html('div', 'lanes');
  /** @type {CurveLane[]} */
  #curves = [];
  #shown = 1;

  /** @param {HTMLElement} controls shown beside the scrubber @param {(time: number) => void} scrub */
  constructor(controls, scrub) {
    const steps = html('div', 'steps', html('div', 'scroll', this.#stepLanes));
    this.element = html('section', {class: 'timeline', 'aria-label': 'Timeline'},
      html('div', 'lane ruler', controls, this.#scrubber), steps, html('div', 'scroll curves', this.#curveLanes));
    addSplitter('timeline-height', 'Height of the timeline', this.element, 'top');
    addSplitter('steps-height', 'Height of the steps', steps, 'bottom');
    addSplitter('label-width', 'Width of the labels', this.element, 'right', () => controls);

    const follow = (/** @type {PointerEvent} */ event) => {
      const {left, width} = this.#scrubber.getBoundingClientRect();
      const time = ((event.clientX - left) / width) * this.#shown;
      // To a round time, as near as a pixel can tell.
      scrub(time < this.#shown ? format.roundTo(time, format.roundStep(this.#shown / width / 2)) : time);
    };
    this.element.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || !(event.target instanceof Element) || !event.target.closest('.track')) return;
      this.#scrubber.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.#scrubber.addEventListener('pointermove', (event) => {
      if (this.#scrubber.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  /** @param {Tween} tween */
  setTween(tween) {
    // A tween of no length still needs an axis.
    const shown = (this.#shown = tween.shown || 1);
    const step = format.roundStep(shown / mostTicks);
    this.element.style.setProperty('--tick', percent(step / shown));
    this.#scrubber.setAttribute('aria-valuemax', String(tween.shown));
    const ticks = Array.from({length: Math.ceil((0.97 * shown) / step)}, (_, index) =>
      this.#mark('tick', index * step, format.number(index * step)));
    setChildren(this.#marks, [...ticks, ...this.#labelsOf(tween)]);

    const {rows, total} = tween.steps;
    this.#curves = tween.curves.map((curve) =>
      new CurveLane(curve, tween.times, tween.targets.length > 1 ? tween.targets[curve.target].name : ''));
    setChildren(this.#stepLanes, [
      ...this.#steps.render(tween, shown),
      total === 0 && !tween.refusal && note('The top step is left out, so nothing plays.'),
      leftOutNote(total - rows.length, 'more step'),
      html('div', 'playhead'),
    ]);
    setChildren(this.#curveLanes, [
      ...this.#curves.map((curve) => curve.element),
      leftOutNote(tween.curves_left_out, 'more curve'),
      html('div', 'playhead'),
    ]);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.element.style.setProperty('--at', String(frame.time / this.#shown));
    this.#scrubber.setAttribute('aria-valuenow', format.time(frame.time));
    for (const curve of this.#curves) curve.show(frame);
  }

  /** @param {Tween} tween */
  #labelsOf(tween) {
    let before = -Infinity;
    return tween.events.filter((event) => event.type === 'emitted').map(({t, name}) => {
      const share = t / this.#shown;
      const hasRoom = share - before > labelRoom;
      if (hasRoom) before = share;
      const label = this.#mark(share > 1 - labelRoom ? 'flag late' : 'flag', t, hasRoom ? name : '');
      label.title = `${name} at ${format.seconds(t)}`;
      return label;
    });
  }

  /** @param {string} kind @param {number} time @param {string} text */
  #mark(kind, time, text) {
    const mark = html('span', kind, text);
    mark.style.left = percent(time / this.#shown);
    return mark;
  }
}
