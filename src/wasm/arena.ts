import { IS_DEBUG } from "virtual:binaries";
import { BOX_WORDS, INBOX, OUTBOX, OUTBOX_COUNT, SCRATCH_END } from "../../assembly/abi/memory";
import { isStackOverflow, outOfMemory } from "../common/errors";
import type { Kernels, Wasm } from "./exports.generated";
import type { Words } from "./words";

const PAGE = 65536;
/** Addresses must stay positive as i32. */
const MAX_BYTES = 2 ** 31 - PAGE;
const MOST_VIEWS = 4096;

export function wholeLines(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

function createMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil((bytes + SCRATCH_END) / PAGE);
  try {
    if (pages * PAGE <= MAX_BYTES) return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch (error) {
    // Safari's Content Security Policy refuses here, with an EvalError.
    if (isStackOverflow(error) || (error as Error).name === "EvalError") throw error;
  }
  outOfMemory(bytes);
}

/**
 * A memory that never grows, so its views never detach, and the module instance that works on it.
 * No part is handed out twice: the collector frees the whole with its last pool or view.
 */
export class Arena {
  /** Set by whoever instantiates the module with `imports`. */
  wasm!: Wasm;
  /** The whole module, once something has needed it here. See `kernelsOf`. */
  kernels: Kernels | undefined = undefined;
  readonly imports: WebAssembly.Imports;
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly view: DataView;
  /** See `Latest` in placement.ts. */
  keptAlive: object | undefined = undefined;
  /** Where the outbox is emptied. */
  sink: Words | undefined = undefined;

  /** Where the tail starts, which is not handed out. It serves as a workspace. */
  private top = SCRATCH_END;
  /** The tail is still zero from here. */
  private clean = SCRATCH_END;
  private readonly outbox: Int32Array;
  private readonly inboxViews: Float64Array[] = [];
  private readonly inboxIntViews: Int32Array[] = [];
  private readonly ranges = new Map<number, Uint8Array[]>();

  constructor(bytes: number) {
    const memory = createMemory(bytes);
    const buffer = memory.buffer;
    this.imports = { env: { memory }, outbox: { flush: () => this.flush() } };
    this.buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.view = new DataView(buffer);
    this.outbox = new Int32Array(buffer, OUTBOX, BOX_WORDS);
  }

  get room(): number {
    return this.bytes.length - this.top;
  }

  /** The address of zeroed bytes that are the caller's for good, or 0 if they don't fit. */
  take(bytes: number): number {
    const address = this.top;
    if (bytes > this.room) return 0;
    this.bytes.fill(0, address, Math.min(address + bytes, this.clean));
    this.top += wholeLines(bytes);
    return address;
  }

  /** The address of the tail's first bytes, which are the caller's until user code runs. They are not cleared. */
  borrow(bytes: number): number {
    if (bytes > this.room) outOfMemory(bytes);
    this.clean = Math.max(this.clean, this.top + bytes);
    if (IS_DEBUG) this.bytes.fill(0xff, this.top, this.top + bytes);
    return this.top;
  }

  /** Views are kept, so that a copy which every frame repeats makes no garbage. */
  range(address: number, length: number): Uint8Array {
    if (this.ranges.size > MOST_VIEWS) this.ranges.clear();
    const views = this.ranges.get(address >> 2) ?? [];
    for (let i = 0; i < views.length; i++) if (views[i].length === length) return views[i];
    const view = new Uint8Array(this.buffer, address, length);
    this.ranges.set(address >> 2, [view, ...views.slice(0, 7)]);
    return view;
  }

  /** The start of the inbox as handles. */
  inboxHandles(count: number): Float64Array {
    this.inboxViews[count] ??= new Float64Array(this.buffer, INBOX, count);
    return this.inboxViews[count];
  }

  inboxInts(count: number): Int32Array {
    this.inboxIntViews[count] ??= new Int32Array(this.buffer, INBOX, count);
    return this.inboxIntViews[count];
  }

  /** Sends what the module emits to `sink`. Whatever an interrupted call left in the outbox first goes to its own. */
  open(sink: Words): void {
    this.flush();
    this.sink = sink;
  }

  close(): void {
    this.flush();
    this.sink = undefined;
  }

  /** For a sink that must get nothing later, such as a view of a workspace. */
  emitInto(sink: Words, emit: () => void): void {
    this.open(sink);
    try {
      emit();
      this.flush();
    } finally {
      this.ints[OUTBOX_COUNT >> 2] = 0;
      this.sink = undefined;
    }
  }

  private flush(): void {
    const count = this.ints[OUTBOX_COUNT >> 2];
    if (count === 0) return;
    const sink = this.sink as Words;
    // Results that there is no memory for must not wait here, to fail the next call as well.
    if (!sink.losesNothing) this.ints[OUTBOX_COUNT >> 2] = 0;
    sink.append(this.outbox, count);
    this.ints[OUTBOX_COUNT >> 2] = 0;
  }
}

/** A place in an arena. */
export interface Region {
  readonly arena: Arena;
  readonly address: number;
}

export function copyBytes(from: Arena, fromAddress: number, to: Arena, toAddress: number, bytes: number): void {
  if (from === to) to.bytes.copyWithin(toAddress, fromAddress, fromAddress + bytes);
  else to.bytes.set(from.range(fromAddress, bytes), toAddress);
}
