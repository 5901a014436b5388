// A running machine: its states, its table, its stage, and all that the game would tell it.
import {call} from './api.js';
import {html, keepChildren, setText} from './dom.js';
import * as format from './format.js';
import {SessionView} from './session_view.js';
import {StateBoxes} from './state_boxes.js';
import {TransitionTable} from './transition_table.js';
import {button, field, note, numberInput, panel, toggle} from './widgets.js';

/** @import {Chart, Choice, MachineStatus, SessionFrame} from './api.js' */

export class MachineView extends SessionView {
  /** What is sent with each event, for `event.NAME`. @type {Map<string, number>} */
  #numbers = new Map();
  /** The host guards that are true. @type {Set<string>} */
  #guards = new Set();
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();

  #boxes = new StateBoxes();
  #table;
  #leaves = html('span', 'note');
  #playing = html('span', 'playing');
  #eventButtons = html('div', 'buttons');
  #otherEvent = html('input', {type: 'text', placeholder: 'Another event, then Enter', 'aria-label': 'Another event',
    maxlength: 200, spellcheck: 'false'});
  #numberFields = html('div');
  #variables = html('div');
  #guardFields = html('div');

  /** @param {Choice} choice */
  constructor(choice) {
    super(choice, choice.name);
    this.#table = new TransitionTable(choice.name);
    this.stage.overlay.append(this.#playing);
    this.#otherEvent.addEventListener('keydown', (event) => {
      const name = this.#otherEvent.value.trim();
      if (event.key === 'Enter' && name) this.#send(name);
    });
    this.body.append(panel('States', this.#boxes.element, this.#leaves), this.stage.element, this.#table.element,
      html('aside', {},
        panel('Send', html('div', 'fields scroll', this.#eventButtons, this.#otherEvent, this.#numberFields)),
        panel('Variables', html('div', 'fields scroll', this.#variables, this.#guardFields)), this.logPanel));
  }

  /** @override @param {() => boolean} isLatest */
  async load(isLatest) {
    const chart = await call('machine', {name: this.choice.name});
    if (!isLatest()) return;
    this.setHeading(chart.root.description);
    this.#boxes.setChart(chart);
    this.#showEvents(chart);
    this.#guards = new Set(chart.guards.filter((name) => this.#guards.has(name)));
    keepChildren(this.#guardFields, chart.guards, () => chart.guards.map((name) =>
      field(name, html('span', 'chip', 'host guard'), toggle(name, this.#guards.has(name), (isTrue) => {
        if (isTrue) this.#guards.add(name);
        else this.#guards.delete(name);
        this.command();
      }))));
    await this.#table.refresh();
  }

  /** @override */
  standingFields() {
    return {guards: [...this.#guards]};
  }

  /** @override @param {SessionFrame} frame */
  show(frame) {
    super.show(frame);
    const machine = frame.machine;
    if (!machine) return;
    this.#boxes.light(machine.leaves);
    this.#table.show(machine.last_row, this.#boxes.active);
    this.#showVariables(machine);
    setText(this.#leaves, `${machine.finished ? 'finished in ' : ''}${machine.leaves.join(', ')}`);
    setText(this.#playing, machine.playing.join(', '));
  }

  /** @param {string} name */
  #send(name) {
    this.command({send: name, with: Object.fromEntries(this.#numbers)});
  }

  /** @param {Chart} chart */
  #showEvents({events, numbers}) {
    this.#numbers = new Map(numbers.map((name) => [name, this.#numbers.get(name) ?? 1]));
    const isOwn = (/** @type {string} */ name) => name.startsWith('done.');
    const names = [...events.filter((name) => !isOwn(name)), ...events.filter(isOwn)];
    keepChildren(this.#eventButtons, names, () => names.map((name) =>
      button(name, () => this.#send(name), {class: isOwn(name) ? 'own' : '', title: name})));
    keepChildren(this.#numberFields, numbers, () => [...this.#numbers].map(([name, value]) =>
      field(`event.${name}`, numberInput(`event.${name}`, value, (typed) => this.#numbers.set(name, typed)))));
  }

  /** @param {MachineStatus} machine */
  #showVariables({variables}) {
    keepChildren(this.#variables, variables.map(({name, value}) => [name, typeof value]), () => {
      this.#inputs = new Map(variables.map(({name, value}) => {
        const set = (/** @type {number | boolean} */ typed) => this.command({set: {[name]: typed}});
        return [name, typeof value === 'boolean' ? toggle(name, value, set) : numberInput(name, value, set)];
      }));
      const fields = [...this.#inputs].map(([name, input]) => field(name, input));
      return fields.length > 0 ? fields : [note('This machine has none.')];
    });
    // A frame that was on its way as the user changed one would change it back for a moment.
    if (this.hasCommands) return;
    for (const {name, value} of variables) {
      const input = /** @type {HTMLInputElement} */ (this.#inputs.get(name));
      if (typeof value === 'boolean') {
        input.checked = value;
      } else if (input !== document.activeElement && input.value !== format.number(value)) {
        input.value = format.number(value);
        input.removeAttribute('aria-invalid');
      }
    }
  }
}
