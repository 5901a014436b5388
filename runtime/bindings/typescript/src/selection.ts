import {own, setTarget} from './arguments.js';
import type {Core} from './core.js';
import type {At} from './exports.js';
import {selectionLayout} from './layout.js';
import type {Target} from './target.js';
import {c, heap} from './wasm.js';

/** Each field that is given narrows a selection. With none, it is empty. */
export interface Filter {
  tween?: string;
  tag?: string;
  /** The playback's main target. */
  target?: Target;
}

/** The playbacks that match at the time of each call. The controls are those of `Playback`, and return a count. */
export class Selection {
  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly filter: Filter | 'all',
  ) {
    if (filter === 'all') return;
    // A key that was passed over would widen the selection.
    const unknown = Object.keys(filter).find((key) => !['tween', 'tag', 'target'].includes(key));
    if (unknown !== undefined)
      throw new TypeError(`kinecue: a selection takes tween, tag and target, not '${unknown}'`);
    if (filter.target !== undefined) own(core, filter.target);
  }

  get count(): number {
    return c.kinecue_selection_count(this.core.begin(), this.take());
  }

  pause(seconds = Infinity): number {
    return this.control((world, self) => c.kinecue_selection_pause(world, self, seconds));
  }

  resume(): number {
    return this.control(c.kinecue_selection_resume);
  }

  stop(): number {
    return this.control(c.kinecue_selection_stop);
  }

  complete({silent = false} = {}): number {
    return this.control((world, self) => c.kinecue_selection_complete(world, self, silent));
  }

  finish(): number {
    return this.control(c.kinecue_selection_finish);
  }

  restart(): number {
    return this.control(c.kinecue_selection_restart);
  }

  reverse(): number {
    return this.control(c.kinecue_selection_reverse);
  }

  seek(to: number | string): number {
    return this.control((world, self) =>
      typeof to === 'string'
        ? c.kinecue_selection_seek_label(world, self, heap.name(to))
        : c.kinecue_selection_seek(world, self, to),
    );
  }

  setSpeed(speed: number): number {
    return this.control((world, self) => c.kinecue_selection_set_speed(world, self, speed));
  }

  setKeep(keep: boolean): number {
    return this.control((world, self) => c.kinecue_selection_set_keep(world, self, keep));
  }

  private take(): At {
    const {filter} = this;
    const at = heap.takeStruct(selectionLayout.size);
    if (filter === 'all') {
      heap.setFlag(at + selectionLayout.everything, true);
      return at;
    }
    heap.setWord(at + selectionLayout.tween, heap.name(filter.tween));
    heap.setWord(at + selectionLayout.tag, heap.name(filter.tag));
    if (filter.target !== undefined) setTarget(at + selectionLayout.target, filter.target);
    return at;
  }

  /** With a target it looks at that object alone, so that a call for each of many targets takes linear time. */
  private control(call: (world: At, selection: At) => number): number {
    const links = this.filter === 'all' ? undefined : this.filter.target?.links;
    this.core.links.pull(links);
    const count = call(this.core.begin(), this.take());
    this.core.links.push(links);
    return count;
  }
}
