// Draws a frame: a shape for each target and each live effect, over a grid, seen along z.
import {Camera} from './camera.js';
import {html, setText} from './dom.js';
import * as format from './format.js';
import {drawEffect, drawTarget, matrixOf} from './shapes.js';
import {theme} from './theme.js';

/** @import {Frame, Pose, TargetPose} from './api.js' */

/** The properties that a shape shows by itself. The others are written under it. */
const drawnProperties = ['position', 'rotation', 'orientation', 'scale', 'color', 'opacity'];
const mostCaptions = 4;
const mostEffectLabels = 8;
const seriesColors = 6;

/** @param {Pose} pose */
const scaleOf = (pose) => Math.max(Math.hypot(...pose.x_axis), Math.hypot(...pose.y_axis));

/** @param {string} text */
const hashOf = (text) => [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 0);

export class Stage {
  #canvas = html('canvas', {role: 'img', 'aria-label': 'Stage'});
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  #gridNote = html('span', 'grid-note');
  /** Lies over the top left corner. */
  overlay = html('div', 'overlay');
  element = html('div', 'stage', this.#canvas, this.overlay, this.#gridNote);
  #camera = new Camera();
  /** @type {Frame | undefined} */
  #frame;
  /** @type {number[][][]} */
  #paths = [];
  /** For each target, the properties that have been written under it. @type {Set<string>[]} */
  #captions = [];
  #gliding = 0;
  #redraw = () => this.#draw();
  #sizes = new ResizeObserver(this.#redraw);

  constructor() {
    this.#sizes.observe(this.element);
    theme.addEventListener('change', this.#redraw);
  }

  close() {
    this.#sizes.disconnect();
    theme.removeEventListener('change', this.#redraw);
  }

  /**
   * Starts afresh, with room for all that is known to come.
   * @param {number[][][]} [paths] for each target, the positions that it will pass
   * @param {number} [scale] the largest that one will have
   */
  reset(paths = [], scale = 1) {
    this.#camera = new Camera();
    this.#camera.include([0, 0], scale);
    this.#paths = paths;
    this.#captions = [];
    for (const position of paths.flat()) this.#camera.include(position);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#frame = frame;
    for (const pose of [...frame.targets, ...frame.effects]) this.#camera.include(pose.position, scaleOf(pose));
    this.#draw();
  }

  #draw() {
    const {clientWidth: width, clientHeight: height} = this.element;
    if (!this.#frame || !width || !height) return;
    const [columns, lines] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (this.#canvas.width !== columns) this.#canvas.width = columns;
    if (this.#canvas.height !== lines) this.#canvas.height = lines;
    cancelAnimationFrame(this.#gliding);
    if (this.#camera.follow(width, height)) this.#gliding = requestAnimationFrame(this.#redraw);

    const style = getComputedStyle(this.element);
    const color = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    const series = (/** @type {number} */ index) => color(`series-${index % seriesColors}`);
    const context = this.#context;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = `11px ${color('mono')}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';

    this.#drawGrid(width, height, color('grid'), color('axis'));
    this.#paths.forEach((path, index) => this.#drawPath(path, series(index)));
    const {targets, effects} = this.#frame;
    const size = this.#camera.shape;
    targets.forEach((pose, index) => {
      const [x, y] = this.#camera.toScreen(pose.position);
      drawTarget(context, pose, matrixOf(pose, [x, y], size), index, series(index));
      const below = y + 0.55 * size * Math.max(Math.abs(pose.y_axis[1]), 1) + 14;
      this.#captionsOf(pose, index).forEach((text, line) => {
        context.fillStyle = color(line === 0 ? 'muted' : 'text');
        context.fillText(text, x, below + 14 * line, 240);
      });
    });
    effects.forEach((pose, index) => {
      const [x, y] = this.#camera.toScreen(pose.position);
      context.fillStyle = series(1 + (hashOf(pose.name) % (seriesColors - 1)));
      drawEffect(context, pose, matrixOf(pose, [x, y], 0.6 * size), context.fillStyle);
      const isLabelled = effects.length <= mostEffectLabels || index === effects.length - 1;
      if (isLabelled) context.fillText(pose.name, x, y - 0.3 * size * scaleOf(pose) - 6, 240);
    });
  }

  /** @param {TargetPose} pose @param {number} index */
  #captionsOf(pose, index) {
    const names = (this.#captions[index] ??= new Set());
    for (const name of pose.changed) {
      if (!drawnProperties.includes(name) && names.size < mostCaptions) names.add(name);
    }
    const known = [...names].filter((name) => Object.hasOwn(pose.values, name));
    return [pose.name, ...known.map((name) => `${name} ${format.numbers(pose.values[name])}`)];
  }

  /** @param {number} width @param {number} height @param {string} lineColor @param {string} axisColor */
  #drawGrid(width, height, lineColor, axisColor) {
    const context = this.#context;
    const step = format.roundStep(28 / this.#camera.zoom);
    const gap = step * this.#camera.zoom;
    const [originX, originY] = this.#camera.toScreen([0, 0]);
    context.fillStyle = lineColor;
    for (let x = originX % gap; x < width; x += gap) context.fillRect(Math.round(x), 0, 1, height);
    for (let y = originY % gap; y < height; y += gap) context.fillRect(0, Math.round(y), width, 1);
    context.fillStyle = axisColor;
    context.fillRect(Math.round(originX), 0, 1, height);
    context.fillRect(0, Math.round(originY), width, 1);
    setText(this.#gridNote, `grid ${format.number(step)}`);
  }

  /** @param {number[][]} path @param {string} color */
  #drawPath(path, color) {
    const context = this.#context;
    context.save();
    context.beginPath();
    for (const position of path) context.lineTo(...this.#camera.toScreen(position));
    context.strokeStyle = color;
    context.globalAlpha = 0.6;
    context.lineWidth = 1.5;
    context.setLineDash([2, 4]);
    context.stroke();
    context.restore();
  }
}
