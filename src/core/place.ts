// Laying a pool out in a memory, and copying it to another place.
import { INBOX } from "../../assembly/abi/memory";
import { type Arena, copyBytes, type Region } from "../wasm/arena";
import { PART, POOL, type Wasm } from "../wasm/exports.generated";
import { firstArena, place } from "../wasm/placement";
import { type Column, type Schema, writeToRow } from "./schema";

export interface Place extends Region {
  readonly wasm: Wasm;
  readonly capacity: number;
  readonly bytes: number;
}

/** A word of the pool's header, by its offset in `POOL`. */
export function headerWord({ arena, address }: Region, field: number): number {
  return arena.ints[(address + field) >> 2];
}

export function setHeaderWord({ arena, address }: Region, field: number, value: number): void {
  arena.ints[(address + field) >> 2] = value;
}

export function addressOf({ arena, address }: Region, column: Column): number {
  return arena.wasm.columnAddress(address, column.shift, column.ordinal);
}

export type Extension = "none" | "bullets" | "tracked bullets";

/** An empty pool, with `beside` bytes to spare in its memory. */
export function layOut(schema: Schema, capacity: number, extension: Extension, beside: number): Place {
  const sizer = firstArena();
  let bytes = sizer.wasm.poolBytes(capacity, ...schema.countsByWidth);
  const rowBytes = headerWord({ arena: sizer, address: INBOX }, POOL.rowBytes);
  if (extension !== "none") bytes += sizer.wasm.extensionBytes(capacity, rowBytes, extension === "tracked bullets");
  const { arena, address } = place(bytes, beside);
  const to = { arena, address, wasm: arena.wasm, capacity, bytes };
  arena.wasm.initPool(address, capacity, ...schema.countsByWidth);
  for (const column of schema.columns) {
    column.rowOffset = arena.wasm.rowOffset(address, column.shift, column.ordinal);
    writeToRow(arena.view, headerWord(to, POOL.defaultRow), column, column.initial);
  }
  return to;
}

export function partAddress(arena: Arena, part: number): number {
  return arena.ints[(INBOX + part * PART.BYTES + PART.address) >> 2];
}

export function partBytes(arena: Arena, part: number): number {
  return arena.ints[(INBOX + part * PART.BYTES + PART.bytes) >> 2];
}

/** Which of the parts that a pool may not need to copy. */
export interface Parts {
  readonly lists: boolean;
  readonly settings: boolean;
  readonly bends: boolean;
}

/** Has the module list the parts that hold the first `slots` slots, columns aside. Returns how many. */
export function describeParts({ arena, address }: Region, slots: number, { lists, settings, bends }: Parts): number {
  const count = arena.wasm.describeParts(address, slots, lists, settings);
  return bends ? arena.wasm.describeBends(address, slots, count) : count;
}

export function copyParts(from: Region, to: Region, slots: number, parts: Parts): void {
  const sources = Array.from({ length: describeParts(from, slots, parts) }, (_, part) => partAddress(from.arena, part));
  describeParts(to, slots, parts);
  for (const [part, source] of sources.entries()) {
    copyBytes(from.arena, source, to.arena, partAddress(to.arena, part), partBytes(to.arena, part));
  }
}

/** `slots`, rounded up to one of few sizes, so that the views for copying that many can be used again. */
export function roundedSlots(slots: number, capacity: number): number {
  const step = Math.max(64, 1 << (28 - Math.clz32(slots | 8)));
  return Math.min(Math.ceil(slots / step) * step, (capacity + 63) & ~63);
}
