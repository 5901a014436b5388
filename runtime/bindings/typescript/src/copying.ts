// Copies numbers from and to many objects of one shape.
//
// An engine makes a field's access fast where it has met one name and few classes, and may allocate for a number that
// is passed to a function. So each shape has loops of its own, the usual keys are written out, and the numbers stay in
// typed arrays.
import {type Owner, type Place, Shape} from './shapes.js';

type Part = Record<string | number, number>;

export interface Objects extends Place {
  readonly owners: readonly Owner[];
  /** For each object, the `count` numbers that it held when it was last read or written. */
  readonly seen: Float64Array;
  /** The positions of some of the objects, and `count` numbers for each of those. */
  readonly chosen: Int32Array;
  readonly found: Float64Array;
}

/** Chooses the objects of a range that may no longer hold what was seen, with their numbers. Returns how many. */
export type Read = (objects: Objects, first: number, end: number) => number;
/**
 * Gives a range of the chosen objects their numbers from `seen`, and puts back what they then hold. A setter may round
 * its value, which must not be taken for a change by the game.
 */
export type Write = (objects: Objects, first: number, end: number) => void;

function partOf(owner: Owner, key: string): Part {
  if (key === 'position') return owner.position as Part;
  if (key === 'scale') return owner.scale as Part;
  return (key === 'rotation' ? owner.rotation : owner[key]) as Part;
}

const readNumbers: Read = ({owners, seen, chosen, found, key}, first, end) => {
  let size = 0;
  for (let at = first; at < end; ++at) {
    const owner = owners[at] as Part;
    if (key === 'alpha') found[size] = owner.alpha;
    else if (key === 'rotation') found[size] = owner.rotation;
    else if (key === 'opacity') found[size] = owner.opacity;
    else found[size] = owner[key];
    if (found[size] !== seen[at]) chosen[size++] = at;
  }
  return size;
};

const writeNumbers: Write = ({owners, seen, chosen, key}, first, end) => {
  for (let next = first; next < end; ++next) {
    const at = chosen[next];
    const owner = owners[at] as Part;
    if (key === 'alpha') {
      owner.alpha = seen[at];
      seen[at] = owner.alpha;
    } else if (key === 'rotation') {
      owner.rotation = seen[at];
      seen[at] = owner.rotation;
    } else if (key === 'opacity') {
      owner.opacity = seen[at];
      seen[at] = owner.opacity;
    } else {
      owner[key] = seen[at];
      seen[at] = owner[key];
    }
  }
};

const writeBooleans: Write = ({owners, seen, chosen, key}, first, end) => {
  for (let next = first; next < end; ++next) {
    const at = chosen[next];
    owners[at][key] = seen[at] !== 0;
    seen[at] = owners[at][key] ? 1 : 0;
  }
};

const readFlat: Read = ({owners, seen, chosen, found}, first, end) => {
  let size = 0;
  for (let at = first; at < end; ++at) {
    const {x, y} = owners[at] as Part;
    if (x === seen[2 * at] && y === seen[2 * at + 1]) continue;
    found[2 * size] = x;
    found[2 * size + 1] = y;
    chosen[size++] = at;
  }
  return size;
};

const writeFlat: Write = ({owners, seen, chosen}, first, end) => {
  for (let next = first; next < end; ++next) {
    const owner = owners[chosen[next]] as Part;
    const at = 2 * chosen[next];
    owner.x = seen[at];
    owner.y = seen[at + 1];
    seen[at] = owner.x;
    seen[at + 1] = owner.y;
  }
};

const readPairs: Read = ({owners, chosen, found, key, secondKey}, first, end) => {
  for (let at = first; at < end; ++at) {
    found[2 * (at - first)] = (owners[at] as Part)[key];
    found[2 * (at - first) + 1] = (owners[at] as Part)[secondKey];
    chosen[at - first] = at;
  }
  return end - first;
};

const writePairs: Write = ({owners, seen, chosen, key, secondKey}, first, end) => {
  for (let next = first; next < end; ++next) {
    const owner = owners[chosen[next]] as Part;
    const at = 2 * chosen[next];
    // Where both are one field, it shows x.
    owner[secondKey] = seen[at + 1];
    owner[key] = seen[at];
    seen[at] = owner[key];
    seen[at + 1] = owner[secondKey];
  }
};

