// How the game draws effects: one object of its own for each pooled instance.
import type {Core} from './core.js';
import type {Effect} from './effect.js';
import type {At} from './exports.js';
import {backendLayout, changeLayout, rowLayout} from './layout.js';
import {type Cell, Library} from './library.js';
import {Pose} from './pose.js';
import {c, heap, reportThrown} from './wasm.js';

/** The row of an effect table that an object is wanted for. */
export interface EffectRow {
  /** The name, or the digits of an integer id. */
  readonly id: string;
  readonly name: string;
  readonly filePath: string;
  readonly group: string;
  readonly resType: number;
  readonly repeatCount: number;
  /** As `Library.cell`. It can be called until `create` returns. */
  cell(column: string, item?: number): Cell | undefined;
}

/**
 * Each object gets `create`, then any number of rounds of `start`, `move`..., `stop` and `recycle`, then `destroy`.
 * `create` and `length` may only read the world. A pose is reused, so copy what you keep of it.
 */
export interface Backend<Shown = unknown> {
  /** Makes a hidden object. Nothing if that fails, which the world reports. */
  create(row: EffectRow): Shown | undefined;
  /** Shows it, playing at speed 1. `age` is how far to skip ahead: 0 but after a restore or a lost object. */
  start(object: Shown, pose: Pose, age: number): void;
  /** At most once an update, and only if the pose changed. */
  move(object: Shown, pose: Pose): void;
  /** Its instance has ended. What it has emitted may fade until `recycle`. */
  stop(object: Shown): void;
  destroy(object: Shown): void;
  /** How long the object's resource plays, for a row with no `duration`. */
  length?(object: Shown): number;
  /** It is back in the pool, after the row's `linger`: hide what is left of it. */
  recycle?(object: Shown): void;
  setSpeed?(object: Shown, speed: number): void;
  /** Which instance it shows, until `stop`. It comes before each `start`, and again after a restore. */
  setInstance?(object: Shown, instance: Effect): void;
}

/** @internal The backends' objects, by the numbers that C knows them by. No number is used twice. */
export class BackendObjects {
  private readonly byId = new Map<number, unknown>();
  private readonly byObject = new Map<unknown, {id: number; resType: number}>();
  private lastId = 0;

  add(object: unknown, resType: number): number {
    this.byId.set(++this.lastId, object);
    this.byObject.set(object, {id: this.lastId, resType});
    return this.lastId;
  }

  get(id: number): unknown {
    return this.byId.get(id);
  }

  forget(object: unknown, id = this.byObject.get(object)?.id): {id: number; resType: number} | undefined {
    const known = this.byObject.get(object);
    this.byObject.delete(object);
    if (id !== undefined) this.byId.delete(id);
    return known;
  }
}

function rowAt(row: At): EffectRow {
  const library = new Library(row + rowLayout.library);
  return {
    id: heap.textIn(row + rowLayout.id),
    name: heap.textIn(row + rowLayout.name),
    filePath: heap.textIn(row + rowLayout.filePath),
    group: heap.textIn(row + rowLayout.group),
    resType: heap.word(row + rowLayout.resType) | 0,
    repeatCount: heap.word(row + rowLayout.repeatCount),
    cell(column, item) {
      return library.cell(this.id, column, item);
    },
  };
}

/** By their numbers in C. */
const enum Change {
  setInstance,
  start,
  move,
  setSpeed,
  stop,
  recycle,
  destroy,
}

const pose = new Pose();

function applyChange(core: Core, backend: Backend, change: At): void {
  const id = heap.word(change + changeLayout.object);
  const object = core.objects.get(id);
  // The game may have reported it lost since these changes were listed.
  if (object === undefined) return;
  switch (heap.word(change + changeLayout.type) as Change) {
    case Change.setInstance:
      return backend.setInstance?.(object, core.effects.require(change + changeLayout.instance));
    case Change.start:
      return backend.start(object, pose.read(change + changeLayout.pose), heap.number(change + changeLayout.number));
    case Change.move:
      return backend.move(object, pose.read(change + changeLayout.pose));
    case Change.setSpeed:
      return backend.setSpeed?.(object, heap.number(change + changeLayout.number));
    case Change.stop:
      return backend.stop(object);
    case Change.recycle:
      return backend.recycle?.(object);
    case Change.destroy:
      core.objects.forget(object, id);
      return backend.destroy(object);
  }
}

/** @internal Fills in a `kinecue_backend`. */
export function setBackend(at: At, core: Core, resType: number, backend: Backend): void {
  const context = core.addCallback((kind, first, second) => {
    if (kind === 'length') return backend.length?.(core.objects.get(first)) ?? 0;
    if (kind === 'create') {
      const object = backend.create(rowAt(first));
      if (object === undefined || object === null) return 0;
      heap.setWord(second, core.objects.add(object, resType));
      return 1;
    }
    for (let index = 0; index < second; ++index) {
      try {
        applyChange(core, backend, first + index * changeLayout.size);
      } catch (error) {
        reportThrown(error);
      }
    }
    return 0;
  });
  heap.setWord(at, backendLayout.size);
  heap.setWord(at + backendLayout.changeSize, changeLayout.size);
  heap.setWord(at + backendLayout.context, context);
  heap.setWord(at + backendLayout.create, c.address_of_create());
  heap.setWord(at + backendLayout.apply, c.address_of_apply());
  heap.setWord(at + backendLayout.length, c.address_of_length());
  heap.setWord(at + backendLayout.resType, resType);
}
