// The play button and the speed, with their keys.
import {html} from './dom.js';
import {icon, iconButton} from './widgets.js';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4];

export class Transport {
  #isPlaying = true;
  playButton = iconButton('pause', 'Pause', 'Space', () => this.#toggle());
  speedMenu = html('select', {'aria-label': 'Speed', title: 'Speed ([ and ])'},
    ...speeds.map((speed) => html('option', {value: speed}, `${speed}×`)));
  keys = {
    ' ': () => this.#toggle(),
    '[': () => this.#shiftSpeed(-1),
    ']': () => this.#shiftSpeed(1),
  };
  #changed;

  /** @param {() => void} changed called when it starts or stops playing */
  constructor(changed) {
    this.#changed = changed;
    this.playButton.classList.add('primary');
    this.speedMenu.value = '1';
  }

  get isPlaying() {
    return this.#isPlaying;
  }

  set isPlaying(isPlaying) {
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    const label = isPlaying ? 'Pause' : 'Play';
    this.playButton.replaceChildren(icon(isPlaying ? 'pause' : 'play'));
    this.playButton.setAttribute('aria-label', label);
    this.playButton.title = `${label} (Space)`;
    this.#changed();
  }

  /** How much of the world's time passes in this much of the user's. @param {number} elapsed */
  scale(elapsed) {
    return this.#isPlaying ? elapsed * Number(this.speedMenu.value) : 0;
  }

  #toggle() {
    this.isPlaying = !this.isPlaying;
  }

  /** @param {number} distance */
  #shiftSpeed(distance) {
    this.speedMenu.selectedIndex = Math.max(Math.min(this.speedMenu.selectedIndex + distance, speeds.length - 1), 0);
  }
}
