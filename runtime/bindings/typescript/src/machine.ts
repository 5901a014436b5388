import {numberIn, readList, setNumbers, setVariables} from './arguments.js';
import type {Core} from './core.js';
import type {At} from './exports.js';
import {Runner} from './handle.js';
import {hostCallLayout, variableLayout} from './layout.js';
import type {Target} from './target.js';
import {c, heap} from './wasm.js';

/** A running state machine. `Target.start` makes one. */
export class Machine extends Runner {
  /** True until it is stopped, also once it has finished. */
  get isAlive(): boolean {
    return c.kinecue_machine_is_alive(this.core.begin(), this.at) !== 0;
  }

  /** Whether it has reached a top-level `final` state. */
  get isFinished(): boolean {
    return c.kinecue_machine_is_finished(this.core.begin(), this.at) !== 0;
  }

  get target(): Target | undefined {
    if (this.main !== undefined) return this.main;
    const world = this.core.begin();
    const result = heap.take(8);
    c.kinecue_machine_target(result, world, this.at);
    return this.core.targets.get(result);
  }

  /** The active state that has no children; with parallel regions, the first. */
  get state(): string {
    return this.core.lastingText(c.kinecue_machine_state(this.core.begin(), this.at));
  }

  /** All of those, in document order. */
  get states(): string[] {
    const world = this.core.begin();
    return readList(
      4,
      (into, capacity) => c.kinecue_machine_states(world, this.at, into, capacity),
      (at) => this.core.lastingText(heap.word(at)),
    );
  }

  /** A copy of every variable. */
  get variables(): Record<string, number | boolean> {
    const world = this.core.begin();
    const list = (into: At, capacity: number) => c.kinecue_machine_variables(world, this.at, into, capacity);
    return Object.fromEntries(
      readList(variableLayout.size, list, (at) => {
        const value = heap.number(at + variableLayout.value);
        return [heap.textIn(at), heap.u8[at + variableLayout.isBoolean] !== 0 ? value !== 0 : value];
      }),
    );
  }

  /** Whether the state is active, at any depth. */
  isIn(state: string): boolean {
    return c.kinecue_machine_is_in(this.core.begin(), this.at, heap.name(state)) !== 0;
  }

  /** How long the state has been active; 0 if it is not. */
  timeIn(state: string): number {
    return c.kinecue_machine_time_in(this.core.begin(), this.at, heap.name(state));
  }

  /** A variable's value. A boolean's is 0 or 1. */
  get(variable: string): number {
    return c.kinecue_machine_get(this.core.begin(), this.at, heap.name(variable));
  }

  /** Assigns them all, then checks the rows that have no event. Each must keep its type. */
  set(variables: Readonly<Record<string, number | boolean>>): boolean {
    return this.control((world, self) => {
      const list = heap.take(8);
      setVariables(list, variables);
      return c.kinecue_machine_set(world, self, heap.word(list), heap.word(list + 4));
    });
  }

  /** The machine runs to completion before this returns. */
  send(event: string, numbers?: Readonly<Record<string, number>>): boolean {
    return this.control((world, self) => {
      const list = heap.take(8);
      setNumbers(list, numbers);
      return c.kinecue_machine_send(world, self, heap.name(event), heap.word(list), heap.word(list + 4));
    });
  }

  /** Goes there without a row. With `force`, it leaves and enters the state even if that is active. */
  changeState(state: string, {force = false} = {}): boolean {
    return this.control((world, self) => c.kinecue_machine_change_state(world, self, heap.name(state), force));
  }

  stop(): boolean {
    return this.control(c.kinecue_machine_stop);
  }
}

/** What a host action or a host guard is told. It can be read until that function returns. */
export class HostCall {
  /** @internal */
  at: At = 0;

  /** @internal */
  constructor(private readonly core: Core) {}

  get machine(): Machine {
    return this.core.machines.require(this.field(hostCallLayout.machine));
  }

  get target(): Target {
    return this.core.targets.require(this.field(hostCallLayout.target));
  }

  /** The number of that name, or 0: from the action's `with`, or for a guard from the event. */
  number(name: string): number {
    return numberIn(this.field(hostCallLayout.numbers), name);
  }

  /** @internal A function may cause a call of itself, so the outer call's address is put back. */
  run(at: At, hostFunction: (call: HostCall) => unknown): number {
    const outer = this.at;
    this.at = at;
    try {
      return hostFunction(this) ? 1 : 0;
    } finally {
      this.at = outer;
    }
  }

  private field(offset: number): At {
    if (this.at === 0) throw new Error('kinecue: a host call can be read only until its function returns');
    return this.at + offset;
  }
}
