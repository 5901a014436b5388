// The bindings of one shape and key, side by side, so that a frame's work on them is a few tight loops.
import {type Batch, copiers, type Copy} from './copying.js';
import type {Link} from './links.js';
import type {Owner, Place, Shape} from './shapes.js';
import {heap} from './wasm.js';

const radiansPerDegree = Math.PI / 180;
/** Few enough objects that they are still in the processor's cache when they are read back. */
const batchSize = 128;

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

export class Column implements Batch {
  readonly key: string;
  readonly shape: Shape;
  readonly count: number;
  readonly owners: Owner[] = [];
  readonly links: Link[] = [];
  readonly chosen = new Int32Array(batchSize);
  /** Those of the chosen objects. */
  private readonly numbers = new Float64Array(4 * batchSize);
  private readonly read: Copy;
  private readonly write: Copy;

  /** For each binding, the first of the words of the module's memory in which the world moves its numbers. */
  private words = new Int32Array(16);
  /** For each number, what that word and what the object held when one was last copied to the other. */
  private copied = new Int32Array(64);
  private seen = new Float64Array(64);

  constructor(
    place: Place,
    private readonly unit: Unit,
    private readonly onThrown: (link: Link, error: unknown) => void,
  ) {
    ({key: this.key, shape: this.shape, count: this.count} = place);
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

  /** Copies what the game has changed in these objects. What is no finite number is left out. */
  pull(first: number, end: number): void {
    const {count, chosen, seen, numbers} = this;
    for (let start = first; start < end; start += batchSize) {
      const size = Math.min(batchSize, end - start);
      for (let next = 0; next < size; ++next) chosen[next] = start + next;
      this.copy(this.read, size);
      const offset = start * count;
      for (let at = 0, stop = size * count; at < stop; ++at) {
        if (numbers[at] !== seen[offset + at]) this.take(at, offset + at);
      }
    }
  }

  /** Copies what the world has changed. An object's other numbers keep all their digits. */
  push(first: number, end: number): void {
    const {count, chosen, seen, numbers} = this;
    for (let start = first; start < end; start += batchSize) {
      const size = this.chooseMoved(start, Math.min(start + batchSize, end));
      if (size === 0) continue;
      this.copy(this.write, size);
      // A setter may round its value, which must not be taken for a change by the game.
      this.copy(this.read, size);
      for (let next = 0, from = 0; next < size; ++next) {
        for (let at = chosen[next] * count, stop = at + count; at < stop; ++at) seen[at] = numbers[from++];
      }
    }
  }

  /** Chooses the objects whose words have changed, fills in their numbers, and returns how many they are. */
  private chooseMoved(start: number, end: number): number {
    const {count, chosen, words, copied, seen, numbers} = this;
    const {i32, f32} = heap;
    const isWhole = this.unit === Unit.whole;
    const factor = this.unit === Unit.radians ? radiansPerDegree : 1;
    let size = 0;
    for (let position = start; position < end; ++position) {
      const word = words[position];
      const at = position * count;
      let difference = i32[word] ^ copied[at];
      for (let index = 1; index < count; ++index) difference |= i32[word + index] ^ copied[at + index];
      if (difference === 0) continue;
      for (let index = 0, into = size * count; index < count; ++index, ++into) {
        const bits = i32[word + index];
        if (bits === copied[at + index]) numbers[into] = seen[at + index];
        else numbers[into] = isWhole ? bits : f32[word + index] * factor;
        copied[at + index] = bits;
      }
      chosen[size++] = position;
    }
    return size;
  }

  private take(from: number, at: number): void {
    const number = this.numbers[from];
    if (!Number.isFinite(number)) return;
    const index = at % this.count;
    const word = this.words[(at - index) / this.count] + index;
    if (this.unit === Unit.whole) heap.i32[word] = Math.round(number);
    else heap.f32[word] = this.unit === Unit.radians ? number / radiansPerDegree : number;
    this.copied[at] = heap.i32[word];
    this.seen[at] = number;
  }

  private copy(copy: Copy, size: number): void {
    try {
      copy(this, size, this.numbers);
    } catch {
      this.copyEach(copy, size);
    }
  }

  /** An object has thrown, so each is copied again by itself, to find which. */
  private copyEach(copy: Copy, size: number): void {
    const {key, shape, count, owners} = this;
    for (let next = 0; next < size; ++next) {
      const numbers = this.numbers.subarray(next * count, (next + 1) * count);
      try {
        copy({key, shape, count, owners, chosen: this.chosen.subarray(next)}, 1, numbers);
      } catch (error) {
        numbers.fill(NaN);
        this.onThrown(this.links[this.chosen[next]], error);
      }
    }
  }
}
