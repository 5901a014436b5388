// A handle on the edge of a pane, to drag it larger or smaller. Sizes stay from one visit to the next.
import {html} from './dom.js';

const keyStep = 24;

/**
 * The size goes into the CSS variable of that name, and the style sheet limits it. A double click takes it away.
 * @param {string} name @param {string} label @param {HTMLElement} pane
 * @param {'left' | 'right' | 'top' | 'bottom'} edge
 * @param {() => Element} [measured] what has the size, if not the pane
 */
export function addSplitter(name, label, pane, edge, measured = () => pane) {
  const isUpright = edge === 'left' || edge === 'right';
  const sign = edge === 'right' || edge === 'bottom' ? 1 : -1;
  const handle = html('div', {class: `splitter ${edge}`, role: 'separator', tabindex: 0, 'aria-label': label,
    'aria-orientation': isUpright ? 'vertical' : 'horizontal'});
  const size = () => measured().getBoundingClientRect()[isUpright ? 'width' : 'height'];
  const apply = () => document.documentElement.style.setProperty(`--${name}`, localStorage.getItem(name));
  const resize = (/** @type {number} */ pixels) => {
    localStorage.setItem(name, `${Math.max(Math.round(pixels), 0)}px`);
    apply();
    handle.setAttribute('aria-valuenow', String(Math.round(size())));
  };
  const along = (/** @type {PointerEvent} */ event) => sign * (isUpright ? event.clientX : event.clientY);

  let offset = 0;
  handle.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    offset = size() - along(event);
  });
  handle.addEventListener('pointermove', (event) => {
    if (handle.hasPointerCapture(event.pointerId)) resize(offset + along(event));
  });
  handle.addEventListener('focus', () => handle.setAttribute('aria-valuenow', String(Math.round(size()))));
  handle.addEventListener('keydown', ({key}) => {
    const way = (isUpright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(key);
    if (way >= 0) resize(size() + sign * (2 * way - 1) * keyStep);
  });
  handle.addEventListener('dblclick', () => {
    localStorage.removeItem(name);
    apply();
  });
  apply();
  pane.append(handle);
}
