import {own, setTarget} from './arguments.js';
import {Handle} from './handle.js';
import {poseLayout} from './layout.js';
import {Pose} from './pose.js';
import type {Target} from './target.js';
import {c, heap} from './wasm.js';

/** A live instance of an effect. `Effects.spawn` makes one, and so does the data. */
export class Effect extends Handle {
  /** @internal Its target, once the game has asked for that. */
  knownTarget: Target | undefined = undefined;

  get isAlive(): boolean {
    return c.kinecue_effect_is_alive(this.core.begin(), this.at) !== 0;
  }

  /** Its row's id. An integer id is given as its digits. */
  get id(): string {
    return this.core.lastingText(c.kinecue_effect_id(this.core.begin(), this.at));
  }

  /** The time since its spawn, under the time scales that it follows. */
  get age(): number {
    return c.kinecue_effect_age(this.core.begin(), this.at);
  }

  /** The instance as a target, to read its properties, play tweens on it or attach to it. */
  get target(): Target | undefined {
    const target = this.targetBy(c.kinecue_effect_target);
    this.knownTarget = target ?? this.knownTarget;
    return target;
  }

  get parent(): Target | undefined {
    return this.targetBy(c.kinecue_effect_parent);
  }

  /** A copy of its pose as it is now. */
  get pose(): Pose | undefined {
    const world = this.core.begin();
    const pose = heap.take(poseLayout.size);
    return c.kinecue_effect_pose(world, this.at, pose) !== 0 ? new Pose().read(pose) : undefined;
  }

  /** What its backend's `create` returned. Nothing without backends, or while the object is lost. */
  get object(): unknown {
    const world = this.core.begin();
    const object = heap.take(8);
    return c.kinecue_effect_object(world, this.at, object) !== 0 ? this.core.objects.get(heap.word(object)) : undefined;
  }

  /** Ends it. It then lingers if its row says so. */
  stop(): boolean {
    return c.kinecue_effect_stop(this.core.begin(), this.at) !== 0;
  }

  /** Ends it, and returns it to its pool at once. */
  kill(): boolean {
    return c.kinecue_effect_kill(this.core.begin(), this.at) !== 0;
  }

  /** Attaches it, or with no parent detaches it. It keeps its pose. */
  setParent(parent: Target | undefined): boolean {
    this.core.pull(this.parent);
    this.core.pull(parent && own(this.core, parent));
    const world = this.core.begin();
    const given = heap.take(8);
    if (parent !== undefined) setTarget(given, parent);
    return c.kinecue_effect_set_parent(world, this.at, given) !== 0;
  }

  private targetBy(call: typeof c.kinecue_effect_target): Target | undefined {
    const world = this.core.begin();
    const result = heap.take(8);
    call(result, world, this.at);
    return this.core.targets.get(result);
  }
}
