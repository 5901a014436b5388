// The runtime's events, a line each.
import {html} from './dom.js';
import * as format from './format.js';

/** @import {WorldEvent} from './api.js' */

const mostLines = 200;

/** A word for each type of event. @type {Record<string, string>} */
const verbs = {
  tween_looped: 'loop', tween_completed: 'done', tween_stopped: 'stop', emitted: 'emit', state_entered: 'enter',
  state_exited: 'exit', machine_finished: 'finish', called: 'call', effect_spawned: 'spawn', effect_ended: 'end',
  effect_rejected: 'reject',
};

/** @param {WorldEvent} event */
export function renderEvent(event) {
  const numbers = Object.entries(event.with ?? {}).map(([name, value]) => `${name} ${format.number(value)}`);
  const detail = event.message ?? [event.reason, event.target, ...numbers].filter(Boolean).join(', ');
  return html('li', {class: 'event', 'data-type': event.type, title: `${event.type} ${event.name} ${detail}`},
    html('span', 'time', event.t.toFixed(2)), html('span', 'verb', verbs[event.type] ?? event.type),
    html('span', 'name', event.name), html('span', 'detail', detail));
}

/** The newest events. It follows them unless the user has scrolled back. */
export class EventLog {
  element = html('ol', 'events scroll');

  /** @param {WorldEvent[]} events */
  add(events) {
    // An endless tween would drown all else.
    const lines = events.filter((event) => event.type !== 'tween_looped').map(renderEvent);
    if (lines.length === 0) return;
    const list = this.element;
    const isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < 24;
    list.append(...lines);
    while (list.childElementCount > mostLines) list.firstElementChild?.remove();
    if (isFollowing) list.scrollTop = list.scrollHeight;
  }

  clear() {
    this.element.replaceChildren();
  }
}
