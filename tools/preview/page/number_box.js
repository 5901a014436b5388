// A box that shows a number as it changes, and takes another.
import {html} from './dom.js';
import * as format from './format.js';

const widestBox = 20;

/** A box grows to show all of its number, and does not shrink again as that changes. @param {HTMLInputElement} input */
export function makeRoom(input) {
  const letters = Math.max(Math.min(input.value.length, widestBox), Number(input.style.getPropertyValue('--letters')));
  input.style.setProperty('--letters', String(letters));
}

/** @param {string} label @param {import('./dom.js').Attributes} [attributes] */
export function numberInput(label, attributes = {}) {
  const input = html('input', {type: 'text', class: 'number-box', inputmode: 'decimal', spellcheck: 'false',
    autocomplete: 'off', 'aria-label': label, ...attributes});
  input.addEventListener('input', () => makeRoom(input));
  return input;
}

/** It differs from the number in use only while the user is typing in it. */
export class NumberBox {
  #text = '';
  #isTyping = false;
  #write;

  /**
   * @param {string} label @param {(value: number) => void} change
   * @param {{read?: (text: string) => number, write?: (value: number) => string}} [form] `read` gives NaN to refuse
   */
  constructor(label, change, {read = format.readNumber, write = format.exact} = {}) {
    const input = (this.element = numberInput(label));
    this.#write = write;
    input.addEventListener('input', () => {
      this.#isTyping = true;
      input.removeAttribute('aria-invalid');
    });
    input.addEventListener('blur', () => {
      const typed = this.#isTyping ? read(input.value) : NaN;
      this.#isTyping = false;
      input.removeAttribute('aria-invalid');
      if (Number.isNaN(typed)) return this.#refresh();
      this.show(typed);
      return change(typed);
    });
    input.addEventListener('keydown', ({key}) => {
      if (key === 'Escape') this.#isTyping = false;
      if (key === 'Enter' && this.#isTyping && Number.isNaN(read(input.value))) {
        input.setAttribute('aria-invalid', 'true');
      } else if (key === 'Enter' || key === 'Escape') {
        input.blur();
      }
    });
  }

  /** @param {number} value */
  show(value) {
    this.#text = this.#write(value);
    if (!this.#isTyping) this.#refresh();
  }

  #refresh() {
    const input = this.element;
    if (input.value === this.#text) return;
    // What the user types next must still take the place of it all.
    const isSelected = input === document.activeElement && input.selectionStart !== input.selectionEnd;
    input.value = this.#text;
    makeRoom(input);
    if (isSelected) input.select();
  }
}
