// Draws a frame: the ground, the paths, a shape for each target and each live effect, and their names.
import {add} from './camera.js';
import * as format from './format.js';
import {drawAxes, drawGrid, drawScreen, pathThrough} from './ground.js';
import {drawLabels} from './labels.js';
import {drawEffect, drawTarget} from './shapes.js';
import {drawSolid} from './solids.js';

/** @import {EffectPose, Frame, Pose, Setting, TargetPose} from './api.js' */
/** @import {Easel} from './ground.js' */
/** @import {Box, Label} from './labels.js' */
/**
 * What is known of a scene before it plays. `paths` has for each target the positions that it will pass. One that
 * `is deep` moves or turns out of the screen's plane.
 * @typedef {{setting: Setting, paths: number[][][], isDeep: boolean}} Scenery
 */

/** The properties that a shape shows by itself. The others are written beside it. */
const drawnProperties = ['position', 'rotation', 'orientation', 'scale', 'color', 'opacity'];
const mostCaptions = 4;
const seriesColors = 6;
/** In pixels, for a shape whose size the data does not give. */
const leastShape = 16;
/** Of the stage's unit. */
const effectSize = 0.6;

/**
 * How far a box of this size reaches from the pose's position, along each axis.
 * @param {Pose} pose @param {number[]} size
 */
export function reachOf({x_axis: x, y_axis: y, z_axis: z}, size) {
  return [0, 1, 2].map((at) => (Math.abs(x[at]) * size[0] + Math.abs(y[at]) * size[1] + Math.abs(z[at]) * size[2]) / 2);
}

/**
 * A size of no depth gets a little, so that it can be seen from the side.
 * @param {TargetPose} pose @param {number} unit
 */
export function sizeOf({size}, unit) {
  return size ? [size[0], size[1], size[2] || Math.min(size[0], size[1]) / 10] : [unit, unit, unit];
}

/** @param {Box} box */
export const areaOf = (box) => (box.right - box.left) * (box.bottom - box.top);

export class Painter {
  /** Where each target was last drawn. @type {{pose: TargetPose, box: Box}[]} */
  drawn = [];
  /** For each target, the properties that have been written beside it. @type {Map<string, Set<string>>} */
  #captions = new Map();
  /** A colour for each effect, in the order that they appear. @type {Map<string, number>} */
  #hues = new Map();
  #easel;
  #scenery;

  /** @param {Easel} easel @param {Scenery} scenery */
  constructor(easel, scenery) {
    this.#easel = easel;
    this.#scenery = scenery;
  }

