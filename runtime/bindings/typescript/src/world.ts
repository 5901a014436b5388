import {own, setList, setTarget, takeValue, type Value} from './arguments.js';
import {type Backend, setBackend} from './backend.js';
import {Core} from './core.js';
import type {Effect} from './effect.js';
import {Effects} from './effects.js';
import {Dispatcher, type EventType, type Listener} from './events.js';
import type {At} from './exports.js';
import {Handle, type HandleTable, takeHandle} from './handle.js';
import {backendLayout, propertyTypes, propertyWidths, worldOptionsLayout} from './layout.js';
import {bytesOf, type Library} from './library.js';
import {HostCall, type Machine} from './machine.js';
import type {Playback} from './playback.js';
import {type Filter, Selection} from './selection.js';
import type {BindOptions, Target} from './target.js';
import {c, heap} from './wasm.js';

export interface WorldOptions {
  /** By `res_type`, which is 1 by default. With none, the pools work headless. */
  backends?: Readonly<Record<number, Backend>>;
  /** False leaves the pools empty, for `effects.prewarm` to fill. */
  prewarm?: boolean;
  /** For shakes and for `random()`. */
  seed?: bigint | number;
}

export interface AddOptions extends Pick<BindOptions, 'onWrite'> {
  userValue?: bigint | number;
}

export type PropertyType = Exclude<(typeof propertyTypes)[number], 'none'>;

/** What the game stored of a handle, beside a snapshot. */
export interface StoredHandle {
  readonly index: number;
  readonly generation: number;
}

function destroyCheckpoint({core, index, generation}: {core: Core} & StoredHandle): void {
  c.kinecue_checkpoint_destroy(core.begin(), takeHandle(index, generation));
}

const unreachable = new FinalizationRegistry(destroyCheckpoint);

/** A copy of its world to roll back to. It is several times as fast as a snapshot, but cannot be stored. */
export class Checkpoint extends Handle {
  /** Frees it now, and not when the garbage collector gets to it. */
  dispose(): void {
    destroyCheckpoint(this);
  }
}

/** One clock, and everything that runs on it. Times are in seconds. */
export class World {
  readonly effects: Effects;
  private readonly core = new Core();
  private readonly dispatcher = new Dispatcher(this.core);

  constructor(library?: Library, options: WorldOptions = {}) {
    if (c === undefined) throw new Error("kinecue: await 'load' or 'init' before you make a world");
    const {core} = this;
    const layout = worldOptionsLayout;
    this.effects = new Effects(core);
    this.noteProperties(library);
    heap.begin();
    const given = heap.takeStruct(layout.size);
    heap.u64[(given + layout.seed) >> 3] = BigInt(options.seed ?? 0);
    heap.setFlag(given + layout.skipPrewarm, options.prewarm === false);
    const backends = Object.entries(options.backends ?? {});
    if (!backends.every(([key]) => /^-?\d+$/.test(key))) throw new TypeError("kinecue: a backend's key is a number");
    setList(given + layout.backends, backends, backendLayout.size, (at, [resType, backend]) =>
      setBackend(at, core, Number(resType), backend),
    );
    const result = heap.take(8);
    c.kinecue_world_create(result, library?.at ?? takeHandle(0, 0), given);
    core.index = heap.word(result);
    core.generation = heap.word(result + 4);
  }

  /** Destroys the backends' objects, and frees its memory. From then on its calls and its handles do nothing. */
  dispose(): void {
    const {core} = this;
    c.kinecue_world_destroy(core.begin());
    core.isDisposed = true;
    this.dispatcher.abandon();
    // From a callback, the world ends only when its outermost call returns.
    if (core.callbackDepth > 0) queueMicrotask(() => core.free());
    else core.free();
  }

  /** Reads the bound objects, moves the clock on, writes the objects, and then calls the listeners. */
  update(seconds: number): void {
    const {core} = this;
    if (core.callbackDepth > 0 || this.dispatcher.isDispatching) {
      throw new Error("kinecue: 'update' cannot be called from a listener or a callback");
    }
    core.targets.age();
    core.playbacks.age();
    core.machines.age();
    core.effects.age();
    core.links.pull();
    c.kinecue_world_update(core.begin(), seconds);
    core.links.push();
    this.dispatcher.dispatch();
  }

  /** Calls the listener at the end of each update, for each event of this type. Returns a function that removes it. */
  on(type: EventType, listener: Listener): () => void {
    return this.dispatcher.add(type, listener);
  }

