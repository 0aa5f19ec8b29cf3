import { BOX_WORDS, INBOX, OUTBOX, OUTBOX_COUNT, SCRATCH_END } from "../../assembly/abi";
import { fail } from "../errors";
import type { Wasm } from "./exports";
import { Words } from "./words";

const PAGE = 65536;
/** Addresses must stay positive as i32. */
const MAX_BYTES = 2 ** 31 - PAGE;

export function wholeLines(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

function createMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil((bytes + SCRATCH_END) / PAGE);
  try {
    if (pages * PAGE <= MAX_BYTES) return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    // Reported below.
  }
  fail("OUT_OF_MEMORY", `No memory for ${bytes} bytes. Use a smaller capacity.`);
}

/**
 * A memory that never grows, so its views never detach, and the module instance that works on it.
 * No part is handed out twice: the collector frees the whole with its last pool or view.
 */
export class Arena {
  /** Set by whoever instantiates the module with `imports`. */
  wasm!: Wasm;
  readonly imports: WebAssembly.Imports;
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly view: DataView;
  readonly inboxFloats: Float32Array;
  /** Where the part that is not handed out starts. */
  top = SCRATCH_END;
  readonly stack = new Words();
  /** Where the outbox is emptied: the stack, unless one call's output is wanted elsewhere. */
  sink = this.stack;
  private readonly outbox: Int32Array;
  private readonly inboxViews: Float64Array[] = [];

  constructor(bytes: number) {
    const memory = createMemory(bytes);
    const buffer = memory.buffer;
    this.imports = { env: { memory }, outbox: { flush: () => this.flush() } };
    this.buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.view = new DataView(buffer);
    this.inboxFloats = new Float32Array(buffer, INBOX, 4);
    this.outbox = new Int32Array(buffer, OUTBOX, BOX_WORDS);
  }

  /** The address of fresh, zeroed bytes, or 0 if they don't fit. */
  take(bytes: number): number {
    const address = this.top;
    if (address + bytes > this.bytes.length) return 0;
    this.top += wholeLines(bytes);
    return address;
  }

  /** The start of the inbox as handles. The views are kept, so that copying from one makes no garbage. */
  inboxHandles(count: number): Float64Array {
    this.inboxViews[count] ??= new Float64Array(this.buffer, INBOX, count);
    return this.inboxViews[count];
  }

  /** Finishes moving the latest call's output to the sink, and returns that. */
  collect(): Words {
    const sink = this.sink;
    this.flush();
    this.sink = this.stack;
    return sink;
  }

  private flush(): void {
    const count = this.ints[OUTBOX_COUNT >> 2];
    if (count === 0) return;
    this.ints[OUTBOX_COUNT >> 2] = 0;
    this.sink.append(this.outbox, count);
  }
}

/** A place in an arena. */
export interface Region {
  readonly arena: Arena;
  readonly address: number;
}

export function copyBytes(from: Arena, fromAddress: number, to: Arena, toAddress: number, bytes: number): void {
  to.bytes.set(from.bytes.subarray(fromAddress, fromAddress + bytes), toAddress);
}
