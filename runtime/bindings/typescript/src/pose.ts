import type {At} from './exports.js';
import {poseLayout} from './layout.js';
import {heap} from './wasm.js';

/** Where an effect's instance is and how it looks, in world space. */
export class Pose {
  // Starting as NaN, the fields are stored as doubles from the first, and so are written without allocating.
  readonly position = {x: NaN, y: NaN, z: NaN};
  readonly orientation = {x: NaN, y: NaN, z: NaN, w: NaN};
  readonly scale = {x: NaN, y: NaN, z: NaN};
  readonly color = {r: NaN, g: NaN, b: NaN, a: NaN};
  opacity = NaN;

  /** For 2D: in degrees, where it points its x axis in the xy plane. */
  get angle(): number {
    const {x, y, z, w} = this.orientation;
    return (Math.atan2(2 * (x * y + z * w), 1 - 2 * (y * y + z * z)) * 180) / Math.PI;
  }

  /** @internal */
  read(pose: At): this {
    const {f32} = heap;
    const {position, orientation, scale, color} = this;
    let at = (pose + poseLayout.position) >> 2;
    position.x = f32[at++];
    position.y = f32[at++];
    position.z = f32[at++];
    orientation.x = f32[at++];
    orientation.y = f32[at++];
    orientation.z = f32[at++];
    orientation.w = f32[at++];
    scale.x = f32[at++];
    scale.y = f32[at++];
    scale.z = f32[at++];
    color.r = f32[at++];
    color.g = f32[at++];
    color.b = f32[at++];
    color.a = f32[at++];
    this.opacity = f32[at];
    return this;
  }
}