  /** The unscaled clock. */
  get now(): number {
    return c.kinecue_world_now(this.core.begin());
  }

  get scaledNow(): number {
    return c.kinecue_world_scaled_now(this.core.begin());
  }

  /** From 0 to 1,000: pause, slow motion. */
  get timeScale(): number {
    return c.kinecue_world_time_scale(this.core.begin());
  }

  set timeScale(scale: number) {
    c.kinecue_world_set_time_scale(this.core.begin(), scale);
  }

  /** Makes a target. If it is given an object, it binds each property that the object has a field for. */
  add(object?: object, options: AddOptions = {}): Target {
    const world = this.core.begin();
    const result = heap.take(8);
    c.kinecue_target_create(result, world, BigInt(options.userValue ?? 0));
    const target = this.core.targets.require(result);
    if (object !== undefined) target.bindAll(object, options.onWrite, 'object');
    return target;
  }

  /** The live targets, the instances of effects among them. */
  get targetCount(): number {
    return c.kinecue_targets_count(this.core.begin());
  }

  /** Adds a property, as `properties:` does in data. */
  declare(property: string, type: PropertyType, initial?: Value): boolean {
    const number = propertyTypes.indexOf(type);
    const isDeclared = c.kinecue_property_declare(this.core.begin(), heap.name(property), number, takeValue(initial));
    if (isDeclared !== 0) this.core.declared.add(property);
    return isDeclared !== 0;
  }

  /** Gets one property of many targets at once, with their components side by side. A dead one's are left alone. */
  read(property: string, targets: readonly Target[], into: Float32Array | Float64Array | Int32Array | number[]): void {
    const {core} = this;
    for (let index = 0; index < targets.length; ++index) core.pull(own(core, targets[index]));
    const world = core.begin();
    const number = c.kinecue_property_type(world, heap.name(property));
    if (core.isDisposed) return;
    if (number === 0) throw new TypeError(`kinecue: there is no property named '${property}'`);
    const count = targets.length * propertyWidths[number];
    if (into.length < count) throw new RangeError(`kinecue: reading '${property}' needs room for ${count} numbers`);
    const handles = heap.take(8 * targets.length);
    for (let index = 0; index < targets.length; ++index) setTarget(handles + 8 * index, targets[index]);
    const values = heap.take(4 * count);
    const type = propertyTypes[number];
    const first = type === 'bool' ? values : values >> 2;
    let view = viewOf(type);
    for (let index = 0; index < count; ++index) view[first + index] = into[index];
    c.kinecue_targets_read(world, heap.name(property), number, handles, targets.length, values);
    view = viewOf(type);
    for (let index = 0; index < count; ++index) into[index] = view[first + index];
  }

  /** Many playbacks at once: `world.select({tag: 'ui'}).stop()`, `world.select('all').pause()`. */
  select(filter: Filter | 'all'): Selection {
    return new Selection(this.core, filter);
  }

  /** Supplies an ease that the data lists under `host.eases`. It maps progress in 0..1, and must not call the world. */
  setEase(name: string, ease: (progress: number) => number): boolean {
    const context = this.core.addCallback((_kind, progress) => ease(progress));
    return c.kinecue_set_ease(this.core.begin(), heap.name(name), c.address_of_ease(), context) !== 0;
  }

  /** The function for a name in `host.actions`. It runs at its tick, in the middle of the machine's step. */
  setAction(name: string, action: (call: HostCall) => void): boolean {
    const context = this.addHostFunction(action);
    return c.kinecue_set_action(this.core.begin(), heap.name(name), c.address_of_action(), context) !== 0;
  }

  /** The function for a name in `host.guards`. */
  setGuard(name: string, guard: (call: HostCall) => boolean): boolean {
    const context = this.addHostFunction(guard);
    return c.kinecue_set_guard(this.core.begin(), heap.name(name), c.address_of_guard(), context) !== 0;
  }

  /** Swaps the data under what is running. */
  reload(library: Library): boolean {
    this.core.links.pull();
    const isReloaded = c.kinecue_world_reload(this.core.begin(), library.at) !== 0;
    if (isReloaded) this.noteProperties(library);
    this.core.links.push();
    return isReloaded;
  }

  /** Equal for equal simulations, on every machine and in every language. */
  hash(): bigint {
    this.core.links.pull();
    return BigInt.asUintN(64, c.kinecue_world_hash(this.core.begin()));
  }

