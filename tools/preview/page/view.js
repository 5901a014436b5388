// What the three views have in common: a heading, lines for what went wrong or changed, and a frame loop.
import {asCallError, failures} from './api.js';
import {html, setChildren} from './dom.js';
import * as format from './format.js';
import {button, icon} from './widgets.js';

/** @import {Choice, Origin} from './api.js' */
/** @import {Child} from './dom.js' */

/** A frame step, in seconds. */
export const frameLength = 1 / 60;
/** The most time that one frame covers, so that a tab which was hidden goes on from where it was. */
const longestFrame = 0.25;

export class View {
  /** What each key does, by `KeyboardEvent.key`. @type {Record<string, (event: KeyboardEvent) => void>} */
  keys = {};
  #heading = html('div', 'heading');
  #fault = html('p', {class: 'fault', role: 'alert'});
  #notice = html('p', {class: 'notice', role: 'status', 'aria-label': 'Notice'});
  header = html('header', {}, this.#heading);
  body = html('div', {hidden: 'hidden'});
  element = html('div', 'view', this.header, this.#fault, this.#notice, this.body);
  /** It has stopped because the server did not answer. */
  isCutOff = false;
  #isClosed = false;
  #isReady = false;
  #loads = 0;

  /** @param {Choice} choice */
  constructor(choice) {
    this.choice = choice;
    this.body.className = `${choice.kind}-view`;
    this.setHeading('', null);
    this.#run();
  }

  /**
   * Fetches what it shows; again after each save.
   * @param {() => boolean} _isLatest false once a later load has begun
   */
  async load(_isLatest) {}

  /** Fetches and shows the next frame. @param {number} _elapsed seconds since the last */
  async tick(_elapsed) {}

  /** What is wrong with what it has loaded, though it can be shown; empty for nothing. */
  standingFault() {
    return '';
  }

  /** Whether it is asking for frames. */
  get isReady() {
    return this.#isReady;
  }

  /** If the server refuses, only its message is shown. If it does not answer, the view stays as it was, and still. */
  async refresh() {
    this.isCutOff = false;
    const load = ++this.#loads;
    const isLatest = () => load === this.#loads && !this.#isClosed;
    try {
      await this.load(isLatest);
      if (!isLatest()) return;
      this.#isReady = true;
      this.body.hidden = false;
      this.showFault(this.standingFault());
    } catch (error) {
      if (!isLatest()) return;
      this.#halt(error);
      if (this.isCutOff) return;
      this.body.hidden = true;
      this.setHeading('', null);
    }
  }

  close() {
    this.#isClosed = true;
  }

  /** @param {View['keys']} keys */
  addKeys(keys) {
    Object.assign(this.keys, keys);
  }

  /** @param {string} description @param {Origin} origin @param {Child[]} facts */
  setHeading(description, origin, ...facts) {
    const places = origin ? [format.line(origin.written), ...origin.patches.map((at) => format.line(at))] : [];
    const written = places.join(', patched in ');
    setChildren(this.#heading, [
      html('div', {}, icon(this.choice.kind), html('h1', {title: this.choice.name}, this.choice.name),
        ...facts.map((fact) => fact && html('span', 'chip', fact)),
        html('p', {class: 'description', title: description}, description)),
      written && html('p', {class: 'origin', title: written}, written),
    ]);
  }

  /** Tells of something that the user did not ask for, until they hide it. @param {string} message empty for none */
  announce(message) {
    setChildren(this.#notice, message ? [html('span', {}, message), button('Hide', () => this.announce(''))] : []);
  }

  /** @param {string} message as the server words it; empty for none */
  showFault(message) {
    this.#fault.textContent = message && `${message[0].toUpperCase()}${message.slice(1)}.`;
  }

  /** @param {unknown} error */
  #halt(error) {
    const {status, message} = asCallError(error);
    this.#isReady = false;
    this.isCutOff = status === failures.unreachable;
    this.showFault(message);
  }

  /** A frame is asked for only once the last has come, so a slow server lowers the rate and builds up no queue. */
  async #run() {
    let before = await new Promise(requestAnimationFrame);
    while (!this.#isClosed) {
      const loads = this.#loads;
      const now = await new Promise(requestAnimationFrame);
      try {
        if (this.#isReady && !this.#isClosed) await this.tick(Math.min((now - before) / 1000, longestFrame));
      } catch (error) {
        if (loads === this.#loads) this.#halt(error);
      }
      before = now;
    }
  }
}
