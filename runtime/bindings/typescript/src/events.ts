// What happened during a frame.
import {numberIn} from './arguments.js';
import type {Core} from './core.js';
import type {Effect} from './effect.js';
import type {At} from './exports.js';
import {eventLayout} from './layout.js';
import type {Machine} from './machine.js';
import type {Playback} from './playback.js';
import type {Target} from './target.js';
import {c, heap, reportThrown} from './wasm.js';

// By their numbers in C.
const eventTypes = [
  'tweenLooped',
  'tweenCompleted',
  'tweenStopped',
  'emitted',
  'stateEntered',
  'stateExited',
  'machineFinished',
  'called',
  'effectSpawned',
  'effectEnded',
  'effectRejected',
  'error',
] as const;
const reasons = [
  'none',
  'reversed',
  'expired',
  'stopped',
  'parentLost',
  'stolen',
  'unknown',
  'parent',
  'full',
  'cooldown',
  'backend',
  'badArgument',
  'badCall',
  'notFinite',
  'runaway',
] as const;

export type EventType = (typeof eventTypes)[number];
export type Reason = (typeof reasons)[number];
export type Listener = (event: WorldEvent) => void;

/** By a part of their hashes that is small enough to need no allocation. */
const knownNames = new Map<number, {low: number; high: number; text: string}>();
const mostKnownNames = 20_000;

/** One object serves for every event, so it can be read only until the listener returns. */
export class WorldEvent {
  /** @internal */
  at: At = 0;

  /** @internal */
  constructor(private readonly core: Core) {}

  get type(): EventType {
    return eventTypes[heap.word(this.field(eventLayout.type))];
  }

  /** The tween, an `emit`'s label, the state, the machine, the host action, the effect's id, or the name at fault. */
  get name(): string {
    const hash = this.field(eventLayout.nameHash) >> 2;
    const low = heap.i32[hash];
    const high = heap.i32[hash + 1];
    let known = knownNames.get(low & 0x3fffffff);
    if (known?.low !== low || known.high !== high) {
      if (knownNames.size >= mostKnownNames) knownNames.clear();
      knownNames.set(low & 0x3fffffff, (known = {low, high, text: heap.textIn(this.field(eventLayout.name))}));
    }
    return known.text;
  }

  /** When it happened, on the unscaled clock. */
  get time(): number {
    return heap.number(this.field(eventLayout.time));
  }

  get reason(): Reason {
    return reasons[heap.word(this.field(eventLayout.reason))];
  }

  /** For an error, a sentence that says what is wrong. */
  get message(): string {
    return heap.textIn(this.field(eventLayout.message));
  }

  /** The playback's or machine's main target; for an `emit` step, that of its role; for an effect, its parent. */
  get target(): Target | undefined {
    return this.core.targets.get(this.field(eventLayout.target));
  }

  /** The user value that `target` had when it happened. */
  get userValue(): bigint {
    return heap.u64[this.field(eventLayout.userValue) >> 3];
  }

  /** It came from at most one of these three. */
  get playback(): Playback | undefined {
    return this.core.playbacks.get(this.field(eventLayout.playback));
  }

  get machine(): Machine | undefined {
    return this.core.machines.get(this.field(eventLayout.machine));
  }

  get effect(): Effect | undefined {
    return this.core.effects.get(this.field(eventLayout.effect));
  }

  /** For an event from the tween of an effect's row: that instance, and where it was in the world. */
  get instance(): Effect | undefined {
    return this.core.effects.get(this.field(eventLayout.instance));
  }

  get position(): {x: number; y: number; z: number} {
    const at = this.field(eventLayout.position) >> 2;
    return {x: heap.f32[at], y: heap.f32[at + 1], z: heap.f32[at + 2]};
  }

  /** The number of that name from an action's `with`, or 0. */
  number(name: string): number {
    return numberIn(this.field(eventLayout.numbers), name);
  }

  private field(offset: number): At {
    if (this.at === 0)
      throw new Error('kinecue: an event can be read only in its listener, until the world is restored');
    return this.at + offset;
  }
}

const completed = eventTypes.indexOf('tweenCompleted');
const ended = eventTypes.indexOf('effectEnded');
const failed = eventTypes.indexOf('error');

function notify<Argument>(listener: (argument: Argument) => void, argument: Argument): void {
  try {
    listener(argument);
  } catch (error) {
    reportThrown(error);
  }
}

/** @internal Hands each update's events to the game. */
export class Dispatcher {
  /** By type. A list is replaced and never changed, so that a listener may add or remove one. */
  private readonly listeners: (readonly Listener[])[] = eventTypes.map(() => []);
  private readonly event: WorldEvent;

  constructor(private readonly core: Core) {
    this.event = new WorldEvent(core);
  }

  get isDispatching(): boolean {
    return this.event.at !== 0;
  }

  add(type: EventType, listener: Listener): () => void {
    const number = eventTypes.indexOf(type);
    if (number < 0)
      throw new TypeError(`kinecue: there is no event type '${type}'; choose from ${eventTypes.join(', ')}`);
    // Each call has its own entry, so one function may be added twice and removed once.
    const entry: Listener = (event) => listener(event);
    this.listeners[number] = [...this.listeners[number], entry];
    return () => {
      this.listeners[number] = this.listeners[number].filter((other) => other !== entry);
    };
  }

  /** The rest of the events are of a time that has been taken back, or of a world that has ended. */
  abandon(): void {
    this.event.at = 0;
  }

  dispatch(): void {
    const {core, event} = this;
    const world = core.begin();
    const count = heap.take(4);
    const first = c.kinecue_world_events(world, eventLayout.size, count);
    const end = first + heap.word(count) * eventLayout.size;
    for (let at = first; at < end; at += eventLayout.size) {
      event.at = at;
      const type = heap.word(at + eventLayout.type);
      const listeners = this.listeners[type];
      if (type === failed && listeners.length === 0) console.error('kinecue:', event.message);
      // The world has let go of the slots of an instance's target.
      if (type === ended) core.effects.find(at + eventLayout.effect)?.knownTarget?.dropLinks();
      const playback = type === completed ? core.playbacks.find(at + eventLayout.playback) : undefined;
      if (playback?.onComplete !== undefined) for (const callback of playback.onComplete) notify(callback, playback);
      for (let index = 0; index < listeners.length && this.isDispatching; ++index) notify(listeners[index], event);
      if (!this.isDispatching) return;
    }
    event.at = 0;
  }
}
