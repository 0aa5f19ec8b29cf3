import { NIL } from "../../assembly/abi/constants";
import { BOX_WORDS, INBOX } from "../../assembly/abi/memory";
import { isTypedArray } from "../common/checks";
import { reject } from "../common/errors";
import type { Core } from "./core/core";
import { emitting, visitEmitted } from "./core/results";
import { bitmapOf, isListLike } from "./filter";
import { readList } from "./lists/list";
import { headerOf } from "./lists/members";

/** Whole words of the bitmap, and room for the group that the module writes past the end. */
const BOXFUL = BOX_WORDS - 64;

/** Emits the active elements that pass a filter, oldest first. */
export function emitFiltered(core: Core, filter: unknown): void {
  const header = isListLike(filter) ? headerOf(core, readList(core, filter)) : undefined;
  if (header !== undefined) {
    const wasm = emitting(core);
    if (header === NIL || wasm.emitFewOrdered(core.address, header)) return;
  }
  const bitmap = bitmapOf(core, filter);
  emitting(core).emitOrdered(core.address, bitmap);
}

export function visitFiltered(core: Core, visit: (index: number) => void, filter: unknown): void {
  emitFiltered(core, filter);
  visitEmitted(core, visit);
}

export function writeIndices(core: Core, out: Int32Array | Uint32Array, filter: unknown): number {
  const expected = "an Int32Array or a Uint32Array";
  if (!isTypedArray(out, "Int32Array") && !isTypedArray(out, "Uint32Array")) reject("out", out, expected);
  const bitmap = bitmapOf(core, filter);
  const { wasm, arena, size } = core;
  const extent = size === 0 ? 0 : core.extent;
  if (out.length < size) {
    const needed = wasm.countBits(bitmap, extent);
    if (out.length < needed) reject("out.length", out.length, `at least ${needed}`);
  }
  let written = 0;
  for (let first = 0; first < extent; first += BOXFUL) {
    const count = wasm.listBits(bitmap, first, Math.min(first + BOXFUL, extent), INBOX);
    out.set(arena.inboxInts(count), written);
    written += count;
  }
  return written;
}
