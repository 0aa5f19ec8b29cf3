// Laying a pool out in a memory, and copying it to another place.
import { INBOX } from "../../../assembly/abi/memory";
import type { Arena, Region } from "../../wasm/arena";
import { PART, POOL, type Wasm } from "../../wasm/exports.generated";
import { firstArena, place } from "../../wasm/placement";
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

/** The bytes that follow a pool's columns, for whatever builds on it. */
export type ExtensionSize = (arena: Arena, capacity: number, rowBytes: number) => number;

/** An empty pool, with `beside` bytes to spare in its memory. */
export function layOut(
  schema: Schema,
  capacity: number,
  extensionSize: ExtensionSize | undefined,
  beside: number,
): Place {
  const sizer = firstArena();
  let bytes = sizer.wasm.poolBytes(capacity, ...schema.countsByWidth);
  bytes += extensionSize?.(sizer, capacity, headerWord({ arena: sizer, address: INBOX }, POOL.rowBytes)) ?? 0;
  const { arena, address } = place(bytes, beside);
  const to = { arena, address, wasm: arena.wasm, capacity, bytes };
  arena.wasm.initPool(address, capacity, ...schema.countsByWidth);
  for (const column of schema.columns) {
    column.rowOffset = arena.wasm.rowOffset(address, column.shift, column.ordinal);
    writeToRow(arena.view, headerWord(to, POOL.defaultRow), column, column.initial);
  }
  return to;
}

/** Views of the ranges of bytes that hold something's state for the first `slots` slots. */
export type Parts = (place: Region, slots: number) => Uint8Array[];

/** The `count` that the module has just described in the inbox. */
export function describedParts({ buffer, ints }: Arena, count: number): Uint8Array[] {
  return Array.from({ length: count }, (_, i) => {
    const at = INBOX + i * PART.BYTES;
    return new Uint8Array(buffer, ints[(at + PART.address) >> 2], ints[(at + PART.bytes) >> 2]);
  });
}

/** All of a pool but its columns. */
export function slotParts(withLists: boolean, withSettings: boolean): Parts {
  return ({ arena, address }, slots) =>
    describedParts(arena, arena.wasm.describeParts(address, slots, withLists, withSettings));
}

export function columnParts({ columns }: Schema): Parts {
  return (place, slots) =>
    columns.map((column) => new Uint8Array(place.arena.buffer, addressOf(place, column), slots << column.shift));
}

export function copyParts(from: Region, to: Region, slots: number, parts: Parts): void {
  const sources = parts(from, slots);
  for (const [i, target] of parts(to, slots).entries()) target.set(sources[i]);
}

/** `slots`, rounded up to one of few sizes, so that the views for copying that many can be used again. */
export function roundedSlots(slots: number, capacity: number): number {
  const step = Math.max(64, 1 << (28 - Math.clz32(slots | 8)));
  return Math.min(Math.ceil(slots / step) * step, (capacity + 63) & ~63);
}
