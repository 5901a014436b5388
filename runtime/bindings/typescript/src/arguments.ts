// Values and lists, from JavaScript to C and back.
import type {Core} from './core.js';
import type {At} from './exports.js';
import {numberLayout, parameterLayout, propertyTypes, roleLayout, valueLayout, variableLayout} from './layout.js';
import type {Target} from './target.js';
import {c, heap} from './wasm.js';

/**
 * Read as the data reads it: one number fills every component of a vector, a shorter list leaves the other components
 * alone, and three numbers for a quat are Euler degrees. A colour may be text, such as '#ff8800'.
 */
export type Value =
  | number
  | boolean
  | `#${string}`
  | ArrayLike<number>
  | {readonly x: number; readonly y: number; readonly z?: number; readonly w?: number}
  | {readonly r: number; readonly g: number; readonly b: number; readonly a?: number};

/** A list role takes an array. An optional role may be left out, or undefined. */
export type Roles = Readonly<Record<string, Target | readonly Target[] | undefined>>;

/** @internal Anything that is no value becomes one that the world refuses. */
export function numbersOf(value: Value): ArrayLike<number> {
  if (typeof value === 'number' || typeof value === 'boolean') return [Number(value)];
  if (typeof value === 'string') return colorOf(value);
  if (typeof value !== 'object' || value === null) return [];
  // A three.js vector has a method of this name.
  if ('length' in value && typeof value.length === 'number') return value;
  const {x, y, z, w, r, g, b, a} = value as Record<string, number | undefined>;
  const numbers = x !== undefined ? [x, y, z, w] : [r, g, b, a];
  while (numbers.length > 2 && numbers.at(-1) === undefined) numbers.pop();
  // A component that is missing before the last becomes NaN, so that no other takes its place.
  return numbers.map(Number);
}

function colorOf(text: string): number[] {
  if (!/^#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})$/i.test(text)) return [];
  const digits = text.length === 4 ? text.replace(/\w/g, '$&$&') : text;
  return digits.match(/\w\w/g)!.map((level) => parseInt(level, 16) / 255);
}

/** @internal For a colour, a whole number is 0xRRGGBB. 1 stays white, as in the data. */
export function takeValueOf(world: At, property: string, value: Value): At {
  const mayBeHex = typeof value === 'number' && Number.isInteger(value) && value !== 1;
  const isHex = mayBeHex && propertyTypes[c.kinecue_property_type(world, heap.name(property))] === 'color';
  return takeValue(isHex ? `#${value >>> 24 === 0 ? value.toString(16).padStart(6, '0') : ''}` : value);
}

/** @internal */
export function setValue(at: At, value: Value): void {
  const numbers = numbersOf(value);
  // No numbers at all would ask for a default in some calls.
  heap.setWord(at, numbers.length || 5);
  for (let index = 0; index < Math.min(numbers.length, 4); ++index) {
    heap.setNumber(at + valueLayout.numbers + 8 * index, numbers[index]);
  }
}

/** @internal */
export function takeValue(value: Value | undefined): At {
  const at = heap.take(valueLayout.size);
  if (value !== undefined) setValue(at, value);
  return at;
}

/** @internal */
export function valueAt(at: At): number[] {
  const numbers = [];
  for (let index = 0; index < heap.word(at); ++index) numbers.push(heap.number(at + valueLayout.numbers + 8 * index));
  return numbers;
}

/** @internal Fills a field that is an address with a count after it. */
export function setList<Item>(
  field: At,
  items: readonly Item[],
  size: number,
  setItem: (at: At, item: Item) => void,
): void {
  const first = heap.take(items.length * size);
  items.forEach((item, index) => setItem(first + index * size, item));
  heap.setWord(field, first);
  heap.setWord(field + 4, items.length);
}

/** The same for items that start with their names. */
function setNamed<Item>(
  field: At,
  items: Readonly<Record<string, Item>> | undefined,
  size: number,
  setItem: (at: At, item: Item) => void,
): void {
  if (items === undefined) return;
  setList(field, Object.keys(items), size, (at, name) => {
    heap.setWord(at, heap.name(name));
    setItem(at, items[name]);
  });
}

/** @internal */
export function setParameters(field: At, values: Readonly<Record<string, Value>> | undefined): void {
  setNamed(field, values, parameterLayout.size, (at, value) => setValue(at + parameterLayout.value, value));
}

/** @internal */
export function setNumbers(field: At, numbers: Readonly<Record<string, number>> | undefined): void {
  setNamed(field, numbers, numberLayout.size, (at, number) => heap.setNumber(at + numberLayout.value, number));
}

/** @internal */
export function setVariables(field: At, values: Readonly<Record<string, number | boolean>> | undefined): void {
  setNamed(field, values, variableLayout.size, (at, value) => {
    heap.setNumber(at + variableLayout.value, Number(value));
    heap.setFlag(at + variableLayout.isBoolean, typeof value === 'boolean');
  });
}

/** @internal */
export function setTags(field: At, tags: readonly string[] | undefined): void {
  if (tags !== undefined) setList(field, tags, 4, (at, tag) => heap.setWord(at, heap.name(tag)));
}

/** @internal A handle of another world, or an object that was never added, would name some other target. */
export function own(core: Core, target: Target): Target {
  if (target.core !== core) throw new TypeError("kinecue: that is no target of this world; use what 'add' returned");
  return target;
}

/** @internal */
export function setTarget(field: At, target: Target): void {
  heap.setWord(field, target.index);
  heap.setWord(field + 4, target.generation);
}

/** @internal One target of a role. */
export interface Member {
  readonly name: string;
  readonly target: Target;
}

/** @internal */
export const noMembers: readonly Member[] = [];

/** @internal */
export function membersOf(core: Core, roles: Roles | undefined): readonly Member[] {
  if (roles === undefined) return noMembers;
  return Object.entries(roles).flatMap(([name, given]) =>
    [given ?? []].flat().map((target) => ({name, target: own(core, target)})),
  );
}

/** @internal */
export function setRoles(field: At, members: readonly Member[]): void {
  if (members.length === 0) return;
  setList(field, members, roleLayout.size, (at, {name, target}) => {
    heap.setWord(at, heap.name(name));
    setTarget(at + roleLayout.target, target);
  });
}

/** @internal The number of that name, or 0, in a field that is a list of `kinecue_number`. */
export function numberIn(field: At, name: string): number {
  heap.begin();
  const wanted = heap.name(name);
  for (let at = heap.word(field), left = heap.word(field + 4); left > 0; at += numberLayout.size, --left) {
    if (heap.isSameText(heap.word(at), wanted)) return heap.number(at + numberLayout.value);
  }
  return 0;
}

/** @internal For a C call that writes as many items as fit, and returns how many there are. */
export function readList<Item>(
  size: number,
  list: (into: At, capacity: number) => number,
  read: (at: At) => Item,
): Item[] {
  const count = list(0, 0);
  const first = heap.take(count * size);
  list(first, count);
  return Array.from({length: count}, (_, index) => read(first + index * size));
}
