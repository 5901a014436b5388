// A view of a world that runs in the server: it passes on the user's commands, and shows the stage and the log. The
// world waits while the user looks at something else.
import {asCallError, call, failures} from './api.js';
import {add} from './camera.js';
import {html, setText} from './dom.js';
import {EventLog} from './event_log.js';
import * as format from './format.js';
import {recall, remember} from './memory.js';
import {Stage} from './stage.js';
import {Transport} from './transport.js';
import {View} from './view.js';
import {button, iconButton, panel} from './widgets.js';

/** @import {Choice, SessionFrame} from './api.js' */
/**
 * @typedef {{dt?: number, send?: string, with?: Record<string, number>, set?: Record<string, number | boolean>,
 *   guard?: Record<string, boolean>, move?: Record<string, number[]>, go_to?: number, travel?: 'back' | 'forward',
 *   spawn?: string, count?: number, stop?: 'all', clear?: true}} Command
 */

export class SessionView extends View {
  #machine;
  #key;
  #kept;
  #wantsRestart = false;
  #wantsFrame = false;
  /** The part of a millisecond that has yet to be sent. */
  #spare = 0;
  /** One goes with each step. @type {Command[]} */
  #commands = [];
  /** The step that is under way, or the last. */
  #stepping = Promise.resolve();
  /** As JSON, what the stage was last reset for. */
  #setting = '';
  #transport = new Transport(() => this.#keep({isPlaying: this.#transport.isPlaying}));
  #clock = html('span', 'clock');

  /** @param {Choice} choice @param {string} machine the one to start, or empty */
  constructor(choice, machine) {
    super(choice);
    this.#machine = machine;
    this.#key = `session ${machine}`;
    this.#kept = recall(this.#key, {session: '', isPlaying: true, seed: 0});
    this.#transport.isPlaying = this.#kept.isPlaying;
    this.stage = new Stage(this.#key, (pose, way) => this.command({move: {[pose.name]: add(pose.position, way)
      .map((part) => Number(part.toPrecision(7)))}}));
    this.log = new EventLog(machine ? (moment) => this.stepWith({go_to: moment}) : undefined);
    this.logPanel = panel('Log', this.log.element, button('Clear', () => this.command({clear: true})));
    this.controls = html('div', 'transport', iconButton('restart', 'Restart', 'R', () => this.restart()),
      this.#transport.playButton, iconButton('forward', 'Step forward', '→', () => this.stepForward()),
      this.#transport.speedMenu);
    this.header.append(this.controls);
    this.stage.overlay.append(this.#clock);
    this.addKeys({...this.stage.keys, ...this.#transport.keys, ArrowRight: () => this.stepForward(),
      r: () => this.restart()});
  }

  /** What goes with every step. @returns {object} */
  standingFields() {
    return {};
  }

  stepForward() {}

  /** @param {SessionFrame} frame */
  show(frame) {
    const setting = JSON.stringify(frame.stage);
    if (setting !== this.#setting) this.stage.reset({setting: frame.stage, paths: [], isDeep: false});
    this.#setting = setting;
    this.stage.show(frame);
  }

  get session() {
    return this.#kept.session;
  }

  get seed() {
    return this.#kept.seed;
  }

  /** @param {number} [seed] */
  restart(seed = this.seed) {
    this.#keep({seed});
    this.#wantsRestart = true;
    this.#commands = [];
    this.announce('');
    this.refresh();
  }

  /**
   * Asks for a step with these fields, even while paused. A world that has halted takes none.
   * @param {Command} fields
   */
  command(fields) {
    if (this.isReady) this.#commands.push(fields);
  }

  /** Pauses first. @param {Command} fields */
  stepWith(fields) {
    this.#transport.isPlaying = false;
    this.command({dt: 0, ...fields});
  }

  askForFrame() {
    this.#wantsFrame = true;
  }

  get hasCommands() {
    return this.#commands.length > 0;
  }

  /** @override */
  async refresh() {
    await super.refresh();
    this.askForFrame();
  }

  /** @override @param {number} elapsed */
  async tick(elapsed) {
    if (!this.#transport.isPlaying && !this.hasCommands && !this.#wantsFrame) return;
    this.#wantsFrame = false;
    const stepping = this.#step(elapsed);
    this.#stepping = stepping.catch(() => {});
    await stepping;
  }

  /** Resolves once the server has had all that the user has asked for so far, or it has halted. */
  async settle() {
    do {
      await this.#stepping;
      await new Promise(requestAnimationFrame);
    } while (this.isReady && this.hasCommands);
    await this.#stepping;
  }

  /** @param {number} elapsed */
  async #step(elapsed) {
    /** @type {Command | undefined} */
    let command;
    try {
      if (this.#wantsRestart || !this.session) await this.#open();
      command = this.#commands.shift();
      const frame = await call('step', {session: this.session, dt: this.#wholeTime(elapsed), ...this.log.known,
        ...this.standingFields(), ...command});
      setText(this.#clock, `${format.time(frame.time)} s`);
      this.log.show(frame.log, frame.history);
      this.show(frame);
    } catch (error) {
      this.#fail(asCallError(error), command);
    }
  }

  /** @override */
  close() {
    super.close();
    this.stage.close();
    this.#sendTheRest().catch(asCallError);
  }

  /** Clicks that were still waiting for their turn as the user left. */
  async #sendTheRest() {
    await this.#stepping;
    while (this.hasCommands || this.#wantsRestart) await this.#step(0);
  }

  /**
   * Commands were meant for the world that the user saw, so none is kept for a later one.
   * @param {import('./api.js').CallError} error @param {Command} [command]
   */
  #fail(error, command) {
    const lost = command || this.hasCommands ? 'What you did last has not been carried out.' : '';
    this.#commands = [];
    if (error.status !== failures.sessionEnded) {
      if (lost) this.announce(lost);
      throw error;
    }
    const what = this.#machine ? 'this machine has' : 'the pools have';
    this.announce(`The server was started anew, or needed the room, so ${what} started afresh. ${lost}`.trim());
    this.#keep({session: ''});
    this.askForFrame();
  }

  /** Whole milliseconds keep the clock short. @param {number} elapsed */
  #wholeTime(elapsed) {
    const time = this.#spare + this.#transport.scale(elapsed);
    const whole = Math.floor(time * 1000) / 1000;
    this.#spare = Math.max(time - whole, 0);
    return whole;
  }

  /** @param {{session?: string, isPlaying?: boolean, seed?: number}} changes */
  #keep(changes) {
    remember(this.#key, Object.assign(this.#kept, changes));
  }

  async #open() {
    this.#wantsRestart = false;
    if (this.session) call('close', {session: this.session}).catch(asCallError);
    this.#keep({session: ''});
    this.#keep(await call('open', {machine: this.#machine, seed: this.seed}));
    this.log.forget();
    this.#setting = '';
  }
}
