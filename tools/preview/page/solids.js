// A target in three dimensions: a box with a blue nose on its +z side, a red pin on +x and a green one on +y.
import {add} from './camera.js';
import {axisColors, pathThrough} from './ground.js';
import {alphaOf, colorOf} from './shapes.js';

/** @import {Pose} from './api.js' */
/** @import {Easel} from './ground.js' */

/** Anticlockwise, seen from outside. */
const square = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
/** How much darker than its colour each axis's faces are. */
const shades = [0.26, 0, 0.13];
/** As shares of the box's width or height, whichever is less. */
const nose = {width: 0.55, length: 0.6};
const pinLength = 0.4;

/** The corners of one side of a box from -1 to 1. @param {number} axis @param {number} side 1 or -1 */
function faceOf(axis, side) {
  return square.map(([across, up]) => [0, 1, 2].map((each) => [side, across * side, up][(each - axis + 3) % 3]));
}

/** @param {number[][]} rows */
const determinant = ([a, b, c]) =>
  a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);

/** @param {Easel} easel @param {Pose} pose @param {number[]} size @param {string} accent */
export function drawSolid({context, camera, color}, pose, size, accent) {
  const axes = [pose.x_axis, pose.y_axis, pose.z_axis];
  const inWorld = (/** @type {number[]} */ point) =>
    axes.reduce((sum, axis, at) => add(sum, axis, (point[at] * size[at]) / 2), pose.position);
  // A negative scale, or an axis that points the other way, turns each face inside out.
  const handedness = Math.sign(determinant(axes.map((axis) => camera.turn(axis)))) || 1;
  const isSeen = (/** @type {number[][]} */ corners) =>
    handedness * determinant(corners.slice(0, 3).map((corner) => camera.toScreen(inWorld(corner)))
      .map(({x, y}) => [x, -y, 1])) > 1e-6;
  const alpha = alphaOf(pose);

  /** @param {number[][]} corners @param {string} fill @param {number} shade @param {string} edge */
  const drawFace = (corners, fill, shade, edge) => {
    if (!isSeen(corners)) return;
    const path = pathThrough(camera, corners.map(inWorld));
    path.closePath();
    context.globalAlpha = alpha;
    for (context.fillStyle of [fill, `rgb(20 24 48 / ${shade})`]) context.fill(path);
    context.globalAlpha = Math.max(alpha, 0.3);
    context.strokeStyle = edge;
    context.lineWidth = 1.5;
    context.stroke(path);
  };
  /** A share of the lesser of width and height, in halves of the box along an axis. */
  const halves = (/** @type {number} */ share, /** @type {number} */ axis) =>
    (2 * share * Math.min(size[0], size[1])) / size[axis];
  const drawMark = (/** @type {number} */ axis) => {
    const along = (/** @type {number} */ length) => [0, 1, 2].map((each) => (each === axis ? length : 0));
    const ink = color(axisColors[axis]);
    if (axis === 2) {
      const base = square.map(([x, y]) => [x * halves(nose.width / 2, 0), y * halves(nose.width / 2, 1), 1]);
      const tip = along(1 + halves(nose.length, 2));
      base.forEach((corner, at) => drawFace([corner, base[(at + 1) % 4], tip], ink, at % 2 ? 0.3 : 0, ink));
      return;
    }
    context.globalAlpha = Math.max(alpha, 0.3);
    context.strokeStyle = ink;
    context.lineWidth = 4;
    context.stroke(pathThrough(camera, [along(1), along(1 + halves(pinLength, axis))].map(inWorld)));
  };

  context.save();
  context.lineCap = 'round';
  const inFront = [0, 1, 2].filter((axis) => isSeen(faceOf(axis, 1)));
  [0, 1, 2].filter((axis) => !inFront.includes(axis)).forEach(drawMark);
  for (const axis of [0, 1, 2]) {
    for (const side of [1, -1]) drawFace(faceOf(axis, side), colorOf(pose), shades[axis], accent);
  }
  inFront.forEach(drawMark);
  context.restore();
}
