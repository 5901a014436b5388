// Copies numbers from and to many objects of one shape.
//
// An engine makes a field's access fast where it has met one name and few classes, and may allocate for a number that
// is passed to a function. So each shape has a loop of its own, the usual keys are written out, and the numbers stay in
// a typed array.
import {type Owner, type Place, Shape} from './shapes.js';

type Part = Record<string | number, number>;

/** Some of a list of objects. Each has `count` numbers, which are passed side by side. */
export interface Batch extends Place {
  readonly owners: readonly Owner[];
  readonly chosen: Int32Array;
}

function partOf(owner: Owner, key: string): Part {
  if (key === 'position') return owner.position as Part;
  if (key === 'scale') return owner.scale as Part;
  return (key === 'rotation' ? owner.rotation : owner[key]) as Part;
}

function readNumbers({owners, chosen, key, count}: Batch, size: number, into: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const owner = owners[chosen[next]] as Part;
    const at = next * count;
    if (key === 'alpha') into[at] = owner.alpha;
    else if (key === 'rotation') into[at] = owner.rotation;
    else if (key === 'opacity') into[at] = owner.opacity;
    else if (key === 'tint') into[at] = owner.tint;
    else into[at] = owner[key];
  }
}

function writeNumbers({owners, chosen, key}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const owner = owners[chosen[next]];
    if (key === 'alpha') owner.alpha = from[next];
    else if (key === 'rotation') owner.rotation = from[next];
    else if (key === 'opacity') owner.opacity = from[next];
    else owner[key] = from[next];
  }
}

function readFlat({owners, chosen}: Batch, size: number, into: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const owner = owners[chosen[next]] as Part;
    into[2 * next] = owner.x;
    into[2 * next + 1] = owner.y;
  }
}

function writeFlat({owners, chosen}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const owner = owners[chosen[next]];
    owner.x = from[2 * next];
    owner.y = from[2 * next + 1];
  }
}

function readVectors({owners, chosen, key, count}: Batch, size: number, into: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = partOf(owners[chosen[next]], key);
    const at = next * count;
    into[at] = part.x;
    into[at + 1] = part.y;
    if (count > 2) into[at + 2] = part.z;
    if (count > 3) into[at + 3] = part.w;
  }
}

function writeVectors({owners, chosen, key, count}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = partOf(owners[chosen[next]], key);
    const at = next * count;
    part.x = from[at];
    part.y = from[at + 1];
    if (count > 2) part.z = from[at + 2];
    if (count > 3) part.w = from[at + 3];
  }
}

function readColors({owners, chosen, key, count}: Batch, size: number, into: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = owners[chosen[next]][key] as Part;
    const at = next * count;
    into[at] = part.r;
    into[at + 1] = part.g;
    into[at + 2] = part.b;
    if (count > 3) into[at + 3] = part.a;
  }
}

function writeColors({owners, chosen, key, count}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = owners[chosen[next]][key] as Part;
    const at = next * count;
    part.r = from[at];
    part.g = from[at + 1];
    part.b = from[at + 2];
    if (count > 3) part.a = from[at + 3];
  }
}

function readLists({owners, chosen, key, count}: Batch, size: number, into: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = partOf(owners[chosen[next]], key);
    for (let index = 0; index < count; ++index) into[next * count + index] = part[index];
  }
}

function writeLists({owners, chosen, key, count}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    const part = partOf(owners[chosen[next]], key);
    for (let index = 0; index < count; ++index) part[index] = from[next * count + index];
  }
}

function readHexColors(batch: Batch, size: number, into: Float64Array): void {
  readNumbers(batch, size, into);
  for (let next = 0; next < size; ++next) {
    const at = 3 * next;
    const hex = into[at];
    into[at] = ((hex >> 16) & 255) / 255;
    into[at + 1] = ((hex >> 8) & 255) / 255;
    into[at + 2] = (hex & 255) / 255;
  }
}

function writeHexColors({owners, chosen, key}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) {
    let hex = 0;
    for (let index = 0; index < 3; ++index) {
      hex = (hex << 8) | Math.round(255 * Math.min(Math.max(from[3 * next + index], 0), 1));
    }
    owners[chosen[next]][key] = hex;
  }
}

function writeBooleans({owners, chosen, key}: Batch, size: number, from: Float64Array): void {
  for (let next = 0; next < size; ++next) owners[chosen[next]][key] = from[next] !== 0;
}

/** Copies the first `size` of the batch's chosen objects. */
export type Copy = (batch: Batch, size: number, numbers: Float64Array) => void;

export const copiers: Readonly<Record<Shape, {read: Copy; write: Copy}>> = {
  [Shape.number]: {read: readNumbers, write: writeNumbers},
  [Shape.boolean]: {read: readNumbers, write: writeBooleans},
  [Shape.hex]: {read: readHexColors, write: writeHexColors},
  [Shape.flat]: {read: readFlat, write: writeFlat},
  [Shape.vector]: {read: readVectors, write: writeVectors},
  [Shape.color]: {read: readColors, write: writeColors},
  [Shape.list]: {read: readLists, write: writeLists},
};