  /**
   * Returns the size of the grid's squares.
   * @param {Frame} frame @param {number[][]} links pairs of targets, of which the first follows the second
   * @param {number} width @param {number} height
   */
  paint({targets, effects}, links, width, height) {
    const easel = this.#easel;
    const {context, camera, color} = easel;
    const step = drawGrid(easel, width, height);
    const roles = [...new Set(['', ...targets.map((pose) => pose.role)])];
    const kindOf = (/** @type {TargetPose} */ pose) => roles.indexOf(pose.role);
    targets.forEach((pose, index) => this.#drawWay(pose, this.#scenery.paths[index] ?? [], this.#series(kindOf(pose))));

    const nearness = (/** @type {Pose} */ pose) => Math.round(camera.toScreen(pose.position).nearness * camera.zoom);
    this.drawn = [...targets].sort((one, other) => nearness(one) - nearness(other) || one.layer - other.layer)
      .map((pose) => ({pose, box: this.#drawTarget(pose, kindOf(pose))}));
    /** Only the newest instance of each row is named. */
    const effectLabels = new Map(effects.map((pose) => [pose.name, this.#drawEffect(pose)]));
    for (const link of links.filter((ends) => ends.every((end) => targets[end]))) {
      this.#drawLine(link.map((end) => targets[end].position), color('series-3'), [6, 3]);
    }
    drawScreen(easel, this.#scenery.setting, width, height);
    const labels = [...this.drawn].sort((one, other) => areaOf(one.box) - areaOf(other.box))
      .map(({pose, box}) => ({lines: this.#captionsOf(pose), box, ink: color('text'), isInside: pose.size !== null}));
    drawLabels(context, [...labels, ...effectLabels.values()], color('stage'));
    drawAxes(easel, 40, height - 38);
    return step;
  }

  /** @param {number} index */
  #series(index) {
    return this.#easel.color(`series-${index % seriesColors}`);
  }

  /**
   * A dot marks where the path starts. In orbit, its shadow and a line down to that tell how high and how far it is.
   * @param {Pose} pose @param {number[][]} path @param {string} ink
   */
  #drawWay({position}, path, ink) {
    this.#drawLine(path, ink, [2, 4]);
    if (path.length > 0) {
      const start = this.#easel.camera.toScreen(path[0]);
      this.#easel.context.fillStyle = ink;
      this.#easel.context.fillRect(start.x - 2.5, start.y - 2.5, 5, 5);
    }
    if (this.#easel.camera.view !== 'orbit') return;
    const onFloor = (/** @type {number[]} */ [x, , z]) => [x, 0, z];
    if (path.some(([, y]) => y !== 0)) this.#drawLine(path.map(onFloor), this.#easel.color('axis'), []);
    this.#drawLine([position, onFloor(position)], ink, []);
  }

  /** @param {number[][]} points @param {string} ink @param {number[]} dashes */
  #drawLine(points, ink, dashes) {
    const {context, camera} = this.#easel;
    context.save();
    context.strokeStyle = ink;
    context.globalAlpha = 0.75;
    context.lineWidth = 1.5;
    context.setLineDash(dashes);
    context.stroke(pathThrough(camera, points));
    context.restore();
  }

  /** @param {TargetPose} pose @param {number} kind @returns {Box} */
  #drawTarget(pose, kind) {
    const {context, camera} = this.#easel;
    const {x, y, zoom} = camera.toScreen(pose.position);
    const size = sizeOf(pose, Math.max(this.#scenery.setting.unit, leastShape / camera.zoom));
    const axes = [pose.x_axis, pose.y_axis, pose.z_axis]
      .map((axis, at) => camera.turn(axis).map((part) => part * size[at] * zoom));
    const isFlat = camera.view === 'front' && !this.#scenery.isDeep;
    if (isFlat) {
      const matrix = new DOMMatrix([axes[0][0], -axes[0][1], axes[1][0], -axes[1][1], x, y]);
      drawTarget(context, pose, matrix, pose.size ? null : kind, this.#series(kind));
    } else {
      drawSolid(this.#easel, pose, size, this.#series(kind));
    }
    // One that has shrunk can still be taken hold of, and its name does not follow it in.
    const [across, down] = [0, 1].map((at) => Math.max((size[at] * zoom * Number(isFlat)) / 2, leastShape / 4,
      axes.slice(0, isFlat ? 2 : 3).reduce((sum, axis) => sum + Math.abs(axis[at]) / 2, 0)));
    return {left: x - across, right: x + across, top: y - down, bottom: y + down};
  }

  /** A ring that always faces the eye. @param {EffectPose} pose @returns {Label} */
  #drawEffect(pose) {
    const {context, camera} = this.#easel;
    const {x, y, zoom} = camera.toScreen(pose.position);
    const hue = this.#hues.get(pose.name) ?? 1 + ((this.#hues.size + 1) % (seriesColors - 1));
    this.#hues.set(pose.name, hue);
    const size = effectSize * Math.max(this.#scenery.setting.unit * zoom, leastShape);
    const scale = Math.max(Math.hypot(...pose.x_axis), Math.hypot(...pose.y_axis));
    const [across, up] = camera.view === 'front' ? [pose.x_axis, pose.y_axis].map((axis) => camera.turn(axis))
      : [[scale, 0], [0, scale]];
    drawEffect(context, pose,
      new DOMMatrix([across[0], -across[1], up[0], -up[1]].map((part) => part * size).concat(x, y)),
      this.#series(hue));
    const [left, top] = add([x, y], [1, 1], (-size * scale) / 2);
    return {lines: [pose.name], box: {left, top, right: 2 * x - left, bottom: 2 * y - top}, ink: this.#series(hue),
      isAbove: true};
  }

  /** @param {TargetPose} pose */
  #captionsOf(pose) {
    const names = this.#captions.get(pose.name) ?? new Set();
    this.#captions.set(pose.name, names);
    for (const name of pose.changed) {
      if (!drawnProperties.includes(name) && names.size < mostCaptions) names.add(name);
    }
    const known = [...names].filter((name) => Object.hasOwn(pose.values, name));
    return [pose.name, ...known.map((name) => `${name} ${format.value(pose.values[name])}`)];
  }
}
