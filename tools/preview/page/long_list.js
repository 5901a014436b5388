// A list of any length. Only the rows in sight are fetched and made.
import {asCallError} from './api.js';
import {html} from './dom.js';

const margin = 12;
const mostRows = 200;
/** Browsers lay out nothing much taller, so a longer list scrolls faster than its scrollbar. */
const tallest = 8e6;

/** @template Item */
export class LongList {
  total = 0;
  /** The rows that exist, by their index. @type {Map<number, {item: Item, element: HTMLElement}>} */
  rows = new Map();

  #options;
  #window = html('div', 'window');
  #extent = html('div', 'extent', this.#window);
  element = html('div', 'long-list', this.#extent);
  #first = 0;
  #isStale = true;
  /** Any other `scrollTop` is the user's doing. */
  #restingTop = 0;
  /** @type {Promise<void> | undefined} */
  #filling;

  /**
   * @param {object} options
   * @param {number} options.rowHeight in pixels
   * @param {(offset: number, limit: number) => Promise<{total: number, items: Item[]}>} options.fetch
   * @param {(item: Item, index: number) => HTMLElement} options.render
   * @param {() => void} [options.changed] called when `rows` has changed
   */
  constructor(options) {
    this.#options = options;
    this.element.style.setProperty('--row', `${options.rowHeight}px`);
    this.element.addEventListener('scroll', () => this.#fill());
    new ResizeObserver(() => this.#fill()).observe(this.element);
  }

  /** Fetches the rows in sight anew. */
  refresh() {
    this.#isStale = true;
    return this.#fill();
  }

  /** Scrolls no further than it must to show the row. @param {number} index */
  reveal(index) {
    const {rowHeight} = this.#options;
    const top = Math.max(Math.min(this.#top(), index * rowHeight), (index + 1) * rowHeight - this.element.clientHeight);
    this.element.scrollTop = top / this.#pace();
    this.#restingTop = this.element.scrollTop;
    return this.#fill();
  }

  /** For a row that the server has yet to find: a `reveal` that does nothing if the user has scrolled by then. */
  laterReveal() {
    this.#restingTop = this.element.scrollTop;
    return async (/** @type {number} */ index) => {
      if (this.element.scrollTop === this.#restingTop) await this.reveal(index);
    };
  }

  /** Pixels of rows for each pixel scrolled. */
  #pace() {
    const height = this.total * this.#options.rowHeight;
    return height > tallest ? (height - this.element.clientHeight) / (tallest - this.element.clientHeight) : 1;
  }

  #top() {
    return this.element.scrollTop * this.#pace();
  }

  /** The first row in sight, and how many can be. */
  #inSight() {
    const {rowHeight} = this.#options;
    const size = Math.min(Math.ceil(this.element.clientHeight / rowHeight) + 1, mostRows - 2 * margin);
    return {first: Math.floor(this.#top() / rowHeight), size};
  }

  #isFilled() {
    const {first, size} = this.#inSight();
    const last = Math.min(first + size, this.total) - 1;
    return !this.#isStale && (last < first || (this.rows.has(first) && this.rows.has(last)));
  }

  #place() {
    const shift = this.#first * this.#options.rowHeight - this.#top() + this.element.scrollTop;
    this.#window.style.top = `${shift}px`;
  }

  /** A row that stays is left where it is, or it would lose the focus. @param {HTMLElement[]} elements */
  #showRows(elements) {
    const staying = new Set(/** @type {Element[]} */ (elements));
    for (const element of [...this.#window.children]) {
      if (!staying.has(element)) element.remove();
    }
    elements.forEach((element, at) => {
      if (element.parentNode !== this.#window) this.#window.insertBefore(element, this.#window.children[at] ?? null);
    });
  }

  /** One fetch runs at a time, and is followed by another if the list has moved meanwhile. */
  #fill() {
    this.#place();
    this.#filling ??= this.#fetchUntilFilled();
    return this.#filling;
  }

  async #fetchUntilFilled() {
    try {
      do {
        await this.#fetchIfNeeded();
      } while (!this.#isFilled());
    } catch (error) {
      // The page says why elsewhere, and refreshes its lists once there is data again.
      asCallError(error);
    } finally {
      this.#filling = undefined;
    }
  }

  async #fetchIfNeeded() {
    if (this.#isFilled()) return;
    const kept = this.#isStale ? undefined : this.rows;
    this.#isStale = false;
    const {first, size} = this.#inSight();
    const offset = Math.max(first - margin, 0);
    const {total, items} = await this.#options.fetch(offset, size + 2 * margin);

    this.total = total;
    this.#first = offset;
    this.rows = new Map();
    for (const [index, item] of items.entries()) {
      const at = offset + index;
      this.rows.set(at, kept?.get(at) ?? {item, element: this.#options.render(item, at)});
    }
    this.#extent.style.height = `${Math.min(total * this.#options.rowHeight, tallest)}px`;
    this.#showRows([...this.rows.values()].map((row) => row.element));
    this.#place();
    this.#options.changed?.();
  }
}
