// The searchable list of the project's tweens, machines and effects.
import {call} from './api.js';
import {entriesOf, search} from './catalog.js';
import {html, setText} from './dom.js';
import * as format from './format.js';
import {LongList} from './long_list.js';
import {chosen, linkTo} from './route.js';
import {addSplitter} from './splitter.js';
import {button, icon, note, tellingName} from './widgets.js';

/** @import {Item, Kind} from './api.js' */
/** @import {Entry} from './catalog.js' */
/** @typedef {{entry: Entry, item: Item | null, neighbours: string[]}} Row */

/** @type {[Kind | '', string][]} */
const filters = [['', 'All'], ['tween', 'Tweens'], ['machine', 'Machines'], ['effect', 'Effects']];

/** @param {Item} item */
function summaryOf(item) {
  if (item.states !== undefined) return format.counted(item.states, 'state');
  if (item.loop) return 'endless';
  return typeof item.duration === 'number' ? `${item.is_worked_out ? '~' : ''}${format.number(item.duration)} s` : '';
}

/** @param {Row} row */
function renderItem({entry, item, neighbours}) {
  const title = [entry.name, item?.description].filter(Boolean).join('\n');
  return html('a', {class: 'item', href: linkTo(entry), title, tabindex: -1}, icon(entry.kind),
    html('span', 'name', tellingName(entry.name, neighbours)), html('span', 'summary', item && summaryOf(item)));
}

/** An effect may be chosen by its id. @param {Entry} entry @param {ReturnType<typeof chosen>} choice */
const isChosen = (entry, choice) => entry.kind === choice?.kind && [entry.name, entry.id].includes(choice.name);

export class Sidebar {
  /** @type {Entry[]} */
  #entries = [];
  /** Those that the search and the filter leave. @type {Entry[]} */
  #found = [];
  /** @type {Kind | ''} */
  #kind = '';
  /** Whether the keys have chosen an item since the search last changed. If not, Enter takes the best match. */
  #hasWalked = false;
  #query = html('input', {type: 'search', placeholder: 'Search', 'aria-label': 'Search', maxlength: 200,
    spellcheck: 'false'});
  #nothing = note('');
  #filters = filters.map(([kind, label]) => {
    const tally = html('span', 'tally', '0');
    const element = button(html('span', {}, label), () => this.#filter(kind), {'aria-pressed': String(!kind)});
    element.append(tally);
    return {kind, element, tally};
  });
  /** @type {LongList<Row>} */
  #list = new LongList({
    rowHeight: 28,
    fetch: (offset, limit) => this.#fetchRows(offset, limit),
    render: renderItem,
    changed: () => this.#markChosen(),
  });

  element = html('nav', {class: 'sidebar', 'aria-label': 'Project'},
    html('label', 'search', icon('search'), this.#query, html('kbd', {}, '/')),
    html('div', 'filters', ...this.#filters.map((filter) => filter.element)),
    this.#nothing, this.#list.element);

  constructor() {
    addSplitter('list-width', 'Width of the list', this.element, 'right');
    this.#query.addEventListener('input', () => this.#filter(this.#kind));
    this.#query.addEventListener('keydown', (event) => {
      if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
        event.preventDefault();
        this.move(event.key === 'ArrowDown' ? 1 : -1);
      } else if (event.key === 'Enter' || event.key === 'Escape') {
        this.#query.blur();
        if (event.key === 'Enter' && !this.#hasWalked) this.#choose(0);
      }
    });
  }

  async refresh() {
    this.#entries = entriesOf(await call('names'));
    await this.#search();
  }

  focusSearch() {
    this.#query.focus();
    this.#query.select();
  }

  /** Puts the first item in the address, at once and with no `hashchange`. */
  chooseFirst() {
    if (this.#found.length > 0) history.replaceState(null, '', linkTo(this.#found[0]));
  }

  /** Chooses the item this far from the chosen one, or else the first. @param {number} distance */
  move(distance) {
    const place = this.#placeOfChosen();
    this.#hasWalked = true;
    this.#choose(place < 0 ? 0 : Math.max(Math.min(place + distance, this.#found.length - 1), 0));
  }

  /** Marks the chosen item, and scrolls to it. */
  revealChosen() {
    this.#markChosen();
    const place = this.#placeOfChosen();
    if (place >= 0) this.#list.reveal(place);
  }

  /** @param {number} place */
  #choose(place) {
    if (place < this.#found.length) location.replace(linkTo(this.#found[place]));
  }

  #placeOfChosen() {
    const choice = chosen();
    return this.#found.findIndex((entry) => isChosen(entry, choice));
  }

  #markChosen() {
    const choice = chosen();
    for (const {item, element} of this.#list.rows.values()) {
      element.setAttribute('aria-current', String(isChosen(item.entry, choice)));
    }
  }

  /** @param {Kind | ''} kind */
  #filter(kind) {
    this.#kind = kind;
    this.#hasWalked = false;
    for (const filter of this.#filters) filter.element.setAttribute('aria-pressed', String(filter.kind === kind));
    this.#list.element.scrollTop = 0;
    this.#search();
  }

  #search() {
    const matches = search(this.#entries, this.#query.value);
    for (const {kind, tally} of this.#filters) {
      const ofKind = kind ? matches.filter((entry) => entry.kind === kind) : matches;
      setText(tally, format.count(ofKind.length));
      if (kind === this.#kind) this.#found = ofKind;
    }
    setText(this.#nothing, this.#found.length === 0 ? 'Nothing matches.' : '');
    return this.#list.refresh();
  }

  /** @param {number} offset @param {number} limit */
  async #fetchRows(offset, limit) {
    const found = this.#found;
    const entries = found.slice(offset, offset + limit);
    const items = entries.length > 0 ? await call('items', {indices: entries.map((entry) => entry.index)}) : [];
    const neighboursAt = (/** @type {number} */ at) => [-1, 1].map((way) => found[offset + at + way]?.name ?? '');
    return {total: found.length,
      items: entries.map((entry, at) => ({entry, item: items[at], neighbours: neighboursAt(at)}))};
  }
}
