// All that the game would tell a machine: events with their numbers, variables and host guards.
import {html, keepChildren, setChildren, setText} from './dom.js';
import * as format from './format.js';
import {recall, remember} from './memory.js';
import {NumberBox, makeRoom, numberInput} from './number_box.js';
import {button, field, leftOutNote, note, panel, toggle} from './widgets.js';

/** @import {Chart, MachineStatus} from './api.js' */
/** @import {SessionView} from './session_view.js' */

export class MachineInputs {
  #view;
  #key;
  /** The boxes for `event.NAME`. @type {Map<string, HTMLInputElement>} */
  #numbers = new Map();
  /** @type {Map<string, HTMLInputElement | NumberBox>} */
  #variables = new Map();
  /** @type {Map<string, HTMLInputElement>} */
  #guards = new Map();

  #eventButtons = html('div', 'buttons');
  #otherEvent = html('input', {type: 'text', placeholder: 'Another event, then Enter', 'aria-label': 'Another event',
    maxlength: 200, spellcheck: 'false'});
  #numberFields = html('div', 'pairs');
  #sends = note('');
  #variableFields = html('div', 'pairs');
  #guardFields = html('div');
  #leftOut = html('div');
  sendPanel = panel('Send', html('div', 'fields scroll', this.#eventButtons, this.#numberFields, this.#sends));
  variablesPanel =
    panel('Variables', html('div', 'fields scroll', this.#variableFields, this.#leftOut, this.#guardFields));

  /** @param {SessionView} view */
  constructor(view) {
    this.#view = view;
    this.#key = `numbers ${view.choice.name}`;
    this.sendPanel.querySelector('header')?.append(this.#otherEvent);
    this.#otherEvent.addEventListener('keydown', (event) => {
      const name = this.#otherEvent.value.trim().normalize();
      if (event.key === 'Enter' && name) this.#send(name);
    });
  }

  /** As the boxes have them now. An empty one is left out, and so reads as 0. */
  get numbers() {
    const typed = [...this.#numbers].map(([name, box]) => /** @type {const} */ ([name, format.readNumber(box.value)]));
    return Object.fromEntries(typed.filter(([, amount]) => !Number.isNaN(amount)));
  }

  /** @param {Chart} chart */
  setChart({events, events_left_out: leftOut, numbers, guards}) {
    const isOwn = (/** @type {string} */ name) => name.startsWith('done.');
    const names = [...events.filter((name) => !isOwn(name)), ...events.filter(isOwn)];
    keepChildren(this.#eventButtons, [names, leftOut], () => [
      ...names.map((name) => button(name, () => this.#send(name), {class: isOwn(name) ? 'own' : ''})),
      leftOutNote(leftOut, 'more event'),
    ]);
    keepChildren(this.#numberFields, numbers, () => {
      this.#numbers = new Map(numbers.map((name) => [name, this.#numberBox(name)]));
      return [...this.#numbers].map(([name, box]) => field(`event.${name}`, box));
    });
    keepChildren(this.#guardFields, guards, () => {
      this.#guards = new Map(guards.map((name) =>
        [name, toggle(name, false, (isTrue) => this.#view.command({guard: {[name]: isTrue}}))]));
      return [...this.#guards].map(([name, input]) => field(name, html('span', 'chip', 'host guard'), input));
    });
  }

  /** @param {MachineStatus} machine */
  show({variables, variables_left_out: leftOut, true_guards: trueGuards, sends}) {
    keepChildren(this.#variableFields, [variables.map(({name, value}) => [name, typeof value]), leftOut], () => {
      this.#variables = new Map(variables.map(({name, value}) => {
        const set = (/** @type {number | boolean} */ typed) => this.#view.command({set: {[name]: typed}});
        return [name, typeof value === 'boolean' ? toggle(name, value, set) : new NumberBox(name, set)];
      }));
      setChildren(this.#leftOut,
        [leftOutNote(leftOut, 'more variable'), variables.length === 0 && note('This machine has none.')]);
      return [...this.#variables].map(([name, input]) =>
        field(name, input instanceof NumberBox ? input.element : input));
    });
    setText(this.#sends, sends.map(({name, left}) => `${name} is sent in ${left.toFixed(3)} s`).join('\n'));
    // A frame that was on its way as the user changed one would change it back for a moment.
    if (this.#view.hasCommands) return;
    for (const {name, value} of variables) {
      const input = this.#variables.get(name);
      if (input instanceof NumberBox) input.show(Number(value));
      else if (input) input.checked = value === true;
    }
    for (const [name, input] of this.#guards) input.checked = trueGuards.includes(name);
  }

  /** @param {string} name */
  #numberBox(name) {
    const box = numberInput(`event.${name}`, {placeholder: '0'});
    const kept = () => recall(this.#key, /** @type {Record<string, string>} */ ({}));
    const check = () =>
      box.setAttribute('aria-invalid', String(box.value.trim() !== '' && Number.isNaN(format.readNumber(box.value))));
    box.value = Object.hasOwn(kept(), name) ? kept()[name] : '1';
    makeRoom(box);
    check();
    box.addEventListener('input', () => {
      remember(this.#key, {...kept(), [name]: box.value});
      check();
      this.#view.askForFrame();
    });
    box.addEventListener('keydown', (event) => event.key === 'Enter' && box.blur());
    return box;
  }

  /** @param {string} event */
  #send(event) {
    const [name, box] = [...this.#numbers].find(([, each]) => each.getAttribute('aria-invalid') === 'true') ?? [];
    this.#view.announce(box ? `'${event}' was not sent, because event.${name} is not a number.` : '');
    if (box) box.focus();
    else this.#view.command({send: event, with: this.numbers});
  }
}
