// Loading data.
import {readList, setList, valueAt} from './arguments.js';
import type {At} from './exports.js';
import {takeHandle} from './handle.js';
import {bufferLayout, cellLayout, diagnosticLayout} from './layout.js';
import {c, heap, init, platform} from './wasm.js';

/**
 * A file to fetch, or in Node to read; or one that is already in memory. The extension of its name picks the reader:
 * .json, .yaml, .yml, .csv, .tsv or .kcpack. Give a `url` a `name` if a bundler may rename or inline the file.
 */
export type Source =
  | string
  | URL
  | {readonly name: string; readonly url: string | URL}
  | {readonly name: string; readonly data: string | ArrayBuffer | ArrayBufferView};

/** Lines and columns count from 1, and columns count code points. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** Such as 'unknown-name'. Codes are stable. */
  readonly code: string;
  readonly message: string;
  /** What to do about it. May be empty. */
  readonly hint: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

/** The data has errors. The message has them all, as `kinecue validate` prints them. */
export class LoadError extends Error {
  override readonly name = 'LoadError';

  /** @internal */
  constructor(report: string, diagnostics: readonly Diagnostic[]) {
    super(report);
    this.diagnostics = diagnostics;
  }

  readonly diagnostics: readonly Diagnostic[];
}

/** Text; a number, a time, or a bool as 0 or 1; or a vector or a colour. */
export type Cell = string | number | number[];

function release({index, generation}: {index: number; generation: number}): void {
  heap.begin();
  c.kinecue_library_release(takeHandle(index, generation));
}

const unreachable = new FinalizationRegistry(release);

/** A project's data, checked and compiled. Any number of worlds may share it. */
export class Library {
  private readonly handle: {index: number; generation: number};

  /** @internal */
  constructor(at: At, isOwned = false) {
    this.handle = {index: heap.word(at), generation: heap.word(at + 4)};
    if (isOwned) unreachable.register(this, this.handle);
  }

  /** Its warnings. */
  get diagnostics(): Diagnostic[] {
    heap.begin();
    const library = this.at;
    const layout = diagnosticLayout;
    const at = heap.takeStruct(layout.size);
    const all: Diagnostic[] = [];
    while (c.kinecue_library_diagnostic(library, all.length, at) !== 0) {
      all.push({
        severity: heap.u8[at + layout.isError] !== 0 ? 'error' : 'warning',
        code: heap.textIn(at + layout.code),
        message: heap.textIn(at + layout.message),
        hint: heap.textIn(at + layout.hint),
        file: heap.textIn(at + layout.file),
        line: heap.word(at + layout.line),
        column: heap.word(at + layout.column),
        length: heap.word(at + layout.length),
      });
    }
    return all;
  }

  /** The same as text, as `kinecue validate` prints them. Empty if there are none. */
  get report(): string {
    heap.begin();
    return heap.text(c.kinecue_library_report(this.at));
  }

  /** The names of one kind that the data defines. */
  names(kind: 'tweens' | 'effects' | 'machines' | 'properties'): string[] {
    heap.begin();
    const number = ['tweens', 'effects', 'machines', 'properties'].indexOf(kind);
    return readList(
      4,
      (into, capacity) => c.kinecue_library_names(this.at, number, into, capacity),
      (at) => heap.textIn(at),
    );
  }

  /** An effect's cell in one of the game's own columns, or else its default. `item` counts through a list. */
  cell(effect: string | number, column: string, item = 0): Cell | undefined {
    heap.begin();
    const at = heap.takeStruct(cellLayout.size);
    if (c.kinecue_library_cell(this.at, heap.name(effect), heap.name(column), item, at) === 0) return undefined;
    const numbers = valueAt(at + cellLayout.value);
    return numbers.length > 1 ? numbers : (numbers[0] ?? heap.textIn(at + cellLayout.text));
  }

  /** Frees it now, and not when the garbage collector gets to it. The worlds that use it go on. */
  dispose(): void {
    release(this.handle);
  }

  /** @internal As an argument of the present call. */
  get at(): At {
    return takeHandle(this.handle.index, this.handle.generation);
  }
}

/** @internal */
export function bytesOf(data: string | ArrayBuffer | ArrayBufferView): Uint8Array {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (typeof data?.byteLength !== 'number') throw new TypeError('kinecue: expected text or bytes');
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

async function read(source: Source): Promise<{name: string; bytes: Uint8Array}> {
  if (typeof source !== 'string' && !(source instanceof URL)) {
    return {name: source.name, bytes: 'url' in source ? await platform.read(source.url) : bytesOf(source.data)};
  }
  if (/^(data|blob):/.test(String(source))) {
    throw new TypeError("kinecue: this URL has no file name to pick the reader by; pass {name: 'game.yaml', url}");
  }
  return {name: platform.nameOf(source), bytes: await platform.read(source)};
}

/** Loads the files as one project, in the order given. It rejects with a `LoadError` if the data has an error. */
export async function load(sources: Source | readonly Source[]): Promise<Library> {
  const [files] = await Promise.all([Promise.all([sources].flat().map(read)), init()]);
  heap.begin();
  const list = heap.take(8);
  setList(list, files, bufferLayout.size, (at, {name, bytes}) => {
    heap.setWord(at + bufferLayout.name, heap.name(name));
    heap.setWord(at + bufferLayout.bytes, heap.takeBytes(bytes));
    heap.setWord(at + bufferLayout.byteCount, bytes.length);
  });
  const result = heap.take(8);
  c.kinecue_load_buffers(result, heap.word(list), files.length, 0);
  const library = new Library(result, true);
  if (c.kinecue_library_is_loaded(library.at) !== 0) return library;
  const error = new LoadError(library.report, library.diagnostics);
  library.dispose();
  throw error;
}
