// Which part of the world the stage shows, and from where. Until the user moves it, it takes in all that it has seen
// and never closes in again, so that a movement looks like one.

/** @import {Setting, ViewName} from './api.js' */

const degree = Math.PI / 180;
/** The turn about y, and the look downwards. @type {Record<ViewName, number[]>} */
const angles = {front: [0, 0], top: [0, 90 * degree], side: [90 * degree, 0], orbit: [32 * degree, 24 * degree]};
/** In pixels: what is kept free at the edges, and the largest that a shape of one unit is fitted to. */
const margin = {x: 24, y: 34};
const largestShape = 110;
/** In radii of all that is shown. */
const eyeDistance = 3.2;
/** Of the way to where it should be, each frame. */
const glide = 0.2;
const furthest = 1e12;
const zoomRange = 1e4;

/** @param {number[]} one @param {number[]} other @param {number} [times] */
export const add = (one, other, times = 1) => one.map((part, axis) => part + times * other[axis]);

/** A box that grows. */
export class Bounds {
  least = [0, 0, 0];
  most = [0, 0, 0];

  /** @param {number[]} position @param {number[]} [reach] how far it goes to either side, along each axis */
  include(position, reach = [0, 0, 0]) {
    if (![...position, ...reach].every((part) => Math.abs(part) < furthest)) return;
    this.least = this.least.map((part, axis) => Math.min(part, position[axis] - reach[axis]));
    this.most = this.most.map((part, axis) => Math.max(part, position[axis] + reach[axis]));
  }

  get centre() {
    return add(this.least, add(this.most, this.least, -1), 0.5);
  }

  get corners() {
    return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      this.least.map((part, axis) => (bits >> axis & 1 ? this.most[axis] : part)));
  }
}

export class Camera {
  /** @type {ViewName} */
  view = 'front';
  /** Pixels to a unit, at the centre. */
  zoom = 1;
  centre = [0, 0, 0];
  /** Of all that it was last fitted to. */
  radius = 1;
  /** The user has moved it, so it no longer follows what is shown. */
  isHeld = false;
  #fittedZoom = 1;
  #signs = [1, 1, 1];
  #yaw = 0;
  #pitch = 0;
  #pan = [0, 0];
  #size = [0, 0];
  #mustJump = true;

  /** @param {ViewName} view */
  setView(view) {
    this.view = view;
    [this.#yaw, this.#pitch] = angles[view];
    this.release();
  }

  /** It fits itself to what is shown again, at once. */
  release() {
    this.isHeld = false;
    this.#pan = [0, 0];
    this.#mustJump = true;
  }

  /**
   * Moves towards what it should show. Returns whether it has further to go.
   * @param {Bounds} bounds @param {Setting} setting @param {number} width @param {number} height
   */
  follow(bounds, {y, z, unit}, width, height) {
    this.#signs = [1, y === 'down' ? -1 : 1, z === 'in' ? -1 : 1];
    const share = this.#mustJump || width !== this.#size[0] || height !== this.#size[1] ? 1 : glide;
    this.#size = [width, height];
    if (this.isHeld) return false;
    this.#mustJump = false;
    const centre = bounds.centre;
    this.radius = Math.max(Math.hypot(...add(bounds.most, centre, -1)), unit);
    const corners = bounds.corners.map((corner) => this.#project(add(corner, centre, -1)));
    const fit = (/** @type {number} */ axis, /** @type {number} */ free) =>
      Math.max(this.#size[axis] / 2 - free, 10) / Math.max(...corners.map((corner) => Math.abs(corner[axis])));
    this.#fittedZoom = Math.min(fit(0, margin.x), fit(1, margin.y), largestShape / unit);
    this.zoom += (this.#fittedZoom - this.zoom) * share;
    this.centre = add(this.centre, add(centre, this.centre, -1), share);
    const drift = Math.hypot(...add(centre, this.centre, -1)) * this.zoom;
    return Math.abs(this.#fittedZoom - this.zoom) > this.zoom / 500 || drift > 0.5;
  }

  /** A direction in the world, as right, up and towards the eye. @param {number[]} vector */
  turn(vector) {
    const [x, y, z] = vector.map((part, axis) => part * this.#signs[axis]);
    const level = x * Math.sin(this.#yaw) + z * Math.cos(this.#yaw);
    return [x * Math.cos(this.#yaw) - z * Math.sin(this.#yaw),
      y * Math.cos(this.#pitch) - level * Math.sin(this.#pitch),
      y * Math.sin(this.#pitch) + level * Math.cos(this.#pitch)];
  }

  /** @param {number[]} position @returns {{x: number, y: number, nearness: number, zoom: number}} */
  toScreen(position) {
    const [right, up, nearness, growth] = this.#project(add(position, this.centre, -1));
    return {x: this.#size[0] / 2 + this.#pan[0] + right * this.zoom,
      y: this.#size[1] / 2 + this.#pan[1] - up * this.zoom,
      nearness, zoom: growth * this.zoom};
  }

  /**
   * The way in the world that a drag takes something at `position`: across the view, or in orbit along the ground.
   * @param {number[]} pixels @param {number[]} position
   */
  wayOf(pixels, position) {
    const [right, down] = pixels.map((part) => part / this.toScreen(position).zoom);
    const slope = Math.sin(this.#pitch);
    const isOnGround = this.view === 'top' || this.view === 'orbit';
    const level = isOnGround ? down / (Math.sign(slope || 1) * Math.max(Math.abs(slope), 0.2)) : 0;
    const [sine, cosine] = [Math.sin(this.#yaw), Math.cos(this.#yaw)];
    return [right * cosine + level * sine, isOnGround ? 0 : -down, level * cosine - right * sine]
      .map((part, axis) => part * this.#signs[axis]);
  }

  /** @param {number[]} pixels */
  pan(pixels) {
    this.isHeld = true;
    this.#pan = add(this.#pan, pixels);
  }

  /** @param {number[]} pixels */
  orbit([right, down]) {
    this.isHeld = true;
    this.#yaw -= 0.5 * degree * right;
    this.#pitch = Math.max(-90 * degree, Math.min(this.#pitch + 0.5 * degree * down, 90 * degree));
  }

  /** @param {number} factor @param {number[]} [still] the pixel that stays where it is */
  magnify(factor, still = this.#size.map((size) => size / 2)) {
    const zoom = Math.max(this.#fittedZoom / zoomRange, Math.min(this.zoom * factor, this.#fittedZoom * zoomRange));
    const fromCentre = add(add(still, this.#size, -0.5), this.#pan, -1);
    this.pan(fromCentre.map((part) => part * (1 - zoom / this.zoom)));
    this.zoom = zoom;
  }

  /** Also how much larger perspective makes what is there. @param {number[]} offset from the centre */
  #project(offset) {
    const [right, up, nearness] = this.turn(offset);
    const growth = this.view === 'orbit' ? 1 / Math.max(1 - nearness / (eyeDistance * this.radius), 0.1) : 1;
    return [right * growth, up * growth, nearness, growth];
  }
}
