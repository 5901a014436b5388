// Keeps objects and properties equal. The world moves each bound property in a slot of the module's memory, and
// JavaScript compares and copies the slots by itself, so a frame makes no call into the module for any of them.
import type {At} from './exports.js';
import {type Owner, type Place, readPlace, type Shape, writePlace} from './shapes.js';
import type {Target} from './target.js';
import {c, heap, reportThrown} from './wasm.js';

const degreesPerRadian = 180 / Math.PI;
const blockSize = 1 << 16;

/** How the numbers of an object become those of a property. */
export const enum Unit {same, radians, whole}

// The game's getters and setters may call the world, and so replace the heap's views. They get this array instead.
const numbers = new Float64Array(4);

/**
 * One binding. For a property of n components, its slot has n words that the world moves, then n words with what
 * those held when they were last copied, then a double for each number that the object held then.
 */
export class Link implements Place {
  readonly owner: Owner;
  readonly key: string;
  readonly shape: Shape;
  readonly count: number;
  /** Indices into the heap's views, of the first component that the object has. */
  private readonly moved: number;
  private readonly copied: number;
  private readonly seen: number;
  /** In `Links`; -1 once it has ended. */
  position = -1;

  constructor(
    place: Place, readonly target: Target, readonly property: string, readonly slot: At, readonly width: number,
    first: number, private readonly unit: Unit,
  ) {
    ({owner: this.owner, key: this.key, shape: this.shape, count: this.count} = place);
    this.moved = (slot >> 2) + first;
    this.copied = this.moved + width;
    this.seen = (slot >> 3) + width;
    heap.i32.copyWithin(this.copied, this.moved, this.moved + this.count);
    heap.f64.fill(NaN, this.seen, this.seen + this.count);
  }

  /** Makes the next `push` write every component. */
  outdate(): void {
    for (let index = 0; index < this.count; ++index) heap.i32[this.copied + index] = ~heap.i32[this.moved + index];
  }

  /** Copies what the game has changed in the object. What is no finite number is left out. */
  pull(): void {
    readPlace(this, numbers, 0);
    const {f64} = heap;
    for (let index = 0; index < this.count; ++index) {
      const number = numbers[index];
      if (number === f64[this.seen + index] || !Number.isFinite(number)) continue;
      f64[this.seen + index] = number;
      if (this.unit === Unit.whole) heap.i32[this.moved + index] = Math.round(number);
      else heap.f32[this.moved + index] = this.unit === Unit.radians ? number * degreesPerRadian : number;
      heap.i32[this.copied + index] = heap.i32[this.moved + index];
    }
  }

  /** Copies what the world has changed. The object's other components keep all their digits. */
  push(): void {
    const {i32, f32, f64} = heap;
    const {count, moved, copied, seen} = this;
    let hasChanged = false;
    for (let index = 0; index < count; ++index) hasChanged ||= i32[moved + index] !== i32[copied + index];
    if (!hasChanged) return;

    for (let index = 0; index < count; ++index) {
      const word = i32[moved + index];
      if (word === i32[copied + index]) numbers[index] = f64[seen + index];
      else if (this.unit === Unit.whole) numbers[index] = word;
      else numbers[index] = this.unit === Unit.radians ? f32[moved + index] / degreesPerRadian : f32[moved + index];
      i32[copied + index] = word;
    }
    writePlace(this, numbers, 0);
    // A setter may round its value, which must not be taken for a change by the game.
    readPlace(this, numbers, 0);
    if (this.position >= 0) for (let index = 0; index < count; ++index) heap.f64[seen + index] = numbers[index];
  }
}

/** An object that throws, as a destroyed PixiJS container does, would do so in every frame. So its binding ends. */
function abandon(link: Link, cause: unknown): void {
  if (link.position >= 0) link.target.unbind(link.property);
  const message = `kinecue: '${link.property}' is unbound, since its object threw. Destroy a target before its object.`;
  reportThrown(new Error(message, {cause}));
}

/** All the bindings of a world, and their slots. When a link ends during a pass, another takes its place. */
export class Links {
  private readonly all: Link[] = [];
  private readonly blocks: At[] = [];
  private next: At = 0;
  private end: At = 0;
  /** By width. */
  private readonly freeSlots: At[][] = [[], [], [], [], []];

  /** It is filled with zeros. */
  takeSlot(width: number): At {
    let slot = this.freeSlots[width].pop();
    if (slot === undefined) {
      if (this.next + 16 * width > this.end) {
        this.blocks.push((this.next = heap.allocate(blockSize)));
        this.end = this.next + blockSize;
      }
      slot = this.next;
      this.next += 16 * width;
    }
    heap.u8.fill(0, slot, slot + 16 * width);
    return slot;
  }

  add(link: Link): void {
    link.position = this.all.push(link) - 1;
  }

  /** The world must have let go of its slot. */
  remove(link: Link): void {
    if (link.position < 0) return;
    const last = this.all.pop()!;
    if (last !== link) this.all[(last.position = link.position)] = last;
    link.position = -1;
    this.freeSlots[link.width].push(link.slot);
  }

  pull(links: readonly Link[] = this.all): void {
    for (let index = 0; index < links.length; ++index) {
      const link = links[index];
      try {
        link.pull();
      } catch (error) {
        abandon(link, error);
      }
      if (link.position < 0) --index;
    }
  }

  push(links: readonly Link[] = this.all): void {
    for (let index = 0; index < links.length; ++index) {
      const link = links[index];
      try {
        link.push();
      } catch (error) {
        abandon(link, error);
      }
      if (link.position < 0) --index;
    }
  }

  free(): void {
    for (const block of this.blocks.splice(0)) c.free(block);
    for (const slots of this.freeSlots) slots.length = 0;
    this.next = this.end = 0;
  }
}
