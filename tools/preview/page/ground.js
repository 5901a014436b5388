// What lies behind and around the shapes: the grid, the game's screen, and a sign of the three axes.
import {add} from './camera.js';
import * as format from './format.js';

/** @import {Setting} from './api.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{context: CanvasRenderingContext2D, camera: Camera, color: (name: string) => string}} Easel */

/** The least room between two lines of the grid, in pixels. */
const leastGap = 28;
export const axisColors = ['error', 'series-4', 'series-5'];

/** @param {Camera} camera @param {number[][]} points */
export function pathThrough(camera, points) {
  const path = new Path2D();
  for (const {x, y} of points.map((point) => camera.toScreen(point))) path.lineTo(x, y);
  return path;
}

/** @param {Easel} easel @param {number} step @param {number} width @param {number} height */
function drawFlatGrid({context, camera, color}, step, width, height) {
  const gap = step * camera.zoom;
  const origin = camera.toScreen([0, 0, 0]);
  context.fillStyle = color('grid');
  for (let x = origin.x % gap; x < width; x += gap) context.fillRect(Math.round(x), 0, 1, height);
  for (let y = origin.y % gap; y < height; y += gap) context.fillRect(0, Math.round(y), width, 1);
  context.fillStyle = color('axis');
  context.fillRect(Math.round(origin.x), 0, 1, height);
  context.fillRect(0, Math.round(origin.y), width, 1);
}

/** At y = 0, under all that is shown. @param {Easel} easel @param {number} step */
function drawFloor({context, camera, color}, step) {
  const lines = Math.ceil(camera.radius / step);
  const [midX, , midZ] = camera.centre.map((part) => Math.round(part / step));
  const stroke = (/** @type {boolean} */ isAxis, /** @type {number[][]} */ ...ends) => {
    context.strokeStyle = color(isAxis ? 'muted' : 'axis');
    context.stroke(pathThrough(camera, ends.map(([x, z]) => [x * step, 0, z * step])));
  };
  context.lineWidth = 1;
  context.globalAlpha = 0.6;
  for (let line = -lines; line <= lines; ++line) {
    stroke(midX + line === 0, [midX + line, midZ - lines], [midX + line, midZ + lines]);
    stroke(midZ + line === 0, [midX - lines, midZ + line], [midX + lines, midZ + line]);
  }
  context.globalAlpha = 1;
}

/** Returns the size of a square. @param {Easel} easel @param {number} width @param {number} height */
export function drawGrid(easel, width, height) {
  const {camera} = easel;
  const step = format.roundStep(camera.view === 'orbit' ? camera.radius / 8 : leastGap / camera.zoom);
  if (camera.view === 'orbit') drawFloor(easel, step);
  else drawFlatGrid(easel, step, width, height);
  return step;
}

/** None if the stage has no screen. @param {Setting} setting */
export function screenCorners({screen, origin}) {
  if (!screen) return [];
  const first = origin === 'corner' ? [0, 0, 0] : [-screen[0] / 2, -screen[1] / 2, 0];
  return [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => add(first, [x * screen[0], y * screen[1], 0]));
}

/**
 * From the front, what is off the screen is veiled.
 * @param {Easel} easel @param {Setting} setting @param {number} width @param {number} height
 */
export function drawScreen({context, camera, color}, setting, width, height) {
  if (!setting.screen) return;
  const edge = pathThrough(camera, screenCorners(setting));
  edge.closePath();
  if (camera.view === 'front') {
    const outside = new Path2D(edge);
    outside.rect(0, 0, width, height);
    context.fillStyle = color('stage');
    context.globalAlpha = 0.65;
    context.fill(outside, 'evenodd');
    context.globalAlpha = 1;
  }
  context.strokeStyle = color('muted');
  context.lineWidth = 1;
  context.stroke(edge);
}

/** An axis that points at the eye is left out. @param {Easel} easel @param {number} x @param {number} y */
export function drawAxes({context, camera, color}, x, y) {
  context.lineWidth = 1.5;
  axisColors.forEach((name, axis) => {
    const [right, up] = camera.turn([0, 1, 2].map((each) => Number(each === axis)));
    if (Math.hypot(right, up) < 0.2) return;
    context.strokeStyle = context.fillStyle = color(name);
    context.stroke(new Path2D(`M${x} ${y}l${18 * right} ${-18 * up}`));
    context.fillText('xyz'[axis], x + 26 * right, y - 26 * up + 4);
  });
}
