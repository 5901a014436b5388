// Kinecue for browsers and Node: data-driven tweens, pooled effects and state machines.
export type {Roles, Value} from './arguments.js';
export type {Backend, EffectRow} from './backend.js';
export type {Effect} from './effect.js';
export type {Effects, PoolCounters, SpawnOptions} from './effects.js';
export type {EventType, Listener, Reason, WorldEvent} from './events.js';
export {type Cell, type Diagnostic, type Library, load, LoadError, type Source} from './library.js';
export type {HostCall, Machine} from './machine.js';
export type {Playback} from './playback.js';
export type {Pose} from './pose.js';
export type {Filter, Selection} from './selection.js';
export type {BindOptions, MoveOptions, PlaybackOptions, PlayOptions, StartOptions, Target} from './target.js';
export {init} from './wasm.js';
export {
  type AddOptions,
  type Checkpoint,
  type PropertyType,
  type StoredHandle,
  World,
  type WorldOptions,
} from './world.js';
