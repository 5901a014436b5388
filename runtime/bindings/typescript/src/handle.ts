// The objects that stand for a world's targets, playbacks, machines and effects.
import {noMembers} from './arguments.js';
import type {Core} from './core.js';
import type {At} from './exports.js';
import type {Target} from './target.js';
import {heap} from './wasm.js';

/** Once its thing has ended, or if it never started, a handle's methods do nothing and give false or 0. */
export abstract class Handle {
  /** @internal */
  readonly core: Core;
  /** With `generation`, what to store beside a snapshot. A world's `target` and its like give the handle back. */
  readonly index: number;
  readonly generation: number;

  /** @internal */
  constructor(core: Core, index: number, generation: number) {
    this.core = core;
    this.index = index;
    this.generation = generation;
  }

  /** `===` does as well, but not for a thing that has ended and been brought back by a restore or a rollback. */
  equals(other: this | undefined): boolean {
    return other?.core === this.core && other.index === this.index && other.generation === this.generation;
  }

  toJSON(): {index: number; generation: number} {
    return {index: this.index, generation: this.generation};
  }

  /** @internal As an argument of the present call. */
  get at(): At {
    return takeHandle(this.index, this.generation);
  }
}

/** A playback or a machine: what runs on a main target and on the targets of its roles. */
export abstract class Runner extends Handle {
  /** @internal These two are known if the game started it. */
  main: Target | undefined = undefined;
  /** @internal */
  members = noMembers;

  /** Its main target. */
  abstract get target(): Target | undefined;

  /** @internal Makes a call that may move its targets. */
  protected control(call: (world: At, handle: At) => number): boolean {
    const main = (this.main ??= this.target);
    this.core.pull(main, this.members);
    const hasWorked = call(this.core.begin(), this.at) !== 0;
    this.core.push(main, this.members);
    return hasWorked;
  }
}

/** @internal */
export function takeHandle(index: number, generation: number): At {
  const at = heap.take(8);
  heap.setWord(at, index);
  heap.setWord(at + 4, generation);
  return at;
}

/** A number that no other handle of its kind has, while there are fewer than two million at once. */
function keyOf(index: number, generation: number): number {
  return generation * 2 ** 21 + index;
}

/** @internal Gives each thing one object, for as long as an event may name it. */
export class HandleTable<Kind extends Handle> {
  /** By index, the newest. */
  private readonly slots: (Kind | undefined)[] = [];
  /** Those whose slots have been used again, since the last update began and before that. */
  private ended = new Map<number, Kind>();
  private endedBefore = new Map<number, Kind>();

  constructor(
    private readonly make: (index: number, generation: number) => Kind,
    private readonly onEnded?: (handle: Kind) => void,
  ) {}

  /** The object for the handle at this address, if it has one. */
  find(at: At): Kind | undefined {
    const index = heap.word(at);
    const generation = heap.word(at + 4);
    const newest = index < this.slots.length ? this.slots[index] : undefined;
    if (newest === undefined || newest.generation === generation) return newest;
    if (newest.generation < generation) return undefined;
    const key = keyOf(index, generation);
    const found = this.endedBefore.get(key) ?? this.ended.get(key);
    return found?.index === index ? found : undefined;
  }

  /** The same, but it makes one if need be. Nothing for a null handle. */
  get(at: At): Kind | undefined {
    return heap.word(at + 4) === 0 ? undefined : this.require(at);
  }

  /** The same, with an object for a null handle too. */
  require(at: At): Kind {
    const generation = heap.word(at + 4);
    if (generation === 0) return this.make(0, 0);
    return this.find(at) ?? this.add(this.make(heap.word(at), generation));
  }

  add(handle: Kind): Kind {
    while (this.slots.length <= handle.index) this.slots.push(undefined);
    const present = this.slots[handle.index];
    const isNewest = present === undefined || present.generation <= handle.generation;
    if (isNewest) this.slots[handle.index] = handle;
    const older = isNewest ? present : handle;
    if (older !== undefined && present !== handle) {
      this.ended.set(keyOf(older.index, older.generation), older);
      this.onEnded?.(older);
    }
    return handle;
  }

  /** An update begins. Its events are the last that can name what ended before it. */
  age(): void {
    const emptied = this.endedBefore;
    if (emptied.size > 0) emptied.clear();
    this.endedBefore = this.ended;
    this.ended = emptied;
  }

  /** After a restore or a rollback, the world gives the handles that it has taken back to new things. */
  dropUnless(isAlive: (handle: Kind) => boolean): void {
    this.ended.clear();
    this.endedBefore.clear();
    this.slots.forEach((handle, index) => {
      if (handle === undefined || isAlive(handle)) return;
      this.slots[index] = undefined;
      this.onEnded?.(handle);
    });
  }
}
