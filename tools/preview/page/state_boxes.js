// A machine's states as nested boxes, with the active ones lit.
import {html, setChildren} from './dom.js';
import {linkTo} from './route.js';
import {leftOutNote} from './widgets.js';

/** @import {Chart, State} from './api.js' */

export class StateBoxes {
  element = html('div', 'states scroll');
  /** @type {Map<string, {box: HTMLElement, parent: string}>} */
  #states = new Map();
  /** The active states, at any depth. @type {Set<string>} */
  #active = new Set();

  /** @param {Chart} chart */
  setChart({root, states_left_out: leftOut}) {
    const lit = [...this.#active];
    this.#states.clear();
    this.#active = new Set();
    setChildren(this.element, [this.#renderChildren(root, ''), leftOutNote(leftOut, 'more state')]);
    // A save must not put out the lights until the next frame.
    this.light(lit);
  }

  /** @param {string[]} leaves the active states that have no children */
  light(leaves) {
    const active = new Set();
    for (let name of leaves) {
      for (; name; name = this.#states.get(name)?.parent ?? '') active.add(name);
    }
    for (const name of [...this.#active, ...active]) {
      if (active.has(name) === this.#active.has(name)) continue;
      this.#states.get(name)?.box.setAttribute('aria-current', String(active.has(name)));
    }
    this.#active = active;
  }

  /** @param {State} state @param {string} name empty for the machine itself, which may share a state's name */
  #renderChildren(state, name) {
    return html('div', state.type === 'parallel' ? 'children regions' : 'children',
      ...state.states.map((child) => this.#render(child, name)));
  }

  /** @param {State} state @param {string} parent @returns {HTMLElement} */
  #render(state, parent) {
    const isLeaf = state.states.length === 0;
    const title = [state.description, state.enter && `enter: ${state.enter}`, state.exit && `exit: ${state.exit}`]
      .filter(Boolean).join('\n');
    const box = html('div', {class: `state ${state.type} ${isLeaf ? 'leaf' : 'compound'}`, role: 'group',
      'aria-label': state.name, 'aria-current': 'false', title: title || state.name},
    html('div', 'title', html('span', 'name', state.name.slice(state.name.lastIndexOf('/') + 1)),
      state.use && html('a', {class: 'type', href: linkTo({kind: 'machine', name: state.use})}, `uses ${state.use}`),
      state.type !== 'normal' && html('span', 'type', state.type.replace('_', ' '))),
    state.owned.length > 0 && html('div', 'owned', state.owned.join(', ')),
    !isLeaf && this.#renderChildren(state, state.name));
    this.#states.set(state.name, {box, parent});
    return box;
  }
}
