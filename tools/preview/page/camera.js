// Which part of the world the stage shows. It takes in all that it has seen and never closes in again, so that a
// movement looks like one.

/** Around each point, in shapes. */
const clearance = 1.05;
const mostZoom = 130;
/** Where positions are in pixels, a shape one unit wide could not be seen. */
const leastShape = 26;
/** Of the way to where it should be, each frame. */
const glide = 0.2;
const furthest = 1e9;

export class Camera {
  #box = {left: 0, right: 0, bottom: 0, top: 0};
  #largest = 1;
  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;
  /** Pixels to a unit. */
  zoom = 0;

  /** The width in pixels of a shape whose scale is 1. */
  get shape() {
    return Math.max(this.zoom, leastShape);
  }

  /** @param {number[]} position @param {number} [scale] */
  include([x, y], scale = 1) {
    if (!(Math.abs(x) < furthest && Math.abs(y) < furthest)) return;
    const box = this.#box;
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.bottom, box.top] = [Math.min(box.bottom, y), Math.max(box.top, y)];
    this.#largest = Math.max(this.#largest, Math.min(scale * 0.7, 4));
  }

  /**
   * Moves towards what it should show, at once if it is new or resized. Returns whether it has further to go.
   * @param {number} width @param {number} height
   */
  follow(width, height) {
    const {left, right, bottom, top} = this.#box;
    const room = 2 * clearance * this.#largest;
    const fit = (/** @type {number} */ pixels, /** @type {number} */ units) =>
      Math.min(pixels / (units + room), Math.max(pixels - room * leastShape, pixels / 2) / units);
    const zoom = Math.min(fit(width, right - left), fit(height, top - bottom), mostZoom);
    const share = width === this.#width && height === this.#height ? glide : 1;
    this.#width = width;
    this.#height = height;
    this.zoom += (zoom - this.zoom) * share;
    this.#x += ((left + right) / 2 - this.#x) * share;
    this.#y += ((bottom + top) / 2 - this.#y) * share;
    const drift = Math.hypot((left + right) / 2 - this.#x, (bottom + top) / 2 - this.#y) * zoom;
    return Math.abs(zoom - this.zoom) > zoom / 500 || drift > 0.5;
  }

  /** In the world y is up. @param {number[]} position @returns {[number, number]} */
  toScreen([x, y]) {
    return [this.#width / 2 + (x - this.#x) * this.zoom, this.#height / 2 - (y - this.#y) * this.zoom];
  }
}
