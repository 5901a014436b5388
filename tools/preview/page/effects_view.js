// The effect table and its pools. Choosing another effect keeps the same world, so that rows can be tried together.
import {asCallError, call, failures} from './api.js';
import {html, setText} from './dom.js';
import * as format from './format.js';
import {LongList} from './long_list.js';
import {PoolRow, columnTitles} from './pool_row.js';
import {linkTo} from './route.js';
import {SessionView} from './session_view.js';
import {addSplitter} from './splitter.js';
import {frameLength} from './view.js';
import {button} from './widgets.js';

/** @import {Choice, EffectRow, SessionFrame} from './api.js' */

export class EffectsView extends SessionView {
  #chosenIndex = -1;
  /** Why the chosen effect is not in the table; empty if it is. */
  #missing = '';
  /** The chosen row, as it was when last found. @type {EffectRow | undefined} */
  #last;
  /** @type {WeakMap<HTMLElement, PoolRow>} */
  #poolRows = new WeakMap();
  /** The rows whose pools the step under way asked for. @type {HTMLElement[]} */
  #watched = [];
  #prewarming = html('span', 'playing');
  /** @type {LongList<EffectRow & {neighbours: EffectRow[]}>} */
  #list = new LongList({
    rowHeight: 46,
    fetch: async (offset, limit) => {
      const {total, items} = await call('effects', {offset, limit});
      return {total,
        items: items.map((row, at) => ({...row, neighbours: [items[at - 1], items[at + 1]].filter(Boolean)}))};
    },
    render: (row) => {
      const poolRow = new PoolRow(row, row.neighbours, (count) => this.command({spawn: row.id, count}));
      this.#poolRows.set(poolRow.element, poolRow);
      return poolRow.element;
    },
    changed: () => {
      this.#markChosen();
      this.askForFrame();
    },
  });

  /** @param {Choice} choice */
  constructor(choice) {
    super(choice, '');
    const spawn = () => !this.#missing && this.command({spawn: this.choice.name, count: 1});
    this.addKeys({s: spawn});
    this.controls.before(button('Spawn', spawn, {title: 'Spawn (S)'}),
      button('Stop all', () => this.command({stop: 'all'})));
    this.stage.overlay.append(this.#prewarming);
    const titles = columnTitles.map((title) => html('span', {role: 'columnheader'}, title));
    const aside = html('aside', {}, this.logPanel);
    const table = html('div', {class: 'table pools', role: 'table', 'aria-label': 'Effects'},
      html('div', {class: 'row head', role: 'row'}, ...titles), this.#list.element);
    addSplitter('aside-width', 'Width of the side panels', aside, 'left');
    addSplitter('pools-height', 'Height of the table', table, 'top');
    this.body.append(this.stage.element, aside, table);
  }

  /** @override @param {() => boolean} isLatest */
  async load(isLatest) {
    const reveal = this.#list.laterReveal();
    const [{index, row, missing}] = await Promise.all([this.#findChosen(), this.#list.refresh()]);
    if (!isLatest()) return;
    this.#missing = missing;
    this.#last = row ?? this.#last;
    this.setHeading(row?.description ?? '', row?.origin ?? null, row && row.id !== this.choice.name && row.id);
    const hasMoved = index !== this.#chosenIndex;
    this.#chosenIndex = index;
    this.#markChosen();
    // What is hidden cannot be scrolled.
    this.body.hidden = false;
    if (hasMoved && row) await reveal(index);
  }

  /**
   * If a save has renamed it, its id still finds it. If it is gone, the other pools go on without it.
   * @returns {Promise<{index: number, row?: EffectRow, missing: string}>}
   */
  async #findChosen() {
    const {name} = this.choice;
    try {
      return {...await call('effect', {name}), missing: ''};
    } catch (error) {
      const {status, message} = asCallError(error);
      if (status !== failures.notFound) throw error;
      const id = this.#last?.name === name ? this.#last.id : '';
      const renamed = id && await call('effect', {name: id}).catch((failure) => void asCallError(failure));
      if (!renamed) return {index: -1, missing: message};
      if (this.choice.name === name) location.replace(linkTo({kind: 'effect', name: renamed.row.name}));
      return {...renamed, missing: ''};
    }
  }

  /** @override */
  standingFault() {
    return this.#missing;
  }

  /** @override */
  stepForward() {
    this.stepWith({dt: frameLength});
  }

  /** @override */
  standingFields() {
    const rows = [...this.#list.rows.values()];
    this.#watched = rows.map((row) => row.element);
    return {pools: rows.map((row) => row.item.id)};
  }

  /** @override @param {SessionFrame} frame */
  show(frame) {
    // Nothing plays on the main target here. The others stand in for the roles of the rows' tweens.
    super.show({...frame, targets: frame.targets.slice(1)});
    frame.pools?.forEach((pool, index) => pool && this.#poolRows.get(this.#watched[index])?.show(pool));
    const {done, total} = frame.prewarm ?? {done: 0, total: 0};
    setText(this.#prewarming, done < total ? `prewarming ${format.count(done)} of ${format.count(total)}` : '');
    if (done < total) this.askForFrame();
  }

  #markChosen() {
    for (const [index, {element}] of this.#list.rows) {
      element.setAttribute('aria-current', String(index === this.#chosenIndex));
    }
  }
}
