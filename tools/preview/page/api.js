// The calls that the server answers, and the shapes of its replies. Times are in seconds.

/**
 * @typedef {'tween' | 'machine' | 'effect'} Kind
 * @typedef {{kind: Kind, name: string}} Choice
 *
 * @typedef {{message: string, file: string, line: number, column: number, length: number, excerpt: string,
 *   excerpt_column: number}} Place
 * @typedef {Place & {severity: 'error' | 'warning', code: string, hint: string, related: Place[]}} Diagnostic
 * @typedef {{paths: string[], revision: string, data_revision: string, origins_revision: string, errors: number,
 *   warnings: number, diagnostics: Diagnostic[]}} Project `data_revision` is that of the last good load, or empty.
 * @typedef {{file: string, line: number, sheet: string}} Line
 * @typedef {{written: Line, patches: Line[]} | null} Origin Null until the server has found it.
 *
 * @typedef {{name: string, description: string, loop?: boolean, duration?: number | null, states?: number,
 *   is_worked_out?: boolean}} Item The duration of a tween that is worked out is that of a sample.
 * @typedef {Item & {id: string, file_path: string, tween: string, repeat_count: number, max_count: number,
 *   group: string, group_max_count: number, origin: Origin}} EffectRow A cap of 0 is no cap.
 * @typedef {{live: number, lingering: number, free: number, created: number, peak: number, stolen: number,
 *   rejected: number, live_in_group: number}} Pool
 *
 * @typedef {'front' | 'top' | 'side' | 'orbit'} ViewName
 * @typedef {{screen: number[] | null, origin: 'center' | 'corner', unit: number, y: 'up' | 'down', z: 'out' | 'in',
 *   view: ViewName | ''}} Setting What the data's `stage` says of the whole stage.
 * @typedef {{name: string, position: number[], x_axis: number[], y_axis: number[], z_axis: number[], color: number[],
 *   opacity: number}} Pose
 * @typedef {Pose & {role: string, size: number[] | null, layer: number,
 *   values: Record<string, boolean | number | number[]>, changed: string[]}} TargetPose
 * @typedef {Pose & {age: number, lifetime: number}} EffectPose A lifetime of 0 does not end.
 * @typedef {{time: number, targets: TargetPose[], effects: EffectPose[], left_out: number}} Frame
 * @typedef {{t: number, type: string, name: string, reason?: string, target?: string, message?: string,
 *   with?: Record<string, number>, row?: number, move?: string, value?: boolean | number | number[],
 *   before?: boolean | number}} LogLine An event of the runtime's, or a line of the preview's own.
 *
 * @typedef {{depth: number, verb: string, subject: string, options: string, ease: string, worked_out: string,
 *   colors: number[][], target: number | null, leader: string, description: string, start: number | null,
 *   length: number | null, gap: number, end: number | null, yoyo: boolean, plays?: [number, number][]}} Step
 *   Null is a time that never comes. `plays` are the first few, where their lengths differ.
 * @typedef {{target: number, property: string, type: string, components: number[][]}} Curve
 * @typedef {{name: string, value: boolean | number[], is_color: boolean}} Parameter
 * @typedef {{name: string, role: string, place: number[], is_in_row: boolean, counts_from: number[]}} Actor
 *   Its position curve plus `counts_from` is where it is drawn. One in the row has a place that the preview chose.
 * @typedef {{name: string, description: string, origin: Origin, refusal: string, duration: number | null,
 *   lasts_longer: boolean, shown: number, steps: {rows: Step[], total: number}, times: number[], curves: Curve[],
 *   curves_left_out: number, events: LogLine[], stage: Setting, targets: Actor[], params: Parameter[],
 *   roles: {name: string, count?: number}[], has_chance: boolean, host_eases: string[]}} Tween
 *   `roles` are the optional ones, and the lists with their counts.
 *
 * @typedef {{name: string, description: string, type: string, use: string, enter: string, exit: string,
 *   owned: string[], states: State[]}} State
 * @typedef {{from: string, event: string, guard: string, cooldown: string, to: string, actions: string,
 *   description: string, origin: Line | null}} Transition
 * @typedef {{root: State, origin: Origin, states_left_out: number, events: string[], events_left_out: number,
 *   numbers: string[], guards: string[]}} Chart
 * @typedef {{is_active: boolean, holds?: boolean | 'chance', cooldown_left?: number,
 *   time_left?: number | 'spent'}} RowStatus
 * @typedef {{alive: boolean, finished: boolean, playing: string[], fired: number[], leaves: string[],
 *   rows: Record<number, RowStatus>, true_guards: string[], variables: {name: string, value: number | boolean}[],
 *   variables_left_out: number, sends: {name: string, left: number}[]}} MachineStatus
 * @typedef {{edition: number, lines: (LogLine & {id: number, moment: number})[], size: number,
 *   dropped: number}} LogNews
 * @typedef {{first: number, at: number, last: number}} History
 * @typedef {Frame & {stage: Setting, log: LogNews, machine?: MachineStatus, history?: History,
 *   pools?: (Pool | null)[], prewarm?: {done: number, total: number}}} SessionFrame
 */

/**
 * @typedef {object} Replies
 * @property {{revision: string}} status
 * @property {Project} project
 * @property {Record<Kind, string[]>} names
 * @property {(Item | null)[]} items
 * @property {Tween} tween
 * @property {Frame} frame
 * @property {Chart} machine
 * @property {{total: number, items: Transition[]}} rows
 * @property {{index: number, row: EffectRow}} effect
 * @property {{total: number, items: EffectRow[]}} effects
 * @property {{session: string}} open
 * @property {SessionFrame} step
 * @property {{text: string}} script
 * @property {object} close
 */

/** The `status` of some `CallError`s. */
export const failures = {unreachable: 0, notFound: 404, sessionEnded: 410};

/** A call that got no answer. */
export class CallError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {object} [fields]
 * @returns {Promise<Replies[Name]>}
 */
export async function call(name, fields = {}) {
  let response, text;
  try {
    response = await fetch(`api/${name}`, {
      method: 'POST',
      headers: {'Content-Type': 'application/json'},
      body: JSON.stringify(fields),
    });
    text = await response.text();
  } catch {
    throw new CallError(failures.unreachable, 'the server does not answer');
  }
  if (response.ok) return JSON.parse(text);
  const isJson = response.headers.get('Content-Type') === 'application/json';
  throw new CallError(response.status, isJson ? JSON.parse(text).error : text || response.statusText);
}

/**
 * For a `catch` that expects only failed calls: anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asCallError(error) {
  if (error instanceof CallError) return error;
  throw error;
}
