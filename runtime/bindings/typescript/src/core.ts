// What the parts of one world share.
import {type Member, noMembers} from './arguments.js';
import {BackendObjects} from './backend.js';
import {Effect} from './effect.js';
import type {At} from './exports.js';
import {HandleTable, takeHandle} from './handle.js';
import {Links} from './links.js';
import {Machine} from './machine.js';
import {Playback} from './playback.js';
import {Target} from './target.js';
import {type Callback, callbacks, heap} from './wasm.js';

let lastContext = 0;

export class Core {
  /** The C handle. */
  index = 0;
  generation = 0;
  isDisposed = false;
  /** How many of the game's functions are running inside calls of this world. */
  callbackDepth = 0;
  /** What a restore or a rollback must do once it has worked, before the backends hear of it. */
  afterGoingBack: (() => void) | undefined = undefined;
  /** The properties that the data and `declare` have added. */
  readonly declared = new Set<string>();

  readonly objects = new BackendObjects();
  readonly links = new Links();
  readonly targets = new HandleTable<Target>(
    (index, generation) => new Target(this, index, generation),
    (target) => target.dropLinks(),
  );
  readonly playbacks = new HandleTable((index, generation) => new Playback(this, index, generation));
  readonly machines = new HandleTable((index, generation) => new Machine(this, index, generation));
  readonly effects = new HandleTable((index, generation) => new Effect(this, index, generation));

  private readonly contexts: number[] = [];
  private readonly texts = new Map<At, string>();

  /** Starts a call, and gives the world as its argument. Take every other argument after this one. */
  begin(): At {
    this.links.checkNotCopying();
    heap.begin();
    return takeHandle(this.index, this.generation);
  }

  /** Before a call: takes in what the game has changed in the objects of these targets. */
  pull(main: Target | undefined, members: readonly Member[] = noMembers): void {
    if (main !== undefined) this.links.pull(main.links);
    for (const {target} of members) this.links.pull(target.links);
  }

  /** After it: writes to those objects what the call has changed. */
  push(main: Target | undefined, members: readonly Member[] = noMembers): void {
    if (main !== undefined) this.links.push(main.links);
    for (const {target} of members) this.links.push(target.links);
  }

  /** Gives the `context` for C. It is kept to the world's end, since a rollback may bring a replaced function back. */
  addCallback(callback: Callback): number {
    if (this.isDisposed) return 0;
    callbacks.set(++lastContext, (kind, first, second) => {
      ++this.callbackDepth;
      try {
        if (kind === 'apply') this.finishGoingBack();
        if (kind === 'action' || kind === 'guard') this.links.mayHaveChanged = true;
        return callback(kind, first, second);
      } finally {
        --this.callbackDepth;
      }
    });
    this.contexts.push(lastContext);
    return lastContext;
  }

  finishGoingBack(): void {
    const work = this.afterGoingBack;
    this.afterGoingBack = undefined;
    work?.();
  }

  /** For text that lasts as long as the world. */
  lastingText(at: At): string {
    let text = this.texts.get(at);
    if (text === undefined) this.texts.set(at, (text = heap.text(at)));
    return text;
  }

  /** Once the C world has ended. */
  free(): void {
    for (const context of this.contexts.splice(0)) callbacks.delete(context);
    this.targets.dropUnless(() => false);
    this.links.free();
  }
}