  /** Everything that is running, as bytes that any later release restores, in any language. */
  save(): Uint8Array {
    this.core.links.pull();
    const world = this.core.begin();
    const size = heap.take(4);
    const bytes = c.kinecue_world_save(world, size);
    if (bytes === 0) throw new Error('kinecue: a world cannot be saved from a callback, or once it is disposed');
    return heap.u8.slice(bytes, bytes + heap.word(size));
  }

  /** Puts the world back as it was saved. Bad bytes change nothing, and it throws an error that says why. */
  restore(snapshot: ArrayBuffer | ArrayBufferView): void {
    const bytes = bytesOf(snapshot);
    let reason = 0;
    const isBack = this.goBack((world) => {
      reason = heap.take(4);
      return c.kinecue_world_restore(world, heap.takeBytes(bytes), bytes.length, reason);
    });
    if (!isBack) throw new Error(`kinecue: ${heap.textIn(reason)}`);
  }

  /** Copies the world. Pass an earlier checkpoint to reuse its memory. */
  checkpoint(into: Checkpoint = this.makeCheckpoint()): Checkpoint {
    this.core.links.pull();
    if (c.kinecue_world_checkpoint(this.core.begin(), into.at) !== 0) return into;
    throw new Error('kinecue: a checkpoint cannot be taken from a callback, or into one that is disposed or foreign');
  }

  /** Puts the world back as it was at one of its own checkpoints. False for any other, and from a callback. */
  rollBack(checkpoint: Checkpoint): boolean {
    return this.goBack((world) => c.kinecue_world_roll_back(world, checkpoint.at));
  }

  /** These four give a handle back after a restore. Nothing if its thing is not alive. */
  target(stored: StoredHandle): Target | undefined {
    return this.revive(this.core.targets, c.kinecue_target_is_alive, stored);
  }

  playback(stored: StoredHandle): Playback | undefined {
    return this.revive(this.core.playbacks, c.kinecue_playback_is_alive, stored);
  }

  machine(stored: StoredHandle): Machine | undefined {
    return this.revive(this.core.machines, c.kinecue_machine_is_alive, stored);
  }

  effect(stored: StoredHandle): Effect | undefined {
    return this.revive(this.core.effects, c.kinecue_effect_is_alive, stored);
  }

  private revive<Kind extends Handle>(
    table: HandleTable<Kind>,
    isAlive: (world: At, handle: At) => number,
    {index, generation}: StoredHandle,
  ): Kind | undefined {
    const world = this.core.begin();
    const handle = takeHandle(index, generation);
    return isAlive(world, handle) !== 0 ? table.get(handle) : undefined;
  }

  private noteProperties(library: Library | undefined): void {
    for (const property of library?.names('properties') ?? []) this.core.declared.add(property);
  }

  private addHostFunction(hostFunction: (call: HostCall) => unknown): number {
    const call = new HostCall(this.core);
    return this.core.addCallback((_kind, at) => call.run(at, hostFunction));
  }

  private makeCheckpoint(): Checkpoint {
    const world = this.core.begin();
    const result = heap.take(8);
    c.kinecue_checkpoint_create(result, world);
    const checkpoint = new Checkpoint(this.core, heap.word(result), heap.word(result + 4));
    unreachable.register(checkpoint, {core: this.core, ...checkpoint.toJSON()});
    return checkpoint;
  }

  private goBack(call: (world: At) => number): boolean {
    const {core} = this;
    core.links.pull();
    core.afterGoingBack = this.forgetFuture;
    const isBack = call(core.begin()) !== 0;
    if (isBack) core.finishGoingBack();
    core.afterGoingBack = undefined;
    return isBack;
  }

  /** Drops what belongs to the time that has been taken back, and writes the objects. */
  private readonly forgetFuture = (): void => {
    const {core} = this;
    this.dispatcher.abandon();
    core.targets.dropUnless((target) => target.isAlive);
    core.machines.dropUnless((machine) => machine.isAlive);
    core.effects.dropUnless((effect) => effect.isAlive);
    core.playbacks.dropUnless((playback) => {
      playback.onComplete = undefined;
      return playback.isAlive;
    });
    core.links.push();
  };
}

function viewOf(type: (typeof propertyTypes)[number]): Uint8Array | Int32Array | Float32Array {
  if (type === 'bool') return heap.u8;
  return type === 'int' ? heap.i32 : heap.f32;
}
