import type { Core } from "../../pool/core/core";
import { type Arena, wholeLines } from "../../wasm/arena";
import { hasRoomBeside, place } from "../../wasm/placement";
import { Words } from "../../wasm/words";

/** Records that the module writes: in place if they are in the pool's memory, or else through the outbox. */
export class Records {
  readonly sink: Words | undefined;

  constructor(
    core: Core,
    readonly arena: Arena,
    readonly address: number,
    bytes: number,
  ) {
    this.sink = arena === core.arena ? undefined : new Words(new Int32Array(arena.buffer, address, bytes >> 2));
  }

  /** Returns what to give the module as `out`. */
  open(core: Core): number {
    if (!this.sink) return this.address;
    core.arena.open(this.sink);
    this.sink.length = 0;
    return 0;
  }
}

/** Whole words of slots, and room for what the module writes past the end. */
const bytesFor = (capacity: number, floats: number): number => wholeLines((capacity + 194) * floats * 4 + 16);

/** Two bytes for each entry of the pool's order, rounded up. */
const KEY_FLOATS = 0.6;

export function bytesPerSlot(stride: number, stagedStride: number): number {
  return (stride + stagedStride + (stagedStride > stride ? KEY_FLOATS : 0)) * 4;
}

/** A packer's memory, for one place of its pool: beside the pool if there is room. */
export class Buffers {
  readonly arena: Arena;
  readonly data: Float32Array;
  readonly output: Records;
  /** Where records wait to be put in order. */
  readonly staging: Records;
  /** Where their groups go while they are sorted. */
  readonly keys: number;
  /** Where copies of the pool's order and of a bitmap go, if this is another memory. */
  readonly order: number;
  readonly bitmap: number;

  /** `stagedStride` is 0 for a packer that never has to put records in order. */
  constructor(core: Core, stride: number, stagedStride: number) {
    const { capacity } = core;
    const outputBytes = bytesFor(capacity, stride);
    // A tombstone reads the record before the first.
    const lead = wholeLines(stagedStride * 4);
    const stagingBytes = stagedStride && bytesFor(capacity, stagedStride);
    const keyBytes = stagedStride > stride ? bytesFor(capacity, KEY_FLOATS) : 0;
    const own = outputBytes + lead + stagingBytes + keyBytes;
    const orderBytes = stagedStride && bytesFor(capacity, 9 / 8) + 64;
    const { arena, address } = hasRoomBeside(core.arena, own)
      ? { arena: core.arena, address: core.arena.take(own) }
      : place(own + orderBytes + bytesFor(capacity, 1 / 32));
    this.arena = arena;
    this.data = new Float32Array(arena.buffer, address, capacity * stride);
    this.output = new Records(core, arena, address, outputBytes);
    this.staging = new Records(core, arena, address + outputBytes + lead, stagingBytes);
    this.keys = address + own - keyBytes;
    this.order = address + own;
    this.bitmap = this.order + orderBytes;
  }
}