const readVectors: Read = ({owners, seen, chosen, found, key, count}, first, end) => {
  let size = 0;
  for (let position = first, at = first * count; position < end; ++position, at += count) {
    const part = partOf(owners[position], key);
    const isSame = part.x === seen[at] && part.y === seen[at + 1] && (count < 3 || part.z === seen[at + 2]);
    if (isSame && (count < 4 || part.w === seen[at + 3])) continue;
    found[size * count] = part.x;
    found[size * count + 1] = part.y;
    if (count > 2) found[size * count + 2] = part.z;
    if (count > 3) found[size * count + 3] = part.w;
    chosen[size++] = position;
  }
  return size;
};

const writeVectors: Write = ({owners, seen, chosen, key, count}, first, end) => {
  for (let next = first; next < end; ++next) {
    const part = partOf(owners[chosen[next]], key);
    const at = chosen[next] * count;
    part.x = seen[at];
    part.y = seen[at + 1];
    if (count > 2) part.z = seen[at + 2];
    if (count > 3) part.w = seen[at + 3];
    seen[at] = part.x;
    seen[at + 1] = part.y;
    if (count > 2) seen[at + 2] = part.z;
    if (count > 3) seen[at + 3] = part.w;
  }
};

function copyColor(color: Part, count: number, into: Float64Array, at: number): void {
  into[at] = color.r;
  into[at + 1] = color.g;
  into[at + 2] = color.b;
  if (count > 3) into[at + 3] = color.a;
}

const readColors: Read = ({owners, chosen, found, key, count}, first, end) => {
  for (let at = first; at < end; ++at) {
    copyColor(partOf(owners[at], key), count, found, (at - first) * count);
    chosen[at - first] = at;
  }
  return end - first;
};

const writeColors: Write = ({owners, seen, chosen, key, count}, first, end) => {
  for (let next = first; next < end; ++next) {
    const color = partOf(owners[chosen[next]], key);
    const at = chosen[next] * count;
    color.r = seen[at];
    color.g = seen[at + 1];
    color.b = seen[at + 2];
    if (count > 3) color.a = seen[at + 3];
    copyColor(color, count, seen, at);
  }
};

const readLists: Read = ({owners, chosen, found, key, count}, first, end) => {
  for (let at = first; at < end; ++at) {
    const list = partOf(owners[at], key);
    for (let index = 0; index < count; ++index) found[(at - first) * count + index] = list[index];
    chosen[at - first] = at;
  }
  return end - first;
};

const writeLists: Write = ({owners, seen, chosen, key, count}, first, end) => {
  for (let next = first; next < end; ++next) {
    const list = partOf(owners[chosen[next]], key);
    for (let index = 0, at = chosen[next] * count; index < count; ++index, ++at) {
      list[index] = seen[at];
      seen[at] = list[index];
    }
  }
};

function copyHex(hex: number, into: Float64Array, at: number): void {
  into[at] = ((hex >> 16) & 255) / 255;
  into[at + 1] = ((hex >> 8) & 255) / 255;
  into[at + 2] = (hex & 255) / 255;
}

const readHexColors: Read = ({owners, seen, chosen, found, key}, first, end) => {
  let size = 0;
  for (let position = first, at = 3 * first; position < end; ++position, at += 3) {
    const owner = owners[position] as Part;
    const into = 3 * size;
    copyHex(key === 'tint' ? owner.tint : owner[key], found, into);
    const isSame = found[into] === seen[at] && found[into + 1] === seen[at + 1] && found[into + 2] === seen[at + 2];
    if (!isSame) chosen[size++] = position;
  }
  return size;
};

const writeHexColors: Write = ({owners, seen, chosen, key}, first, end) => {
  for (let next = first; next < end; ++next) {
    const owner = owners[chosen[next]] as Part;
    const at = 3 * chosen[next];
    let hex = 0;
    for (let index = 0; index < 3; ++index)
      hex = (hex << 8) | Math.round(255 * Math.min(Math.max(seen[at + index], 0), 1));
    owner[key] = hex;
    copyHex(owner[key], seen, at);
  }
};

export const copiers: Readonly<Record<Shape, {read: Read; write: Write}>> = {
  [Shape.number]: {read: readNumbers, write: writeNumbers},
  [Shape.boolean]: {read: readNumbers, write: writeBooleans},
  [Shape.hex]: {read: readHexColors, write: writeHexColors},
  [Shape.flat]: {read: readFlat, write: writeFlat},
  [Shape.pair]: {read: readPairs, write: writePairs},
  [Shape.vector]: {read: readVectors, write: writeVectors},
  [Shape.color]: {read: readColors, write: writeColors},
  [Shape.list]: {read: readLists, write: writeLists},
};
