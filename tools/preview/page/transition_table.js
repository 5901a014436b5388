// A machine's table: which rows have just fired, which may, and what holds each of the others back. A row is as tall
// as its text needs, so a long table comes a page at a time.
import {asCallError, call} from './api.js';
import {html, keepChildren, setChildren, setText} from './dom.js';
import * as format from './format.js';
import {iconButton} from './widgets.js';

/** @import {MachineStatus, Origin, RowStatus, Transition} from './api.js' */

const pageSize = 200;
const titles = ['#', 'from', 'event', 'if', 'now', 'to'];
/** Longer actions get a line of their own, so that they do not squeeze the other columns. */
const longestBeside = 24;
const longestUnbroken = 16;

/** @param {RowStatus} status @returns {[string, string][]} each with its class */
function factsOf({holds, cooldown_left: cooling, time_left: left}) {
  /** @type {([string, string] | false)[]} */
  const facts = [
    holds !== undefined && [String(holds), String(holds)],
    left !== undefined && (left === 'spent' ? ['false', 'spent'] : ['timer', `in ${left.toFixed(3)} s`]),
    cooling !== undefined && (cooling > 0 ? ['false', `cools ${cooling.toFixed(3)} s`] : ['true', 'ready']),
  ];
  return facts.filter((fact) => fact !== false);
}

/** A long name may break after a dot or a slash. @param {string} kind @param {string} text */
const cell = (kind, text) =>
  html('td', kind, ...text.split(/(?<=\D[./])/).flatMap((part, at) => [at > 0 && html('wbr'), part]));

class Row {
  #turn = html('b', 'turn');
  #now = html('td', 'now');

  /** @param {Transition} row @param {number} index @param {Origin} own the machine's */
  constructor({from, event, guard, cooldown, to, actions, description, origin}, index, own) {
    const written = origin ? format.line(origin) : '';
    // A patch in the machine's own file may have brought any of them.
    const isElsewhere = origin && own &&
      (origin.file !== own.written.file || own.patches.some((patch) => patch.file === origin.file));
    const condition = [guard, cooldown].filter(Boolean).join(', ');
    const isBeside = actions.length <= longestBeside;
    this.element = html('tbody', {'aria-label': `Row ${index + 1}`, title: description},
      html('tr', {}, html('td', {title: written}, html('span', 'index', String(index + 1)), this.#turn),
        cell('from', from), cell('on', event),
        condition.length > longestUnbroken ? cell('guard', condition) : html('td', 'guard unbroken', condition),
        this.#now, cell('to', to),
        html('td', {}, isElsewhere && html('span', {class: 'origin', title: written}, format.line(origin, true)),
          isBeside && html('span', 'actions', actions))),
      !isBeside && html('tr', {}, html('td'), html('td', {class: 'actions', colspan: titles.length}, actions)));
  }

  /** @param {RowStatus | undefined} status @param {number} turn among the rows that fired, from 1; 0 if it did not */
  show(status, turn) {
    const facts = status ? factsOf(status) : [];
    this.element.classList.toggle('fired', turn > 0);
    this.element.classList.toggle('armed', status?.is_active === true);
    setText(this.#turn, turn > 0 ? String(turn) : '');
    keepChildren(this.#now, facts, () => facts.map(([kind, text]) => html('i', kind, text)));
  }
}

export class TransitionTable {
  #name;
  #turned;
  /** @type {Origin} */
  #origin = null;
  /** The first row of the page that is wanted, and of the one that is shown. */
  #wanted = 0;
  #offset = 0;
  /** @type {Row[]} */
  #rows = [];
  /** @type {Pick<MachineStatus, 'fired' | 'rows'>} */
  #status = {fired: [], rows: {}};
  #fetches = 0;
  #firedWords = html('span', 'fired-rows');
  #head = html('thead', {},
    html('tr', {}, ...titles.map((title) => html('th', {}, title)), html('th', {}, 'do', this.#firedWords)));
  #table = html('table', {'aria-label': 'Transitions'}, this.#head);
  #pageWords = html('span');
  #pager = html('div', {class: 'pager', hidden: 'hidden'},
    iconButton('back', 'Earlier rows', '', () => this.#turnTo(this.#wanted - pageSize)), this.#pageWords,
    iconButton('forward', 'Later rows', '', () => this.#turnTo(this.#wanted + pageSize)));
  element = html('div', 'table transitions', html('div', 'scroll', this.#table), this.#pager);

  /** @param {string} name the machine's @param {() => void} turned called when other rows have come */
  constructor(name, turned) {
    this.#name = name;
    this.#turned = turned;
  }

  /** The rows that it wants to know about. */
  get stretch() {
    return {offset: this.#offset, limit: pageSize};
  }

  /** @param {Origin} origin the machine's */
  refresh(origin) {
    this.#origin = origin;
    return this.#fetch();
  }

  /** @param {MachineStatus} status */
  show(status) {
    // Not from under the pointer of one who is reading.
    const mustReveal = String(status.fired) !== String(this.#status.fired) && !this.element.matches(':hover');
    this.#status = status;
    this.#mark();
    if (mustReveal && status.fired.length > 0) this.#reveal(status.fired);
  }

  /** Where they do not all fit, the last to fire is in sight. @param {number[]} fired */
  async #reveal(fired) {
    const page = pageSize * Math.floor(fired[fired.length - 1] / pageSize);
    if (page !== this.#wanted) await this.#turnTo(page);
    for (const index of fired) this.#rows[index - this.#offset]?.element.scrollIntoView({block: 'nearest'});
  }

  /** A failure is shown by the view, whose next frame fails too. @param {number} offset */
  #turnTo(offset) {
    this.#wanted = Math.max(offset, 0);
    return this.#fetch().catch(asCallError);
  }

  /** @returns {Promise<void>} */
  async #fetch() {
    const [fetch, offset] = [++this.#fetches, this.#wanted];
    const {total, items} = await call('rows', {name: this.#name, offset, limit: pageSize});
    if (fetch !== this.#fetches) return;
    if (items.length === 0 && offset > 0) {
      await this.#turnTo(pageSize * Math.floor((total - 1) / pageSize));
      return;
    }
    this.#offset = offset;
    this.#rows = items.map((item, at) => new Row(item, offset + at, this.#origin));
    setChildren(this.#table, [this.#head, ...this.#rows.map((row) => row.element)]);
    this.#pager.hidden = total <= pageSize;
    setText(this.#pageWords,
      `Rows ${format.count(offset + 1)} to ${format.count(offset + items.length)} of ${format.count(total)}`);
    this.#mark();
    this.#turned();
  }

  #mark() {
    const {fired, rows} = this.#status;
    setText(this.#firedWords, fired.length > 0 ? `fired ${fired.map((row) => row + 1).join(', ')}` : '');
    this.#rows.forEach((row, at) => row.show(rows[this.#offset + at], fired.indexOf(this.#offset + at) + 1));
  }
}
