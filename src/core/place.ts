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

/** An empty pool, with `beside` bytes to spare in its memory. Bullets have an extension. */
export function layOut(schema: Schema, capacity: number, extended: boolean, beside: number): Place {
  const sizer = firstArena();
  let bytes = sizer.wasm.poolBytes(capacity, ...schema.countsByWidth);
  if (extended) bytes += sizer.wasm.extensionBytes(headerWord({ arena: sizer, address: INBOX }, POOL.rowBytes));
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

/** Copies what the first `slots` slots hold, columns aside, from one pool to another. */
export function copyParts(from: Region, to: Region, slots: number, withLists: boolean, withSettings: boolean): void {
  const count = from.arena.wasm.describeParts(from.address, slots, withLists, withSettings);
  const sources = Array.from({ length: count }, (_, part) => partAddress(from.arena, part));
  to.arena.wasm.describeParts(to.address, slots, withLists, withSettings);
  for (const [part, source] of sources.entries()) {
    copyBytes(from.arena, source, to.arena, partAddress(to.arena, part), partBytes(to.arena, part));
  }
}

/** `slots`, rounded up to one of few sizes, so that the views for copying that many can be used again. */
export function roundedSlots(slots: number, capacity: number): number {
  const step = Math.max(64, 1 << (28 - Math.clz32(slots | 8)));
  return Math.min(Math.ceil(slots / step) * step, (capacity + 63) & ~63);
}
