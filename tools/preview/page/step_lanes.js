// A lane of the timeline for each step: its name, and a bar for each of its plays.
import {html, percent} from './dom.js';
import * as format from './format.js';
import {button, icon, swatch} from './widgets.js';

/** @import {Step, Tween} from './api.js' */

/** More plays than this are drawn as one bar. The server lists no more `plays` than this either. */
const mostBars = 60;
/** With more steps than this, those that play another tween or run on a role start folded. */
const mostUnfolded = 12;

/** @param {[number, number][]} plays @param {number} last @returns {[number, number][]} */
function knownPlaysOf(plays, last) {
  if (plays.length >= mostBars) return [plays[0], [plays[1][0], last]];
  return plays.map(([start, end]) => [Math.min(start, last), Math.min(end, last)]);
}

/** @param {Step} step @param {number} shown @returns {[number, number][]} the start and the end of each bar */
function playsOf({start, length, gap, end, plays: known}, shown) {
  if (start === null || start > shown) return [];
  const last = Math.min(end ?? shown, shown);
  if (known) return knownPlaysOf(known, last);
  const period = (length ?? Infinity) + gap;
  const plays = Math.ceil((last - start) / period - 1e-6);
  if (length === null || !(plays > 1)) return [[start, Math.min(start + (length ?? shown), last)]];
  if (plays > mostBars) return [[start, start + length], [start + period, last]];
  const starts = Array.from({length: plays}, (_, play) => start + play * period);
  return starts.map((time) => [time, Math.min(time + length, last)]);
}

/** @param {Step} step */
function timingOf({start, end}) {
  if (start === null) return 'never';
  if (end === start) return `at ${format.seconds(start)}`;
  return `${format.seconds(start)} to ${end === null ? 'forever' : format.seconds(end)}`;
}

/**
 * @param {Step} step @param {number} shown the time that the lane is wide
 * @param {string} role the target that it runs on, if that is worth saying @param {HTMLElement | false} fold
 */
function renderStep(step, shown, role, fold) {
  const caption = step.length === null ? '' : `${format.number(step.length)} s`;
  const bars = playsOf(step, shown).map(([start, end], play) => {
    const isInstant = step.length === 0;
    const text = play === 0 ? caption : step.yoyo && play % 2 === 1 ? 'back' : '';
    const bar = html('div', `${isInstant ? 'instant' : 'bar'}${play > 0 ? ' again' : ''}`, !isInstant && text);
    bar.style.left = percent(start / shown);
    if (!isInstant) bar.style.width = percent((end - start) / shown);
    return bar;
  });
  const options = [step.ease, step.options].filter(Boolean).join(', ');
  const title = [`${step.verb} ${step.subject}`, step.worked_out, options, timingOf(step),
    step.description].filter(Boolean).join('\n');
  const label =
    html('div', 'label', fold || html('span', 'fold'), html('span', 'verb', step.verb), ...step.colors.map(swatch),
    html('span', 'subject', step.subject, step.worked_out && html('span', 'worked-out', ` ${step.worked_out}`),
      options && html('span', 'options', ` ${options}`)),
    role && html('span', 'chip', role));
  label.style.setProperty('--depth', String(Math.min(step.depth, 10)));
  return html('div', {class: 'lane step', 'data-verb': step.verb, title}, label, html('div', 'track', ...bars));
}

/** A step that holds others can be folded, and stays so through a save. */
export class StepLanes {
  /**
   * Whether the user has folded or unfolded a step, by its way down from the top step, such as "0.2.1".
   * @type {Map<string, boolean>}
   */
  #chosen = new Map();

  /** @param {Tween} tween @param {number} shown */
  render({steps: {rows}, targets}, shown) {
    /** @type {number[]} */
    const way = [];
    /** The targets of the steps around the present one. @type {(number | null)[]} */
    const around = [0];
    /** @type {{path: string, element: HTMLElement, fold: HTMLElement | false, startsFolded: boolean}[]} */
    const lanes = [];
    const update = () => {
      let folded = '';
      for (const {path, element, fold, startsFolded} of lanes) {
        element.hidden = folded !== '' && path.startsWith(folded);
        if (!fold) continue;
        const isFolded = this.#chosen.get(path) ?? startsFolded;
        fold.setAttribute('aria-expanded', String(!isFolded));
        if (isFolded && !element.hidden) folded = `${path}.`;
      }
    };
    rows.forEach((step, index) => {
      way.splice(step.depth, Infinity, (way[step.depth] ?? -1) + 1);
      around.splice(step.depth + 1, Infinity, step.target);
      const path = way.join('.');
      /** @type {HTMLElement | false} */
      const fold = rows[index + 1]?.depth > step.depth && button(icon('forward'), () => {
        this.#chosen.set(path, fold && fold.getAttribute('aria-expanded') === 'true');
        update();
      }, {class: 'fold', 'aria-label': `Steps of ${step.verb} ${step.subject}`.trim()});
      const name = step.target === null ? 'left out' : targets[step.target].name;
      const role = step.target === around[step.depth] ? '' : name;
      const startsFolded = rows.length > mostUnfolded && index > 0 && (step.verb === 'play' || role !== '');
      lanes.push({path, fold, startsFolded, element: renderStep(step, shown, role, fold)});
    });
    update();
    return lanes.map((lane) => lane.element);
  }
}
