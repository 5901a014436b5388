// A running machine: its states, its table, its stage, its inputs and its history.
import {asCallError, call} from './api.js';
import {html, setText} from './dom.js';
import * as format from './format.js';
import {MachineInputs} from './machine_inputs.js';
import {SessionView} from './session_view.js';
import {addSplitter} from './splitter.js';
import {StateBoxes} from './state_boxes.js';
import {TransitionTable} from './transition_table.js';
import {button, iconButton, panel} from './widgets.js';

/** @import {Choice, SessionFrame} from './api.js' */

/** Hands the text to the browser as a file to save. @param {string} name @param {string} text */
function download(name, text) {
  html('a', {href: URL.createObjectURL(new Blob([text], {type: 'application/yaml'})), download: name}).click();
}

export class MachineView extends SessionView {
  #inputs = new MachineInputs(this);
  #boxes = new StateBoxes();
  #table = new TransitionTable(this.choice.name, () => this.askForFrame());
  #leaves = html('span', 'note');
  #playing = html('span', 'playing');
  #pastWords = html('span');
  #last = 0;
  #past = html('p', {class: 'past', hidden: 'hidden'}, this.#pastWords,
    button('To the present', () => this.stepWith({go_to: this.#last})));

  /** @param {Choice} choice */
  constructor(choice) {
    super(choice, choice.name);
    const stepBack = () => this.stepWith({travel: 'back'});
    this.addKeys({ArrowLeft: stepBack});
    this.controls.firstElementChild?.after(iconButton('back', 'Step back', '←', stepBack));
    this.controls.before(
      button('Roll again', () => this.restart(this.seed + 1), {title: 'Starts afresh, with other chance'}),
      button('Export test', () => this.#exportTest(), {title: 'Saves what you did as a script for kinecue test'}));
    const filter = () => rowsOnly.setAttribute('aria-pressed', String(this.logPanel.classList.toggle('rows-only')));
    const rowsOnly = button('Rows only', filter, {'aria-pressed': 'false'});
    this.logPanel.querySelector('h2')?.after(rowsOnly);
    this.logPanel.append(this.#past);
    this.stage.overlay.append(this.#playing);

    const states = panel('States', this.#boxes.element, this.#leaves);
    const aside = html('aside', {}, this.#inputs.sendPanel, this.#inputs.variablesPanel, this.logPanel);
    addSplitter('states-width', 'Width of the states', states, 'right');
    addSplitter('table-height', 'Height of the table', this.#table.element, 'top');
    addSplitter('log-height', 'Height of the log', this.logPanel, 'top');
    addSplitter('machine-aside', 'Width of the side panels', aside, 'left');
    this.body.append(states, this.stage.element, this.#table.element, aside);
  }

  /** @override @param {() => boolean} isLatest */
  async load(isLatest) {
    const chart = await call('machine', {name: this.choice.name});
    if (!isLatest()) return;
    this.setHeading(chart.root.description, chart.origin, this.seed > 0 && `seed ${this.seed}`);
    this.#boxes.setChart(chart);
    this.#inputs.setChart(chart);
    await this.#table.refresh(chart.origin);
  }

  /** @override */
  standingFields() {
    return {numbers: this.#inputs.numbers, ...this.#table.stretch};
  }

  /** @override */
  stepForward() {
    this.stepWith({travel: 'forward'});
  }

  /** @override @param {SessionFrame} frame */
  show(frame) {
    super.show(frame);
    const {machine, history} = frame;
    if (!machine || !history) return;
    this.#boxes.light(machine.leaves);
    this.#table.show(machine);
    this.#inputs.show(machine);
    setText(this.#leaves,
      machine.alive ? `${machine.finished ? 'finished in ' : ''}${machine.leaves.join(', ')}` : 'stopped');
    setText(this.#playing, machine.playing.join(', '));
    this.#last = history.last;
    this.#past.hidden = history.at === history.last;
    setText(this.#pastWords,
      `If you play or act from here, it drops ${format.counted(history.last - history.at, 'later moment')}.`);
  }

  async #exportTest() {
    await this.settle();
    try {
      const {text} = await call('script', {session: this.session});
      download(`${this.choice.name.replaceAll('/', '_')}_test.yaml`, text);
    } catch (error) {
      this.announce(`There is no test to save: ${asCallError(error).message}.`);
    }
  }
}
