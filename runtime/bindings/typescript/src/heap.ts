// The module's memory: views of it, text, and room for the arguments of one call.
import type {At, Exports} from './exports.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
/** Names beyond this many are encoded at each call, so that a game that makes names up cannot fill the memory. */
const mostKeptNames = 20_000;
/** Room for arguments is kept from call to call up to this size. */
const largestKeptRoom = 4 << 20;

/** @internal */
export class Heap {
  // The memory's growth replaces these, and any call may grow it. So read them anew after each.
  u8!: Uint8Array;
  i32!: Int32Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  u64!: BigUint64Array;

  private readonly names = new Map<string, At>();
  private roomStart: At = 0;
  private roomEnd: At = 0;
  private next: At = 0;
  /** Rooms that a call has outgrown, but whose arguments it still needs. */
  private readonly outgrown: At[] = [];
  /** Where the room stood as each running callback began. */
  private readonly marks: At[] = [];
  private depth = 0;

  constructor(private readonly c: Exports) {
    this.refresh();
  }

  refresh(): void {
    const {buffer} = this.c.memory;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.u64 = new BigUint64Array(buffer);
  }

  allocate(size: number): At {
    const block = size < 2 ** 31 ? this.c.malloc(size) : 0;
    if (block === 0) throw new RangeError('kinecue: out of memory');
    return block;
  }

  /** Starts a call: the arguments of the last are dropped, but not those of a call whose callback is running. */
  begin(): void {
    if (this.depth > 0) {
      const mark = this.marks[this.depth - 1];
      this.next = mark >= this.roomStart && mark <= this.roomEnd ? mark : this.roomStart;
      return;
    }
    while (this.outgrown.length > 0) this.c.free(this.outgrown.pop()!);
    if (this.roomEnd - this.roomStart > largestKeptRoom) {
      this.c.free(this.roomStart);
      this.roomStart = this.roomEnd = 0;
    }
    this.next = this.roomStart;
  }

  /** Between these two, calls leave the present arguments alone. */
  hold(): void {
    this.marks[this.depth++] = this.next;
  }

  release(): void {
    --this.depth;
  }

  /** Room for an argument, filled with zeros. It lasts until the next `begin`. */
  take(size: number): At {
    const padded = Math.ceil(size / 8) * 8;
    if (this.next + padded > this.roomEnd) {
      const grown = Math.max(2 * (this.roomEnd - this.roomStart), padded + 4096);
      const block = this.allocate(grown);
      this.outgrown.push(this.roomStart);
      this.next = this.roomStart = block;
      this.roomEnd = block + grown;
    }
    const at = this.next;
    this.next += padded;
    const {i32} = this;
    for (let word = at >> 2; word < this.next >> 2; ++word) i32[word] = 0;
    return at;
  }

  /** The same for a struct that starts with its size. */
  takeStruct(size: number): At {
    const at = this.take(size);
    this.setWord(at, size);
    return at;
  }

  takeBytes(bytes: Uint8Array): At {
    const at = this.take(bytes.length + 1);
    this.u8.set(bytes, at);
    return at;
  }

  /** A name as C takes it. An effect's integer id becomes its digits. */
  name(name: string | number | undefined): At {
    if (name === undefined) return 0;
    const text = String(name);
    const kept = this.names.get(text);
    if (kept !== undefined) return kept;
    // C would end the name at a zero, and so read another name.
    const bytes = encoder.encode(`${text.replaceAll('\0', '\ufffd')}\0`);
    if (this.names.size >= mostKeptNames || bytes.length > 256) return this.takeBytes(bytes);
    const at = this.allocate(bytes.length);
    this.u8.set(bytes, at);
    this.names.set(text, at);
    return at;
  }

  text(at: At): string {
    return decoder.decode(this.u8.subarray(at, this.u8.indexOf(0, at)));
  }

  /** The text that the field at this address points to. */
  textIn(field: At): string {
    return this.text(this.word(field));
  }

  isSameText(first: At, second: At): boolean {
    const {u8} = this;
    let offset = 0;
    while (u8[first + offset] === u8[second + offset] && u8[first + offset] !== 0) ++offset;
    return u8[first + offset] === u8[second + offset];
  }

  word(at: At): number {
    return this.u32[at >> 2];
  }

  setWord(at: At, word: number): void {
    this.u32[at >> 2] = word;
  }

  number(at: At): number {
    return this.f64[at >> 3];
  }

  setNumber(at: At, number: number): void {
    this.f64[at >> 3] = number;
  }

  setFlag(at: At, flag: boolean | undefined): void {
    this.u8[at] = flag ? 1 : 0;
  }
}
