// The ways in which a JavaScript object holds a value: finding out which, and copying it in and out.

/** @internal */
export type Owner = Record<string, unknown>;
type Part = Record<string | number, number>;

/** @internal `flat` is an x and a y on the object itself, and `hex` a colour such as 0xff8800. */
export const enum Shape {number, boolean, hex, flat, xy, xyz, xyzw, rgb, rgba, list}

/** @internal Where an object holds a property. */
export interface Place {
  readonly owner: Owner;
  readonly key: string;
  readonly shape: Shape;
  /** How many numbers it has. */
  readonly count: number;
}

function hasNumbers(part: unknown, keys: string): boolean {
  return typeof part === 'object' && part !== null && [...keys].every((key) => typeof (part as Owner)[key] === 'number');
}

/** @internal Nothing if `owner[key]` does not hold a value for a property of this type and width. */
export function findPlace(owner: Owner, key: string, type: string, width: number): Place | undefined {
  const held = owner[key];
  const place = (shape: Shape, count: number): Place => ({owner, key, shape, count});
  if (type === 'bool') return typeof held === 'boolean' ? place(Shape.boolean, 1) : undefined;
  if (width === 1) return typeof held === 'number' ? place(Shape.number, 1) : undefined;
  if (type === 'color' && typeof held === 'number') return place(Shape.hex, 3);
  if (type === 'color' && hasNumbers(held, 'rgb')) return hasNumbers(held, 'a') ? place(Shape.rgba, 4) : place(Shape.rgb, 3);
  if (width === 4 && hasNumbers(held, 'xyzw')) return place(Shape.xyzw, 4);

  const length = Array.isArray(held) || ArrayBuffer.isView(held) ? (held as ArrayLike<number>).length : 0;
  if (length >= (type === 'quat' ? 4 : 2)) return place(Shape.list, Math.min(length, width));
  if (type === 'quat') return undefined;
  if (width >= 3 && hasNumbers(held, 'xyz')) return place(Shape.xyz, 3);
  if (hasNumbers(held, 'xy')) return place(Shape.xy, 2);
  return key === 'position' && hasNumbers(owner, 'xy') ? place(Shape.flat, 2) : undefined;
}

// An engine makes `owner.position` fast, but not `owner[key]` for many keys. So the usual keys are written out here.

function partOf({owner, key}: Place): Part {
  if (key === 'position') return owner.position as Part;
  if (key === 'scale') return owner.scale as Part;
  return (key === 'rotation' ? owner.rotation : owner[key]) as Part;
}

function readNumber({owner, key}: Place, into: Float64Array, at: number): void {
  const part = owner as Part;
  if (key === 'alpha') into[at] = part.alpha;
  else if (key === 'rotation') into[at] = part.rotation;
  else if (key === 'opacity') into[at] = part.opacity;
  else if (key === 'tint') into[at] = part.tint;
  else into[at] = part[key];
}

function writeNumber({owner, key}: Place, from: Float64Array, at: number): void {
  if (key === 'alpha') owner.alpha = from[at];
  else if (key === 'rotation') owner.rotation = from[at];
  else if (key === 'opacity') owner.opacity = from[at];
  else owner[key] = from[at];
}

function byteOf(level: number): number {
  return Math.round(255 * Math.min(Math.max(level, 0), 1));
}

/** @internal Numbers go through an array, because an engine may allocate for one that is passed or returned. */
export function readPlace(place: Place, into: Float64Array, at: number): void {
  const {shape} = place;
  if (shape <= Shape.hex) {
    readNumber(place, into, at);
    if (shape !== Shape.hex) return;
    const hex = into[at];
    for (let index = 0; index < 3; ++index) into[at + index] = ((hex >> (16 - 8 * index)) & 255) / 255;
    return;
  }
  const part = shape === Shape.flat ? (place.owner as Part) : partOf(place);
  if (shape <= Shape.xyzw) {
    into[at] = part.x;
    into[at + 1] = part.y;
    if (shape >= Shape.xyz) into[at + 2] = part.z;
    if (shape === Shape.xyzw) into[at + 3] = part.w;
  } else if (shape === Shape.list) {
    for (let index = 0; index < place.count; ++index) into[at + index] = part[index];
  } else {
    into[at] = part.r;
    into[at + 1] = part.g;
    into[at + 2] = part.b;
    if (shape === Shape.rgba) into[at + 3] = part.a;
  }
}

/** @internal */
export function writePlace(place: Place, from: Float64Array, at: number): void {
  const {owner, key, shape} = place;
  if (shape === Shape.number) return writeNumber(place, from, at);
  if (shape <= Shape.hex) {
    owner[key] = shape === Shape.boolean ? from[at] !== 0
      : (byteOf(from[at]) << 16) | (byteOf(from[at + 1]) << 8) | byteOf(from[at + 2]);
    return;
  }
  const part = shape === Shape.flat ? (owner as Part) : partOf(place);
  if (shape <= Shape.xyzw) {
    part.x = from[at];
    part.y = from[at + 1];
    if (shape >= Shape.xyz) part.z = from[at + 2];
    if (shape === Shape.xyzw) part.w = from[at + 3];
  } else if (shape === Shape.list) {
    for (let index = 0; index < place.count; ++index) part[index] = from[at + index];
  } else {
    part.r = from[at];
    part.g = from[at + 1];
    part.b = from[at + 2];
    if (shape === Shape.rgba) part.a = from[at + 3];
  }
}
