import {
  membersOf,
  type Roles,
  setParameters,
  setRoles,
  setTags,
  setVariables,
  takeValueOf,
  type Value,
  valueAt,
} from './arguments.js';
import {Unit} from './column.js';
import type {At} from './exports.js';
import {Handle} from './handle.js';
import {
  moveOptionsLayout,
  playOptionsLayout,
  propertyTypes,
  propertyWidths,
  startOptionsLayout,
  valueLayout,
} from './layout.js';
import type {Link} from './links.js';
import type {Machine} from './machine.js';
import type {Playback} from './playback.js';
import {findPlace, type Owner} from './shapes.js';
import {c, heap} from './wasm.js';

export interface PlaybackOptions {
  /** For selections, besides the tween's own. */
  tags?: readonly string[];
  /** From -1,000 to 1,000. Below 0, a finite tween starts at its end. */
  speed?: number;
  /** In seconds, as all times are. */
  delay?: number;
  /** Stays at its end, paused, until it is stopped. */
  keep?: boolean;
  /** Runs at the end of the update in which it completes. A restore or a rollback drops it. */
  onComplete?: (playback: Playback) => void;
}

export interface PlayOptions extends PlaybackOptions {
  /** Values for the tween's `params`. */
  with?: Readonly<Record<string, Value>>;
  roles?: Roles;
}

export interface MoveOptions extends PlaybackOptions {
  /** A built-in ease such as 'back_out', one of the data's, or one from `setEase`. Linear by default. */
  ease?: string;
  /** For events and selections. */
  name?: string;
  /** Ignores the time scales of the world and of its target. */
  unscaled?: boolean;
}

export interface StartOptions {
  /** They take the place of the variables' initial values. */
  with?: Readonly<Record<string, number | boolean>>;
  roles?: Roles;
}

export interface BindOptions {
  /**
   * What it means when the game changes the object. With 'shift', the default, the difference is added to the base.
   * With 'set' the new value is the base: that is for a position that is copied in from a physics body.
   */
  onWrite?: 'shift' | 'set';
  /** The object's angles are in radians. */
  radians?: boolean;
}

/** Whose value a new binding starts from. */
type StartFrom = 'object' | 'target';

const noOptions = {};

/** Something with properties that can be moved. `World.add` makes one. */
export class Target extends Handle {
  /** What was given to `World.add` or to `attach`. */
  object: unknown = undefined;
  /** @internal */
  links: Link[] = [];

  get isAlive(): boolean {
    return c.kinecue_target_is_alive(this.core.begin(), this.at) !== 0;
  }

  /** The game's to use, such as for an entity's id. A snapshot holds it. */
  get userValue(): bigint {
    return BigInt.asUintN(64, c.kinecue_target_user_value(this.core.begin(), this.at));
  }

  set userValue(value: bigint | number) {
    c.kinecue_target_set_user_value(this.core.begin(), this.at, BigInt(value));
  }

  /** From 0 to 1,000. It scales the target's playbacks, machines and attached effects. */
  get timeScale(): number {
    return c.kinecue_target_time_scale(this.core.begin(), this.at);
  }

  set timeScale(scale: number) {
    c.kinecue_target_set_time_scale(this.core.begin(), this.at, scale);
  }

  /** Unbinds it, stops its machines and playbacks, and orphans its effects. */
  destroy(): boolean {
    const known = this.known();
    const wasAlive = c.kinecue_target_destroy(this.core.begin(), this.at) !== 0;
    known?.dropLinks();
    return wasAlive;
  }

  /** Plays a tween of the data. */
  play(tween: string, options: PlayOptions = noOptions): Playback {
    const {core} = this;
    const members = membersOf(core, options.roles);
    core.pull(this, members);
    const world = core.begin();
    const given = takePlaybackOptions(playOptionsLayout, options);
    setParameters(given + playOptionsLayout.parameters, options.with);
    setRoles(given + playOptionsLayout.roles, members);
    const result = heap.take(8);
    c.kinecue_play(result, world, heap.name(tween), this.at, given);
    return core.playbacks.require(result).started(this, members, options);
  }

