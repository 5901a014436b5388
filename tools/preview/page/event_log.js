// What has happened, a line each: the runtime's events, the rows that fired, and what the user did.
import {html, setText} from './dom.js';
import * as format from './format.js';
import {button, note} from './widgets.js';

/** @import {History, LogLine, LogNews} from './api.js' */

/** A word for each type of line. @type {Record<string, string>} */
const verbs = {
  tween_looped: 'loop', tween_completed: 'done', tween_stopped: 'stop', emitted: 'emit', state_entered: 'enter',
  state_exited: 'exit', machine_finished: 'finish', called: 'call', effect_spawned: 'spawn', effect_ended: 'end',
  effect_rejected: 'reject', untaken: 'no row', notice: 'note',
};

/** @param {LogLine} line */
function detailOf({row, name, reason, target, message, value, before, with: given = {}}) {
  const numbers = Object.entries(given).map(([number, amount]) => `${number} ${format.number(amount)}`);
  const change = value !== undefined &&
    `${before === undefined ? '' : `${format.value(before)} `}→ ${format.value(value)}`;
  const facts = [row !== undefined && name, !message && reason, target, change, ...numbers].filter(Boolean).join(', ');
  return [facts, message].filter(Boolean).join(': ');
}

/** @param {LogLine} line @param {() => void} [go] what a press on it does */
export function renderEvent(line, go) {
  const verb = line.row === undefined ? (verbs[line.type] ?? line.type) : `row ${line.row + 1}`;
  const words =
    html('span', 'words', html('span', 'name', line.move ?? line.name), ' ', html('span', 'detail', detailOf(line)));
  const content = go ? button(null, go) : html('div');
  content.append(html('span', 'time', format.number(line.t)), html('span', 'verb', verb), words);
  // A machine is told of the end of every tween and state, and most of those it has no use for.
  const isIdle = line.type === 'untaken' && line.name.startsWith('done.') && !line.message?.startsWith('row');
  return html('li', {class: isIdle ? 'event idle' : 'event', 'data-type': line.type,
    title: `${line.type} at ${format.seconds(line.t)}`}, content);
}

/** A copy of the log that the server keeps. It follows the newest line unless the user has scrolled back. */
export class EventLog {
  #dropped = note('');
  #list = html('ol');
  element = html('div', 'events scroll', this.#dropped, this.#list);
  /** What tells the server which lines it has. */
  known = {edition: 0, seen: 0};
  #goTo;
  /** The moment that is marked, if it is in the past. */
  #marked = Infinity;
  /** Where it last scrolled itself to. A pane that gets shorter is then no longer at its end, but has not moved. */
  #restingTop = 0;

  /** @param {(moment: number) => void} [goTo] what a press on a line does */
  constructor(goTo) {
    this.#goTo = goTo;
    new ResizeObserver(() => this.#isFollowing() && this.#scrollToEnd()).observe(this.element);
  }

  /** @param {LogNews} news @param {History} [history] */
  show({edition, lines, size, dropped}, history) {
    const isNew = edition !== this.known.edition;
    if (isNew || lines.length > 0) {
      const isFollowing = isNew || this.#isFollowing();
      if (isNew) this.#list.replaceChildren();
      this.#list.append(...lines.map((line) => this.#render(line)));
      while (this.#list.childElementCount > size) this.#list.firstElementChild?.remove();
      setText(this.#dropped, dropped > 0 ? `Left out: ${format.counted(dropped, 'earlier line')}.` : '');
      this.#restingTop = Infinity;
      if (isFollowing) this.#scrollToEnd();
      this.known = {edition, seen: lines.at(-1)?.id ?? 0};
    }
    const marked = history && history.at < history.last ? history.at : Infinity;
    if (marked !== this.#marked || (isNew && marked < Infinity)) this.#mark(marked);
  }

  /** For a new session, whose editions count from the start. */
  forget() {
    this.known = {edition: 0, seen: 0};
  }

  #isFollowing() {
    const {scrollTop, scrollHeight, clientHeight} = this.element;
    return scrollTop >= this.#restingTop || scrollHeight - scrollTop - clientHeight < 24;
  }

  #scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
    this.#restingTop = this.element.scrollTop;
  }

  /** @param {LogNews['lines'][number]} line */
  #render(line) {
    const goTo = this.#goTo;
    const element = renderEvent(line, goTo && (() => goTo(line.moment)));
    element.dataset.moment = String(line.moment);
    return element;
  }

  /** @param {number} moment */
  #mark(moment) {
    this.#marked = moment;
    const lines = /** @type {HTMLElement[]} */ ([...this.#list.children]);
    for (const line of lines) {
      line.classList.toggle('ahead', Number(line.dataset.moment) > moment);
      line.setAttribute('aria-current', String(Number(line.dataset.moment) === moment));
    }
    const shown = moment < Infinity ? lines.filter((line) => Number(line.dataset.moment) === moment) : lines.slice(-1);
    if (moment < Infinity) this.#restingTop = Infinity;
    const visible = shown.filter((line) => line.offsetParent);
    for (const line of [visible.at(-1), visible[0]]) line?.scrollIntoView({block: 'nearest'});
  }
}
