// Keeps objects and properties equal. The world moves each bound property in a slot of the module's memory, and
// JavaScript compares and copies the slots by itself, so a frame makes no call into the module for any of them.
import {Column, type Unit} from './column.js';
import type {At} from './exports.js';
import type {Place} from './shapes.js';
import type {Target} from './target.js';
import {c, heap, reportThrown} from './wasm.js';

const blockSize = 1 << 12;

/** One binding. */
export interface Link {
  readonly target: Target;
  readonly property: string;
  readonly column: Column;
  readonly slot: At;
  /** In its column. */
  position: number;
}

/** Slots for one property, which lie together because they are mostly read together. */
class Slots {
  readonly free: At[] = [];
  readonly blocks: At[] = [];

  take(): At {
    if (this.free.length === 0) {
      const block = heap.allocate(blockSize);
      this.blocks.push(block);
      for (let slot = block + blockSize - 16; slot >= block; slot -= 16) this.free.push(slot);
    }
    return this.free.pop()!;
  }
}

/** All the bindings of a world. */
export class Links {
  /** While it is set, the game's getters and setters are running. */
  isCopying = false;
  /** A host function has run since all objects were last read, and may have written to some. */
  mayHaveChanged = false;
  private readonly columns: Column[] = [];
  private readonly columnsByPlace = new Map<string, Column>();
  private readonly slots = new Map<string, Slots>();
  private readonly thrown = new Map<Link, unknown>();

  /** It has a slot for four numbers, and is not yet in its column. */
  make(target: Target, property: string, place: Place, unit: Unit, addsWrites: boolean): Link {
    const name = `${place.shape} ${place.count} ${unit} ${addsWrites} ${place.key} ${place.secondKey}`;
    if (!this.columnsByPlace.has(name)) {
      this.columns.push(new Column(place, unit, addsWrites, (link, error) => this.thrown.set(link, error)));
      this.columnsByPlace.set(name, this.columns.at(-1)!);
    }
    if (!this.slots.has(property)) this.slots.set(property, new Slots());
    return {
      target,
      property,
      column: this.columnsByPlace.get(name)!,
      slot: this.slots.get(property)!.take(),
      position: 0,
    };
  }

  /** The world must have let go of its slot. */
  remove(link: Link): void {
    link.column.remove(link);
    this.slots.get(link.property)!.free.push(link.slot);
  }

  /** From these objects, or from all. */
  pull(links?: readonly Link[]): void {
    this.startCopying();
    if (links === undefined) this.mayHaveChanged = false;
    if (links === undefined) for (const column of this.columns) column.pull(0, column.links.length);
    else for (const {column, position} of links) column.pull(position, position + 1);
    this.endCopying();
  }

  push(links?: readonly Link[]): void {
    if (this.mayHaveChanged) this.pull(links);
    this.startCopying();
    if (links === undefined) for (const column of this.columns) column.push(0, column.links.length);
    else for (const {column, position} of links) column.push(position, position + 1);
    this.endCopying();
  }

  checkNotCopying(): void {
    if (this.isCopying) throw new Error("kinecue: a bound object's getters and setters must not call its world");
  }

  /** Once the world has ended. */
  free(): void {
    for (const column of this.columns) while (column.links.length > 0) column.links.at(-1)!.target.dropLinks();
    for (const {blocks} of this.slots.values()) blocks.forEach((block) => c.free(block));
    this.slots.clear();
  }

  private startCopying(): void {
    this.checkNotCopying();
    this.isCopying = true;
  }

  /** An object that throws, as a destroyed PixiJS container does, would do so in every frame. So its binding ends. */
  private endCopying(): void {
    this.isCopying = false;
    if (this.thrown.size === 0) return;
    for (const [{target, property}, cause] of this.thrown) {
      target.unbind(property);
      const message = `kinecue: '${property}' is unbound, since its object threw. Destroy a target before its object.`;
      reportThrown(new Error(message, {cause}));
    }
    this.thrown.clear();
  }
}