  /** Moves one property, or one component such as 'position.x', to a value. */
  to(property: string, value: Value, seconds: number, options: MoveOptions = noOptions): Playback {
    return this.move(c.kinecue_move_to, property, value, seconds, options);
  }

  /** Adds an amount, on top of whatever else moves the property. */
  by(property: string, amount: Value, seconds: number, options: MoveOptions = noOptions): Playback {
    return this.move(c.kinecue_move_by, property, amount, seconds, options);
  }

  /** Starts a state machine of the data. */
  start(machine: string, options: StartOptions = noOptions): Machine {
    const {core} = this;
    const members = membersOf(core, options.roles);
    core.pull(this, members);
    const world = core.begin();
    const given = heap.takeStruct(startOptionsLayout.size);
    setVariables(given + startOptionsLayout.variables, options.with);
    setRoles(given + startOptionsLayout.roles, members);
    const result = heap.take(8);
    c.kinecue_machine_start(result, world, heap.name(machine), this.at, given);
    const started = Object.assign(core.machines.require(result), {main: this, members});
    core.push(this, members);
    return started;
  }

  /** What a property shows now: an array for a vector, and otherwise a number, which for a bool is 0 or 1. */
  get(property: 'position' | 'rotation' | 'orientation' | 'scale' | 'color'): number[];
  get<Shown extends number | number[] = number>(property: string): Shown;
  get(property: string): number | number[] {
    this.core.pull(this);
    const numbers = this.numbersOf(property);
    return numbers.length > 1 ? numbers : (numbers[0] ?? 0);
  }

  /** Replaces the base. Offsets, such as a shake, stay on top of it. */
  set(property: string, value: Value): boolean {
    return this.change(c.kinecue_target_set, property, value);
  }

  /** Adds to the base. */
  shift(property: string, amount: Value): boolean {
    return this.change(c.kinecue_target_shift, property, amount);
  }

  /**
   * Binds the object as `World.add` does, in place of all other bindings, but gives it the target's values.
   * It is for a target that a restore or a rollback has brought back, and for an effect's.
   */
  attach(object: object, {onWrite}: Pick<BindOptions, 'onWrite'> = noOptions): void {
    this.unbindAll();
    this.bindAll(object, onWrite, 'target');
    this.core.push(this);
  }

  /** @internal */
  bindAll(object: object, onWrite: BindOptions['onWrite'], startFrom: StartFrom): void {
    const owner = object as Owner;
    this.object = object;
    const bindFirst = (property: string, ...keys: string[]) =>
      keys.some((key) => this.tryBind(property, owner, key, {onWrite, radians: key === 'rotation'}, startFrom));
    bindFirst('position', 'position');
    bindFirst('scale', 'scale');
    bindFirst('opacity', 'alpha', 'opacity');
    bindFirst('color', 'tint', 'color');
    // In three.js a quaternion is another spelling of the rotation, so only one of the two is bound.
    if (!bindFirst('rotation', 'rotation') && !bindFirst('angle', 'rotation', 'angle')) {
      bindFirst('orientation', 'orientation', 'quaternion');
    }
    for (const property of this.core.declared) bindFirst(property, property);
  }

  /**
   * From now on the property is kept in `owner[key]`, and starts from the value there. That is a number, a boolean, an
   * array, or an object with x, y, z, w or r, g, b, a; a colour may be a number such as 0xff8800. False if the target
   * is dead. It throws if there is no such property, or the field does not fit it.
   */
  bind(property: string, owner: object, key: string = property, options: BindOptions = noOptions): boolean {
    if (this.tryBind(property, owner as Owner, key, options, 'object')) return true;
    if (!this.isAlive) return false;
    throw new TypeError(`kinecue: '${property}' is no whole property, or the field '${key}' does not fit it`);
  }

  /** The world keeps the property again. False if it was not bound. */
  unbind(property: string): boolean {
    const whole = property === 'angle' ? 'rotation' : property;
    const links = this.known()?.links ?? this.links;
    const index = links.findIndex((link) => link.property === whole);
    if (index < 0) return false;
    const wasBound = c.kinecue_target_unbind(this.core.begin(), this.at, heap.name(whole)) !== 0;
    this.core.links.remove(links.splice(index, 1)[0]);
    return wasBound;
  }

