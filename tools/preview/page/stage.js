// The stage: it shows each frame from the chosen view, and lets the user move the camera and the targets.
import {Bounds, Camera, add} from './camera.js';
import {html, setText} from './dom.js';
import * as format from './format.js';
import {screenCorners} from './ground.js';
import {recall, remember} from './memory.js';
import {Painter, areaOf, reachOf, sizeOf} from './painter.js';
import {theme} from './theme.js';
import {button, iconButton} from './widgets.js';

/** @import {Frame, TargetPose, ViewName} from './api.js' */
/** @import {Scenery} from './painter.js' */

/** @type {ViewName[]} */
const views = ['front', 'top', 'side', 'orbit'];
const zoomStep = 1.25;
/** A press that moves less than so many pixels is no drag. */
const leastDrag = 3;

export class Stage {
  #canvas = html('canvas', {role: 'img', 'aria-label': 'Stage'});
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  #gridNote = html('span', 'grid-note');
  #viewButtons = views.map((view, index) =>
    button(`${view[0].toUpperCase()}${view.slice(1)}`, () => this.#chooseView(view),
      {title: `From this view (${index + 1})`}));
  /** Lies over the top left corner. */
  overlay = html('div', 'overlay');
  element = html('div', 'stage', this.#canvas, this.overlay, this.#gridNote, html('div', 'stage-tools',
    ...this.#viewButtons, iconButton('minus', 'Zoom out', '−', () => this.#magnify(1 / zoomStep)),
    iconButton('plus', 'Zoom in', '+', () => this.#magnify(zoomStep)),
    iconButton('fit', 'Fit', 'F', () => this.#fit())));
  keys = {
    ...Object.fromEntries(views.map((view, index) => [index + 1, () => this.#chooseView(view)])),
    '-': () => this.#magnify(1 / zoomStep),
    '+': () => this.#magnify(zoomStep),
    '=': () => this.#magnify(zoomStep),
    f: () => this.#fit(),
  };

  #key;
  #style = getComputedStyle(this.element);
  #moved;
  #camera = new Camera();
  #bounds = new Bounds();
  /** @type {{scenery: Scenery, largest: number[], painter: Painter} | undefined} */
  #scene;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {number[][]} */
  #links = [];
  /** The target that is being dragged, and how far it has come. @type {{name: string, way: number[]} | undefined} */
  #dragged;
  #gliding = 0;
  #redraw = () => this.#draw();
  #sizes = new ResizeObserver(this.#redraw);

  /**
   * @param {string} key under which its view is remembered
   * @param {(pose: TargetPose, way: number[]) => void} moved called as the user lets go of a target
   */
  constructor(key, moved) {
    this.#key = `view ${key}`;
    this.#moved = moved;
    this.#sizes.observe(this.element);
    theme.addEventListener('change', this.#redraw);
    this.#canvas.addEventListener('pointerdown', (event) => this.#press(event));
    this.#canvas.addEventListener('pointermove', (event) => {
      if (event.buttons === 0) this.#canvas.style.cursor = this.#targetAt(event) ? 'move' : '';
    });
    this.#canvas.addEventListener('dblclick', () => this.#fit());
    this.#canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    this.#canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small steps with Ctrl.
      const steps = Math.max(-1, Math.min(event.deltaY / (event.ctrlKey ? 25 : 100), 1));
      this.#magnify(zoomStep ** -steps, [event.offsetX, event.offsetY]);
    }, {passive: false});
  }

  close() {
    this.#sizes.disconnect();
    theme.removeEventListener('change', this.#redraw);
  }

  /**
   * Starts afresh, with room for all that is known to come. A camera that the user has moved stays.
   * @param {Scenery} scenery @param {number[]} [largest] for each target, the largest scale that it will have
   */
  reset(scenery, largest = []) {
    const color = (/** @type {string} */ name) => this.#style.getPropertyValue(`--${name}`);
    this.#scene =
      {scenery, largest, painter: new Painter({context: this.#context, camera: this.#camera, color}, scenery)};
    this.#frame = undefined;
    const {view} = recall(this.#key, {view: scenery.setting.view || (scenery.isDeep ? 'orbit' : 'front')});
    if (view !== this.#camera.view || !this.#camera.isHeld) this.#setView(view);
  }

  /** @param {Frame} frame @param {number[][]} [links] pairs of targets, of which the first follows the second */
  show(frame, links = []) {
    if (!this.#frame) this.#measure(frame);
    this.#frame = frame;
    this.#links = links;
    this.#include(frame);
    this.#draw();
  }

  /** @param {Frame} frame */
  #measure(frame) {
    if (!this.#scene) return;
    const {scenery: {setting, paths, isDeep}, largest} = this.#scene;
    this.#bounds = new Bounds();
    for (const corner of screenCorners(setting)) this.#bounds.include(corner);
    frame.targets.forEach((pose, index) => {
      // A solid's nose and pins stand out from it.
      const reach = sizeOf(pose, setting.unit).map((size) => size * (largest[index] ?? 1) * (isDeep ? 0.9 : 0.5));
      for (const position of [pose.position, ...(paths[index] ?? [])]) this.#bounds.include(position, reach);
    });
  }

  /** @param {Frame} frame */
  #include({targets, effects}) {
    const unit = this.#scene?.scenery.setting.unit ?? 1;
    for (const pose of targets) this.#bounds.include(pose.position, reachOf(pose, sizeOf(pose, unit)));
    for (const pose of effects) this.#bounds.include(pose.position, [unit / 2, unit / 2, 0]);
  }

  /** From the front, the game's screen is all that matters. */
  #boundsToFit() {
    const corners = this.#scene && this.#camera.view === 'front' ? screenCorners(this.#scene.scenery.setting) : [];
    const screen = new Bounds();
    for (const corner of corners) screen.include(corner);
    return corners.length > 0 ? screen : this.#bounds;
  }

  /** @param {ViewName} view */
  #setView(view) {
    this.#camera.setView(view);
    this.#viewButtons.forEach((each, index) => each.setAttribute('aria-pressed', String(views[index] === view)));
  }

  /** @param {ViewName} view */
  #chooseView(view) {
    remember(this.#key, {view});
    this.#setView(view);
    this.#draw();
  }

  #fit() {
    if (!this.#frame) return;
    this.#measure(this.#frame);
    this.#include(this.#frame);
    this.#camera.release();
    this.#draw();
  }

  /** @param {number} factor @param {number[]} [still] */
  #magnify(factor, still) {
    this.#camera.magnify(factor, still);
    this.#draw();
  }

  /** The smallest that is there, of those that can be seen. @param {PointerEvent} event */
  #targetAt({offsetX: x, offsetY: y}) {
    const hits = (this.#scene?.painter.drawn ?? []).filter(({pose, box}) => (pose.opacity > 0 || !pose.size) &&
      x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
    return hits.reverse().sort((one, other) => areaOf(one.box) - areaOf(other.box))[0]?.pose;
  }

  /** @param {PointerEvent} press */
  #press(press) {
    press.preventDefault();
    // The press has no default, so a box that has the focus would keep it, and the keys with it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const pans = press.button !== 0 || press.shiftKey;
    const pose = pans ? undefined : this.#targetAt(press);
    const camera = this.#camera;
    const gesture = new AbortController();
    let before = [press.clientX, press.clientY];
    this.#canvas.setPointerCapture(press.pointerId);
    this.#canvas.addEventListener('pointermove', ({clientX, clientY}) => {
      const whole = [clientX - press.clientX, clientY - press.clientY];
      if (pose && (this.#dragged || Math.hypot(...whole) >= leastDrag)) {
        const step = format.roundStep(1 / camera.zoom);
        this.#dragged =
          {name: pose.name, way: camera.wayOf(whole, pose.position).map((part) => format.roundTo(part, step))};
      } else if (!pose) {
        camera[camera.view === 'orbit' && !pans ? 'orbit' : 'pan'](add([clientX, clientY], before, -1));
      }
      before = [clientX, clientY];
      this.#draw();
    }, {signal: gesture.signal});
    this.#canvas.addEventListener('lostpointercapture', () => {
      gesture.abort();
      if (pose && this.#dragged) this.#moved(pose, this.#dragged.way);
      this.#dragged = undefined;
    }, {signal: gesture.signal});
  }

  #draw() {
    const {clientWidth: width, clientHeight: height} = this.element;
    if (!this.#frame || !this.#scene || !width || !height) return;
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (this.#canvas.width !== across) this.#canvas.width = across;
    if (this.#canvas.height !== down) this.#canvas.height = down;
    cancelAnimationFrame(this.#gliding);
    const dragged = this.#dragged;
    if (!dragged && this.#camera.follow(this.#boundsToFit(), this.#scene.scenery.setting, width, height)) {
      this.#gliding = requestAnimationFrame(this.#redraw);
    }

    const context = this.#context;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = `11px ${this.#style.getPropertyValue('--mono')}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    const targets = this.#frame.targets.map((pose) =>
      (pose.name === dragged?.name ? {...pose, position: add(pose.position, dragged.way)} : pose));
    const step = this.#scene.painter.paint({...this.#frame, targets}, this.#links, width, height);
    const leftOut = this.#frame.left_out > 0 ? `${format.count(this.#frame.left_out)} more not drawn · ` : '';
    setText(this.#gridNote, `${leftOut}grid ${format.number(step)}`);
  }
}
