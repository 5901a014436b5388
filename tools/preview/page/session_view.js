// A view of a world that runs in the server: it passes on the user's commands, and shows the stage and the events.
import {asCallError, call} from './api.js';
import {html, setText} from './dom.js';
import {EventLog} from './event_log.js';
import {Stage} from './stage.js';
import {Transport} from './transport.js';
import {View, frameLength} from './view.js';
import {button, iconButton, panel} from './widgets.js';

/** @import {Choice, SessionFrame} from './api.js' */
/**
 * @typedef {{dt?: number, send?: string, with?: Record<string, number>, set?: Record<string, number | boolean>,
 *   spawn?: string, count?: number, stop?: 'all'}} Command
 */

const notFound = 404;

export class SessionView extends View {
  stage = new Stage();
  log = new EventLog();
  logPanel = panel('Log', this.log.element, button('Clear', () => this.log.clear()));
  /** The world's time in the last frame. */
  #time = 0;
  #machine;
  #session = '';
  #wantsRestart = false;
  /** One goes with each step. @type {Command[]} */
  #commands = [];
  #transport = new Transport();
  #clock = html('span', 'clock');

  /** @param {Choice} choice @param {string} machine the one to start, or empty */
  constructor(choice, machine) {
    super(choice);
    this.#machine = machine;
    const restart = () => {
      this.#wantsRestart = true;
      this.refresh();
    };
    const step = () => {
      this.#transport.isPlaying = false;
      this.command({dt: frameLength});
    };
    this.header.append(html('div', 'transport', iconButton('restart', 'Restart', 'R', restart),
      this.#transport.playButton, iconButton('forward', 'Frame forward', '→', step), this.#transport.speedMenu));
    this.stage.overlay.append(this.#clock);
    this.addKeys({...this.#transport.keys, ArrowRight: step, r: restart});
  }

  /** What goes with every step. @returns {object} */
  standingFields() {
    return {};
  }

  /** @param {SessionFrame} frame */
  show(frame) {
    this.stage.show(frame);
  }

  /** Asks for a step with these fields, even while paused. @param {Command} [fields] */
  command(fields = {}) {
    this.#commands.push(fields);
  }

  get hasCommands() {
    return this.#commands.length > 0;
  }

  /** @override */
  async refresh() {
    await super.refresh();
    this.command();
  }

  /** @override @param {number} elapsed */
  async tick(elapsed) {
    if (!this.#transport.isPlaying && this.#commands.length === 0) return;
    if (this.#wantsRestart || !this.#session) await this.#open();
    const command = this.#commands.shift();
    try {
      const frame = await call('step',
        {session: this.#session, dt: this.#transport.scale(elapsed), ...this.standingFields(), ...command});
      if (command?.send) this.log.add([{t: this.#time, type: 'send', name: command.send}]);
      this.#time = frame.time;
      setText(this.#clock, `${frame.time.toFixed(2)} s`);
      this.log.add(frame.events);
      this.show(frame);
    } catch (error) {
      if (asCallError(error).status !== notFound) throw error;
      // The server was started anew, or has dropped this session for newer ones. The command goes to the next.
      this.#session = '';
      this.#commands.unshift(command ?? {});
    }
  }

  /** @override */
  close() {
    super.close();
    this.stage.close();
    this.#endSession();
  }

  async #open() {
    this.#wantsRestart = false;
    this.#endSession();
    this.#session = (await call('open', {machine: this.#machine})).session;
    this.#time = 0;
    this.log.clear();
    this.stage.reset();
  }

  #endSession() {
    if (this.#session) call('close', {session: this.#session}).catch(asCallError);
    this.#session = '';
  }
}
