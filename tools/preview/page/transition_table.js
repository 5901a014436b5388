// A machine's table, with the row that fired last marked, and the active states lit.
import {call} from './api.js';
import {html} from './dom.js';
import {LongList} from './long_list.js';

/** @import {Transition} from './api.js' */

/** @param {string} kind @param {string} text */
const cell = (kind, text) => html('span', {class: kind, role: 'cell', title: text}, text);

/** @param {Transition} row @param {number} index */
function renderRow(row, index) {
  return html('div', {class: 'row', role: 'row', title: row.description},
    cell('index', String(index + 1)), cell('from', row.from.join(', ')),
    row.after ? cell('after', `after ${row.after}`) : cell('on', row.event),
    cell('guard', row.guard), cell('to', row.to), cell('actions', row.actions));
}

export class TransitionTable {
  #list;
  /** @type {number | null} */
  #fired = null;
  /** @type {Set<string>} */
  #active = new Set();

  /** @param {string} name the machine's */
  constructor(name) {
    /** @type {LongList<Transition>} */
    this.#list = new LongList({
      rowHeight: 26,
      fetch: (offset, limit) => call('rows', {name, offset, limit}),
      render: renderRow,
      changed: () => this.#mark(),
    });
    const titles = ['#', 'from', 'event', 'if', 'to', 'do'].map((title) => html('span', {role: 'columnheader'}, title));
    this.element = html('div', {class: 'table transitions', role: 'table', 'aria-label': 'Transitions'},
      html('div', {class: 'row head', role: 'row'}, ...titles), this.#list.element);
  }

  refresh() {
    return this.#list.refresh();
  }

  /** @param {number | null} fired @param {Set<string>} active */
  show(fired, active) {
    // Not from under the pointer of one who is reading.
    if (fired !== null && fired !== this.#fired && !this.element.matches(':hover')) this.#list.reveal(fired);
    this.#fired = fired;
    this.#active = active;
    this.#mark();
  }

  #mark() {
    for (const [index, {item, element}] of this.#list.rows) {
      element.classList.toggle('fired', index === this.#fired);
      element.classList.toggle('armed', item.from.some((state) => state === 'any' || this.#active.has(state)));
    }
  }
}
