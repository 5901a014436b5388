import {
  membersOf,
  numbersOf,
  own,
  readList,
  type Roles,
  setParameters,
  setRoles,
  setTarget,
  setValue,
  type Value,
} from './arguments.js';
import type {Core} from './core.js';
import type {Effect} from './effect.js';
import type {At} from './exports.js';
import {countersLayout, spawnOptionsLayout} from './layout.js';
import type {Target} from './target.js';
import {c, heap} from './wasm.js';

export interface SpawnOptions {
  /** Without one, it is a world spawn. A dead one is refused. */
  parent?: Target;
  /** Two or three numbers, relative to the parent if there is one. */
  position?: Exclude<Value, number | boolean | string>;
  /** A quaternion: x, y, z, w. */
  orientation?: Exclude<Value, number | boolean | string>;
  /** One number, or one for each axis. */
  scale?: Value;
  /** These two are for the row's tween. */
  with?: Readonly<Record<string, Value>>;
  roles?: Roles;
  /** For the instance's target. */
  userValue?: bigint | number;
}

export interface PoolCounters {
  live: number;
  free: number;
  /** Every instance ever made. */
  created: number;
  /** The most that were live at once. */
  peak: number;
  stolen: number;
  rejected: number;
}

function setFloats(field: At, name: string, value: Value | undefined, counts: readonly number[]): void {
  if (value === undefined) return;
  const numbers = numbersOf(value);
  if (!counts.includes(numbers.length))
    throw new TypeError(`kinecue: a spawn's ${name} takes ${counts.join(' or ')} numbers`);
  heap.f32.set(numbers, field >> 2);
}

/** A world's effects and their pools. */
export class Effects {
  /** @internal */
  constructor(private readonly core: Core) {}

  /** Spawns the row with this id or name. If that is refused the effect is not alive, and an event has the reason. */
  spawn(row: string | number, options: SpawnOptions = {}): Effect {
    const {core} = this;
    const layout = spawnOptionsLayout;
    const members = membersOf(core, options.roles);
    core.pull(options.parent && own(core, options.parent), members);
    const world = core.begin();
    const given = heap.takeStruct(layout.size);
    setParameters(given + layout.parameters, options.with);
    setRoles(given + layout.roles, members);
    if (options.userValue !== undefined) heap.u64[(given + layout.userValue) >> 3] = BigInt(options.userValue);
    if (options.scale !== undefined) setValue(given + layout.scale, options.scale);
    if (options.parent !== undefined) setTarget(given + layout.parent, options.parent);
    setFloats(given + layout.position, 'position', options.position, [2, 3]);
    setFloats(given + layout.orientation, 'orientation', options.orientation, [4]);
    const result = heap.take(8);
    c.kinecue_effect_spawn(result, world, heap.name(row), given);
    const effect = core.effects.require(result);
    core.push(undefined, members);
    return effect;
  }

  /** The live instances, oldest first. */
  get instances(): Effect[] {
    const world = this.core.begin();
    return readList(
      8,
      (into, capacity) => c.kinecue_effects_list(world, into, capacity),
      (at) => this.core.effects.require(at),
    );
  }

  /** Nothing for an unknown row. */
  counters(row: string | number): PoolCounters | undefined {
    const world = this.core.begin();
    const at = heap.takeStruct(countersLayout.size);
    if (c.kinecue_effects_counters(world, heap.name(row), at) === 0) return undefined;
    const large = (offset: number) => Number(heap.u64[(at + offset) >> 3]);
    return {
      live: heap.word(at + countersLayout.live),
      free: heap.word(at + countersLayout.free),
      created: large(countersLayout.created),
      peak: heap.word(at + countersLayout.peak),
      stolen: large(countersLayout.stolen),
      rejected: large(countersLayout.rejected),
    };
  }

  /** After `prewarm: false`: creates up to `count` instances, and returns how many are still to come. */
  prewarm(count = Infinity): number {
    return c.kinecue_effects_prewarm(this.core.begin(), Math.max(0, Math.min(count, 2 ** 31 - 1)));
  }

  /** Destroys the free instances beyond each row's `repeat_count`, and returns how many. */
  trim(): number {
    return c.kinecue_effects_trim(this.core.begin());
  }

  /** Says that a backend's object was destroyed behind the pool's back. The next update replaces it. */
  reportLost(object: unknown): boolean {
    const lost = this.core.objects.forget(object);
    return lost !== undefined && c.kinecue_effects_report_lost(this.core.begin(), lost.resType, BigInt(lost.id)) !== 0;
  }
}
