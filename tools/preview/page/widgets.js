// The small parts that every view is made of.
import {html, svg} from './dom.js';
import * as format from './format.js';

/** @import {Child} from './dom.js' */

const icons = {
  play: 'M5 3v10l8-5z',
  pause: 'M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z',
  start: 'M4 3.5v9M12.5 3.5v9L6.5 8z',
  back: 'M10 4 6 8l4 4',
  forward: 'm6 4 4 4-4 4',
  loop: 'M2.5 8V7A2.5 2.5 0 0 1 5 4.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 13.5l-2-2 2-2',
  restart: 'M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.3 10.3l3.2 3.2',
  theme: 'M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5.3 5.3 0 0 0 7 7z',
  tween: 'M2 12.5c7.5 0 4.5-9 12-9',
  machine: 'M2 2.5h5v4H2zM9 9.5h5v4H9zM7 4.5h4.5v5M4.5 6.5v5H9',
  effect: 'M8 2l1.5 4.5L14 8l-4.5 1.5L8 14 6.5 9.5 2 8l4.5-1.5z',
};

/** @param {keyof typeof icons} name */
export function icon(name) {
  const path = svg('path', {d: icons[name]});
  return svg('svg', {class: `icon icon-${name}`, viewBox: '0 0 16 16', 'aria-hidden': 'true'}, path);
}

/** @param {Child} label @param {() => void} action @param {import('./dom.js').Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  const element = html('button', {type: 'button', ...attributes}, label);
  element.addEventListener('click', () => action());
  return element;
}

/** @param {keyof typeof icons} name @param {string} label @param {string} key @param {() => void} action */
export function iconButton(name, label, key, action) {
  return button(icon(name), action, {class: 'tool', 'aria-label': label, title: key ? `${label} (${key})` : label});
}

/** @param {string} title @param {Child} content @param {Child[]} extras shown beside the title */
export function panel(title, content, ...extras) {
  const header = html('header', {}, html('h2', {}, title), ...extras);
  return html('section', {class: 'panel', 'aria-label': title}, header, content);
}

/** @param {string} name @param {Child[]} inputs */
export function field(name, ...inputs) {
  return html('div', 'field', html('span', {class: 'name', title: name}, name), ...inputs);
}

/** @param {string} text */
export const note = (text) => html('p', 'note', text);

/** @param {number} amount @param {string} noun such as "more step" */
export const leftOutNote = (amount, noun) => amount > 0 && note(`And ${format.counted(amount, noun)}.`);

/** @param {number[]} levels */
export function swatch(levels) {
  const element = html('span', {class: 'swatch', role: 'img', 'aria-label': `Colour ${format.value(levels)}`});
  element.style.setProperty('--color', format.color(levels));
  return element;
}

/**
 * Where there is no room for it, it loses the part that it shares with the names beside it, and not its end.
 * @param {string} name @param {string[]} neighbours
 */
export function tellingName(name, neighbours) {
  const letters = [...name];
  const shared = Math.max(0, ...neighbours.map((other) => {
    const others = [...other];
    return letters.findIndex((letter, at) => letter !== others[at] || at === letters.length - 1);
  }));
  // From the start of the word in which they differ, if that is near.
  const [word] = /[^_/.-]{0,8}$/u.exec(letters.slice(0, shared).join('')) ?? [''];
  const fork = shared - [...word].length;
  if (fork < 4) return html('span', 'telling', html('span', 'end', name));
  return html('span', 'telling',
    html('span', 'start', letters.slice(0, fork).join('')), html('span', 'end', letters.slice(fork).join('')));
}

/** @param {string} label @param {boolean} value @param {(value: boolean) => void} change */
export function toggle(label, value, change) {
  const input = html('input', {type: 'checkbox', role: 'switch', 'aria-label': label});
  input.checked = value;
  input.addEventListener('change', () => change(input.checked));
  return input;
}
