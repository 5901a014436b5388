// Starts the one WebAssembly module that all worlds share, and leads its callbacks to their functions.
import type {At, Exports} from './exports.js';
import {Heap} from './heap.js';

/** @internal */
export let c: Exports;
/** @internal */
export let heap: Heap;

/** How files are read. The entry point for Node replaces it. */
export const platform = {
  async read(place: string | URL): Promise<Uint8Array> {
    const response = await fetch(place);
    if (!response.ok) throw new Error(`kinecue: cannot fetch ${String(place)}: status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  /** The file's name, for its extension, for mappings and for diagnostics. */
  nameOf(place: string | URL): string {
    return decodeURIComponent(new URL(place, globalThis.location?.href).pathname);
  },
};

/** What the `context` of a C callback stands for. It takes the callback's other arguments. */
export type Callback = (kind: CallbackKind, first: number, second: number) => number;
export type CallbackKind = 'create' | 'apply' | 'length' | 'ease' | 'action' | 'guard';
export const callbacks = new Map<number, Callback>();

/** As for a DOM listener, the error becomes an uncaught one, and what called the game's function goes on. */
export function reportThrown(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}

function runCallback(context: number, kind: CallbackKind, first: number, second: number): number {
  heap.hold();
  try {
    return callbacks.get(context)!(kind, first, second);
  } catch (error) {
    // It must not pass through C++, which would leave the world half updated.
    reportThrown(error);
    return kind === 'ease' ? first : 0;
  } finally {
    heap.release();
  }
}

const imports: Record<string, WebAssembly.ModuleImports> = {
  kinecue: {
    create: (context: number, row: At, object: At) => runCallback(context, 'create', row, object),
    apply: (context: number, changes: At, count: number) => runCallback(context, 'apply', changes, count),
    length: (context: number, object: bigint) => runCallback(context, 'length', Number(object), 0),
    ease: (context: number, progress: number) => runCallback(context, 'ease', progress, 0),
    action: (context: number, call: At) => runCallback(context, 'action', call, 0),
    guard: (context: number, call: At) => runCallback(context, 'guard', call, 0),
  },
  env: {emscripten_notify_memory_growth: () => heap.refresh()},
  // The C++ library asks for the environment as it starts. There is none.
  wasi_snapshot_preview1: {
    environ_sizes_get(count: At, size: At) {
      heap.setWord(count, 0);
      heap.setWord(size, 0);
      return 0;
    },
    environ_get: () => 0,
  },
};

let starting: Promise<void> | undefined;

async function start(source: string | URL | ArrayBuffer | ArrayBufferView): Promise<void> {
  const bytes = typeof source === 'string' || source instanceof URL ? await platform.read(source) : source;
  const module = await WebAssembly.compile(bytes as BufferSource).catch((cause: unknown) => {
    const place = bytes === source ? 'what was given' : String(source);
    throw new Error(
      `kinecue: ${place} is not kinecue.wasm, or this engine cannot run it. If a bundler has moved the package, ` +
        "call 'init' with the URL of 'kinecue/kinecue.wasm'.",
      {cause},
    );
  });
  // The rest are for files, which the module is never given, and for a failure that it cannot go on from.
  for (const {module: group, name} of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= () => {
      throw new Error(`kinecue: the module has failed (${name}); it may be out of memory`);
    };
  }
  const instance = await WebAssembly.instantiate(module, imports);
  c = instance.exports as unknown as Exports;
  heap = new Heap(c);
  c._initialize();
}

/**
 * Starts the WebAssembly module. `load` does that too, so call this only for a world with no data, or to say where
 * kinecue.wasm is. Once one call has succeeded, later ones do nothing.
 */
export function init(wasm?: string | URL | ArrayBuffer | ArrayBufferView): Promise<void> {
  starting ??= start(wasm ?? new URL('./kinecue.wasm', import.meta.url)).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}
