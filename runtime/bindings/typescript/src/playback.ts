import {type Member, noMembers} from './arguments.js';
import {Runner} from './handle.js';
import type {PlaybackOptions, Target} from './target.js';
import {c, heap} from './wasm.js';

/** A tween being played on a target. */
export class Playback extends Runner {
  /** @internal */
  onComplete: ((playback: Playback) => void)[] | undefined = undefined;

  get isAlive(): boolean {
    return c.kinecue_playback_is_alive(this.core.begin(), this.at) !== 0;
  }

  get isPaused(): boolean {
    return c.kinecue_playback_is_paused(this.core.begin(), this.at) !== 0;
  }

  /** In the tween's own time, whatever its speed. */
  get elapsed(): number {
    return c.kinecue_playback_elapsed(this.core.begin(), this.at);
  }

  /** `Infinity` for an endless one. */
  get duration(): number {
    return c.kinecue_playback_duration(this.core.begin(), this.at);
  }

  get speed(): number {
    return c.kinecue_playback_speed(this.core.begin(), this.at);
  }

  get target(): Target | undefined {
    return this.main ?? this.role('');
  }

  /** The target that it was given for a role, or a list's first. */
  role(name: string): Target | undefined {
    const world = this.core.begin();
    const result = heap.take(8);
    c.kinecue_playback_target(result, world, this.at, heap.name(name));
    return this.core.targets.get(result);
  }

  /** Freezes its time. After `seconds` it resumes by itself. */
  pause(seconds = Infinity): boolean {
    return this.control((world, self) => c.kinecue_playback_pause(world, self, seconds));
  }

  resume(): boolean {
    return this.control(c.kinecue_playback_resume);
  }

  /** The values follow the tween's `on_stop`. */
  stop(): boolean {
    return this.control(c.kinecue_playback_stop);
  }

  /** Jumps to the end. With `silent`, the `emit` steps on the way do not fire. */
  complete({silent = false} = {}): boolean {
    return this.control((world, self) => c.kinecue_playback_complete(world, self, silent));
  }

  /** Makes the present play of a repeating tween its last. */
  finish(): boolean {
    return this.control(c.kinecue_playback_finish);
  }

  restart(): boolean {
    return this.control(c.kinecue_playback_restart);
  }

  /** Changes the sign of its speed, and resumes it. */
  reverse(): boolean {
    return this.control(c.kinecue_playback_reverse);
  }

  /** Jumps silently to a time, or to the first `emit` of a name. */
  seek(to: number | string): boolean {
    return this.control((world, self) =>
      typeof to === 'string'
        ? c.kinecue_playback_seek_label(world, self, heap.name(to))
        : c.kinecue_playback_seek(world, self, to),
    );
  }

  /** From -1,000 to 1,000. Below 0 it runs backwards. */
  setSpeed(speed: number): boolean {
    return this.control((world, self) => c.kinecue_playback_set_speed(world, self, speed));
  }

  setKeep(keep: boolean): boolean {
    return this.control((world, self) => c.kinecue_playback_set_keep(world, self, keep));
  }

  /** @internal */
  started(main: Target, members: readonly Member[] = noMembers, {onComplete}: PlaybackOptions): this {
    // Under `if_playing: ignore` this may be the playback of an earlier call.
    if (onComplete !== undefined) this.onComplete = [...(this.onComplete ?? []), onComplete];
    if (this.main === undefined) {
      this.main = main;
      this.members = members;
    }
    this.core.push(main, members);
    return this;
  }
}
