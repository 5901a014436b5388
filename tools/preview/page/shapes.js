// The flat stand-ins that the stage draws for targets and effects, in the poses that the runtime gave.
import * as format from './format.js';

/** @import {EffectPose, Pose} from './api.js' */

const turn = 2 * Math.PI;

/** @param {number} sides */
function polygon(sides) {
  const path = new Path2D();
  for (let corner = 0; corner < sides; ++corner) {
    path.lineTo(0.55 * Math.sin((turn * corner) / sides), 0.55 * Math.cos((turn * corner) / sides));
  }
  path.closePath();
  return path;
}

/** One unit wide, with y up. The first is the main target's. */
const outlines = [
  new Path2D('M-.34-.5h.68q.16 0 .16.16v.68q0 .16-.16.16h-.68q-.16 0-.16-.16v-.68q0-.16.16-.16z'),
  new Path2D('M.5 0a.5.5 0 0 0-1 0 .5.5 0 0 0 1 0z'),
  polygon(6),
  polygon(5),
];
const plate = new Path2D('M-.5-.5h1v1h-1z');
/** It shows both a turn and a flip. */
const arrow = new Path2D('M-.24-.06h.24v-.15L.27 0 0 .21v-.15h-.24z');
const spark = new Path2D('M0 .3Q.04.04.3 0 .04-.04 0-.3-.04-.04-.3 0-.04.04 0 .3z');
const ring = outlines[1];

/** @param {Path2D} path @param {DOMMatrix} matrix */
function placed(path, matrix) {
  const result = new Path2D();
  result.addPath(path, matrix);
  return result;
}

/** @param {Pose} pose */
export const colorOf = ({color}) => format.color(color.slice(0, 3));

/** @param {Pose} pose */
export const alphaOf = (pose) => format.clamped(pose.opacity) * format.clamped(pose.color[3]);

/**
 * A dashed outline stays where the target has faded.
 * @param {CanvasRenderingContext2D} context @param {Pose} pose @param {DOMMatrix} matrix to the screen
 * @param {number | null} kind which shape it has; null for a rectangle @param {string} accent
 */
export function drawTarget(context, pose, matrix, kind, accent) {
  const outline = placed(kind === null ? plate : outlines[kind % outlines.length], matrix);
  context.save();
  context.strokeStyle = accent;
  context.globalAlpha = 0.4;
  context.lineWidth = 1;
  context.setLineDash([3, 4]);
  context.stroke(outline);

  context.setLineDash([]);
  context.globalAlpha = alphaOf(pose);
  context.fillStyle = colorOf(pose);
  context.fill(outline);
  context.lineWidth = kind === null ? 1.5 : 2.5;
  context.stroke(outline);
  context.fillStyle = accent;
  if (kind !== null) context.fill(placed(arrow, matrix));
  context.restore();
}

/**
 * A ring that empties as the instance ages, in its own colour unless that is white.
 * @param {CanvasRenderingContext2D} context @param {EffectPose} pose @param {DOMMatrix} matrix @param {string} accent
 */
export function drawEffect(context, pose, matrix, accent) {
  const left = pose.lifetime > 0 ? format.clamped(1 - pose.age / pose.lifetime) : 1;
  const arc = new Path2D();
  arc.arc(0, 0, 0.5, turn / 4, turn / 4 + turn * left);
  context.save();
  context.fillStyle = context.strokeStyle = pose.color.slice(0, 3).every((part) => part === 1) ? accent : colorOf(pose);
  context.globalAlpha = 0.14 * alphaOf(pose);
  context.fill(placed(ring, matrix));
  context.globalAlpha = alphaOf(pose);
  context.lineWidth = 2;
  context.lineCap = 'round';
  context.stroke(placed(arc, matrix));
  context.fill(placed(spark, matrix));
  context.restore();
}
