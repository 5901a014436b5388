// The ways in which a JavaScript object holds a value, and finding out which it uses.

/** @internal */
export type Owner = Record<string, unknown>;

/** @internal `flat` is an x and a y on the object itself, `pair` two other fields, and `hex` a colour as a number. */
export const enum Shape {
  number,
  boolean,
  hex,
  flat,
  pair,
  vector,
  color,
  list,
}

/** @internal Where and how an object holds a property. */
export interface Place {
  readonly key: string;
  /** For a `pair`, the field of y. It is `key` again where one number is the scale of both axes. */
  readonly secondKey: string;
  readonly shape: Shape;
  /** How many numbers it has. */
  readonly count: number;
}

function hasNumbers(part: unknown, keys: string): boolean {
  return (
    typeof part === 'object' && part !== null && [...keys].every((key) => typeof (part as Owner)[key] === 'number')
  );
}

/** @internal Nothing if `owner[key]` does not hold a value for a property of this type and width. */
export function findPlace(owner: Owner, key: string, type: string, width: number): Place | undefined {
  const held = owner[key];
  const place = (shape: Shape, count: number): Place => ({key, secondKey: '', shape, count});
  if (type === 'bool') return typeof held === 'boolean' ? place(Shape.boolean, 1) : undefined;
  if (width === 1) return typeof held === 'number' ? place(Shape.number, 1) : undefined;
  if (type === 'color' && typeof held === 'number') return place(Shape.hex, 3);
  if (type === 'color' && hasNumbers(held, 'rgb')) return place(Shape.color, hasNumbers(held, 'a') ? 4 : 3);
  if (width === 4 && hasNumbers(held, 'xyzw')) return place(Shape.vector, 4);

  const length = Array.isArray(held) || ArrayBuffer.isView(held) ? (held as ArrayLike<number>).length : 0;
  if (length >= (type === 'quat' ? 4 : 2)) return place(Shape.list, Math.min(length, width));
  if (type === 'quat') return undefined;
  if (width >= 3 && hasNumbers(held, 'xyz')) return place(Shape.vector, 3);
  if (hasNumbers(held, 'xy')) return place(Shape.vector, 2);
  if (key === 'scale' && typeof owner.scaleX === 'number' && typeof owner.scaleY === 'number') {
    return {...place(Shape.pair, 2), key: 'scaleX', secondKey: 'scaleY'};
  }
  if (key === 'scale' && typeof held === 'number') return {...place(Shape.pair, 2), secondKey: key};
  return key === 'position' && hasNumbers(owner, 'xy') ? place(Shape.flat, 2) : undefined;
}
