// The bindings of one shape and key, side by side, so that a frame's work on them is a few tight loops.
import {copiers, type Objects, type Read, type Write} from './copying.js';
import type {Link} from './links.js';
import type {Owner, Place, Shape} from './shapes.js';
import {heap} from './wasm.js';

const radiansPerDegree = Math.PI / 180;
/** How many objects are chosen at once. */
const batchSize = 256;

/** How the numbers of an object become those of a property. */
export const enum Unit {
  same,
  radians,
  whole,
}

function grown<List extends Int32Array | Float64Array>(list: List, make: new (length: number) => List): List {
  const larger = new make(2 * list.length);
  larger.set(list);
  return larger;
}

export class Column implements Objects {
  readonly key: string;
  readonly secondKey: string;
  readonly shape: Shape;
  readonly count: number;
  readonly owners: Owner[] = [];
  readonly links: Link[] = [];
  readonly chosen = new Int32Array(batchSize);
  readonly found = new Float64Array(4 * batchSize);
  private readonly read: Read;
  private readonly write: Write;

  /** For each binding, the first of the words of the module's memory in which the world moves its numbers. */
  private words = new Int32Array(16);
  /** For each number, what that word and what the object held when one was last copied to the other. */
  private copied = new Int32Array(64);
  seen = new Float64Array(64);

  constructor(
    place: Place,
    private readonly unit: Unit,
    /** Whether a write by the game adds to a change of the world's that it has not been shown, or replaces it. */
    private readonly addsWrites: boolean,
    private readonly onThrown: (link: Link, error: unknown) => void,
  ) {
    ({key: this.key, secondKey: this.secondKey, shape: this.shape, count: this.count} = place);
    ({read: this.read, write: this.write} = copiers[place.shape]);
  }

  /** The next `pull` takes every number of the object, unless `isOutdated`: then the next `push` writes them all. */
  add(link: Link, owner: Owner, firstWord: number, isOutdated: boolean): void {
    link.position = this.links.push(link) - 1;
    this.owners.push(owner);
    const first = link.position * this.count;
    if (link.position === this.words.length) this.words = grown(this.words, Int32Array);
    if (first + this.count > this.seen.length) {
      this.copied = grown(this.copied, Int32Array);
      this.seen = grown(this.seen, Float64Array);
    }
    this.words[link.position] = firstWord;
    for (let index = 0; index < this.count; ++index) {
      this.copied[first + index] = isOutdated ? ~heap.i32[firstWord + index] : heap.i32[firstWord + index];
      this.seen[first + index] = NaN;
    }
  }

  /** The last binding takes its place. */
  remove({position}: Link): void {
    const last = this.links.pop()!;
    const owner = this.owners.pop()!;
    if (position === this.links.length) return;
    const {count} = this;
    for (const list of [this.copied, this.seen]) {
      list.copyWithin(position * count, last.position * count, (last.position + 1) * count);
    }
    this.words[position] = this.words[last.position];
    this.owners[position] = owner;
    this.links[(last.position = position)] = last;
  }

  /** Copies what the game has changed in these objects. */
  pull(first: number, end: number): void {
    for (let start = first; start < end; start += batchSize) {
      const stop = Math.min(start + batchSize, end);
      try {
        const size = this.read(this, start, stop);
        if (size > 0) this.takeChosen(size);
      } catch (error) {
        // To find which object has thrown, each is read by itself.
        if (stop - start === 1) this.onThrown(this.links[start], error);
        else for (let position = start; position < stop; ++position) this.pull(position, position + 1);
      }
    }
  }

  /** Copies what the world has changed. An object's other numbers keep all their digits. */
  push(first: number, end: number): void {
    for (let start = first; start < end; start += batchSize) {
      const size = this.chooseMoved(start, Math.min(start + batchSize, end));
      if (size > 0) this.writeChosen(0, size);
    }
  }

  /** What is no finite number is left out. */
  private takeChosen(size: number): void {
    const {count, chosen, found, words, copied, seen, unit} = this;
    const {i32, f32} = heap;
    for (let next = 0; next < size; ++next) {
      for (let index = 0; index < count; ++index) {
        const number = found[next * count + index];
        const at = chosen[next] * count + index;
        if (number === seen[at] || !Number.isFinite(number)) continue;
        const word = words[chosen[next]] + index;
        const adds = this.addsWrites && i32[word] !== copied[at] && !Number.isNaN(seen[at]);
        const change = adds ? number - seen[at] : number;
        if (unit === Unit.whole) i32[word] = Math.round(change) + (adds ? i32[word] : 0);
        else f32[word] = (unit === Unit.radians ? change / radiansPerDegree : change) + (adds ? f32[word] : 0);
        // The object does not show a sum yet, so the next `push` must write it.
        copied[at] = adds ? ~i32[word] : i32[word];
        seen[at] = number;
      }
    }
  }

  /** Chooses the objects whose words have changed, puts their new numbers in `seen`, and returns how many they are. */
  private chooseMoved(start: number, end: number): number {
    const {count, chosen, words, copied, seen} = this;
    const {i32, f32} = heap;
    const isWhole = this.unit === Unit.whole;
    const factor = this.unit === Unit.radians ? radiansPerDegree : 1;
    let size = 0;
    for (let position = start, at = start * count; position < end; ++position, at += count) {
      const word = words[position];
      const isStill =
        i32[word] === copied[at] &&
        (count < 2 || i32[word + 1] === copied[at + 1]) &&
        (count < 3 || i32[word + 2] === copied[at + 2]) &&
        (count < 4 || i32[word + 3] === copied[at + 3]);
      if (isStill) continue;
      for (let index = 0; index < count; ++index) {
        const bits = i32[word + index];
        if (bits !== copied[at + index]) seen[at + index] = isWhole ? bits : f32[word + index] * factor;
        copied[at + index] = bits;
      }
      chosen[size++] = position;
    }
    return size;
  }

  private writeChosen(first: number, end: number): void {
    try {
      this.write(this, first, end);
    } catch (error) {
      if (end - first === 1) this.onThrown(this.links[this.chosen[first]], error);
      else for (let next = first; next < end; ++next) this.writeChosen(next, next + 1);
    }
  }
}
