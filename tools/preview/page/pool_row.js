// A row of the effect table, with its spawn buttons and the meters of its pool.
import {html, percent, setText} from './dom.js';
import * as format from './format.js';
import {linkTo} from './route.js';
import {button, tellingName} from './widgets.js';

/** @import {EffectRow, Origin, Pool} from './api.js' */

export const columnTitles = ['effect', 'file', 'lasts', 'spawn', 'pool', 'group', 'so far'];
const counters = /** @type {const} */ (['peak', 'created', 'stolen', 'rejected']);

/** @param {string} kind @param {import('./dom.js').Child[]} children */
const cell = (kind, ...children) => html('div', {class: kind, role: 'cell'}, ...children);

/** @param {string} kind @param {string} text */
const line = (kind, text) => html('span', {class: kind, title: text}, text);

/** @param {Origin} origin */
function renderOrigin(origin) {
  if (!origin) return [];
  const patches = origin.patches.map((patch) => format.line(patch));
  return [html('span', {class: 'origin', title: format.line(origin.written)}, format.line(origin.written, true)),
    patches.length > 0 && html('span', {class: 'patched', title: `Patched in ${patches.join(', ')}`}, 'patched')];
}

export class PoolRow {
  #row;
  #shown = '';
  #parts = {live: html('i', 'live'), lingering: html('i', 'lingering'), free: html('i', 'free')};
  #prewarmMark = html('b', {title: 'repeat_count'});
  #meter;
  #tally = html('span', 'tally');
  #groupPart = html('i', 'live');
  #groupTally = html('span', 'tally');
  #counters = counters.map((counter) => html('span', `number ${counter}`));

  /** @param {EffectRow} row @param {EffectRow[]} neighbours @param {(count: number) => void} spawn */
  constructor(row, neighbours, spawn) {
    this.#row = row;
    this.#meter = html('div', {class: 'meter', role: 'meter', 'aria-label': `Pool of ${row.name}`},
      ...Object.values(this.#parts), row.repeat_count > 0 && this.#prewarmMark);
    const cap = row.max_count ? `max ${format.count(row.max_count)}` : 'no max';
    const caps = `prewarm ${format.count(row.repeat_count)}, ${cap}`;
    const lasts = row.loop ? 'endless' : typeof row.duration === 'number' ? format.seconds(row.duration) : 'auto';
    this.element = html('div', {class: 'row', role: 'row', 'aria-label': row.name, title: row.description},
      cell('', html('a', {class: 'name', href: linkTo({kind: 'effect', name: row.name}), title: row.name},
        tellingName(row.name, neighbours.map((other) => other.name))),
      html('div', 'under legend', row.id !== row.name && html('span', 'id', row.id), ...renderOrigin(row.origin))),
      cell('',
        html('span', {title: row.file_path}, tellingName(row.file_path, neighbours.map((other) => other.file_path))),
        row.tween && html('a', {class: 'under', href: linkTo({kind: 'tween', name: row.tween})}, `plays ${row.tween}`)),
      cell('', lasts),
      cell('buttons', ...[1, 10].map((count) =>
        button(`+${count}`, () => spawn(count), {'aria-label': `Spawn ${count} ${row.name}`}))),
      cell('', this.#meter, html('div', 'under legend', this.#tally, line('', caps))),
      cell('', row.group && html('div', 'meter', this.#groupPart),
        row.group && html('div', 'under legend', line('', row.group), this.#groupTally)),
      cell('counters', ...this.#counters));
  }

  /** @param {Pool} pool */
  show(pool) {
    if (this.#shown === JSON.stringify(pool)) return;
    this.#shown = JSON.stringify(pool);
    const {repeat_count: prewarmed, max_count: cap, group_max_count: groupCap} = this.#row;
    const size = pool.live + pool.lingering + pool.free;
    // A pool without a cap is drawn with room to grow.
    const width = cap || Math.max(size, 1.5 * prewarmed, 1);
    for (const part of /** @type {const} */ (['live', 'lingering', 'free'])) {
      this.#parts[part].style.width = percent(pool[part] / width);
    }
    this.#prewarmMark.style.left = percent(prewarmed / width);
    this.#meter.dataset.load = cap && pool.live >= cap ? 'full' : pool.live > prewarmed ? 'grown' : 'fine';
    this.#meter.setAttribute('aria-valuenow', String(pool.live));
    this.#meter.setAttribute('aria-valuemax', String(width));
    setText(this.#tally,
      `${format.count(pool.live)} live, ${format.count(pool.lingering)} lingering, ${format.count(pool.free)} free`);

    if (groupCap) {
      this.#groupPart.style.width = percent(pool.live_in_group / groupCap);
      this.#groupPart.classList.toggle('full', pool.live_in_group >= groupCap);
      setText(this.#groupTally, `${format.count(pool.live_in_group)}/${format.count(groupCap)}`);
    }
    counters.forEach((counter, at) => {
      setText(this.#counters[at], `${counter} ${format.count(pool[counter])}`);
      this.#counters[at].classList.toggle('over', pool[counter] > (at < 2 ? prewarmed : 0));
    });
  }
}