  /** @internal */
  unbindAll(): void {
    for (const {property} of [...(this.known() ?? this).links]) this.unbind(property);
  }

  /** @internal For a target that has ended, and so has let go of its slots. */
  dropLinks(): void {
    while (this.links.length > 0) this.core.links.remove(this.links.pop()!);
  }

  /** The object that the world has for this target. After a rollback that may be another, which then has the links. */
  private known(): Target | undefined {
    heap.begin();
    return this.core.targets.find(this.at);
  }

  private numbersOf(property: string): number[] {
    const world = this.core.begin();
    const result = heap.take(valueLayout.size);
    c.kinecue_target_get(result, world, this.at, heap.name(property));
    return valueAt(result);
  }

  private change(call: typeof c.kinecue_target_set, property: string, value: Value): boolean {
    this.core.pull(this);
    const world = this.core.begin();
    const hasWorked = call(world, this.at, heap.name(property), takeValueOf(world, property, value)) !== 0;
    this.core.push(this);
    return hasWorked;
  }

  private move(
    call: typeof c.kinecue_move_to,
    property: string,
    value: Value,
    seconds: number,
    options: MoveOptions,
  ): Playback {
    this.core.pull(this);
    const world = this.core.begin();
    const given = takePlaybackOptions(moveOptionsLayout, options);
    heap.setWord(given + moveOptionsLayout.ease, heap.name(options.ease));
    heap.setWord(given + moveOptionsLayout.name, heap.name(options.name));
    heap.setFlag(given + moveOptionsLayout.unscaled, options.unscaled);
    const result = heap.take(8);
    call(result, world, this.at, heap.name(property), takeValueOf(world, property, value), seconds, given);
    return this.core.playbacks.require(result).started(this, undefined, options);
  }

  private tryBind(property: string, owner: Owner, key: string, options: BindOptions, startFrom: StartFrom): boolean {
    const {core} = this;
    const whole = property === 'angle' ? 'rotation' : property;
    const typeNumber = whole.includes('.') ? 0 : c.kinecue_property_type(core.begin(), heap.name(whole));
    const type = propertyTypes[typeNumber];
    const width = propertyWidths[typeNumber];
    const place = width > 0 ? findPlace(owner, key, type, whole === property ? width : 1) : undefined;
    if (place === undefined || !this.isAlive) return false;

    const known = this.known() ?? core.targets.add(this);
    this.links = known.links;
    known.object ??= this.object;
    this.unbind(whole);
    const isWhole = type === 'int' || type === 'bool';
    const addsWrites = options.onWrite !== 'set' && type !== 'bool' && type !== 'quat';
    const link = core.links.make(
      known,
      whole,
      place,
      isWhole ? Unit.whole : options.radians ? Unit.radians : Unit.same,
      addsWrites,
    );
    // The components that the object lacks live in the slot alone.
    const shown = this.numbersOf(whole);
    (isWhole ? heap.i32 : heap.f32).set(shown, link.slot >> 2);
    link.column.add(link, owner, (link.slot >> 2) + (whole === property ? 0 : 2), startFrom === 'target');
    this.links.push(link);
    if (startFrom === 'object') core.links.pull([link]);
    // If the object threw, the link has ended already.
    if (!this.links.includes(link)) return false;
    const onWrite = options.onWrite === 'set' ? 1 : 0;
    c.kinecue_target_bind(core.begin(), this.at, heap.name(whole), typeNumber, link.slot, onWrite);
    return true;
  }
}

/** The fields that the options of a play and of a move share. */
function takePlaybackOptions(
  layout: typeof playOptionsLayout | typeof moveOptionsLayout,
  options: PlaybackOptions,
): At {
  const given = heap.takeStruct(layout.size);
  setTags(given + layout.tags, options.tags);
  heap.setNumber(given + layout.speed, options.speed ?? 1);
  heap.setFlag(given + layout.exactSpeed, true);
  heap.setNumber(given + layout.delay, options.delay ?? 0);
  heap.setFlag(given + layout.keep, options.keep);
  return given;
}
