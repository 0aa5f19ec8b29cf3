import { NIL } from "../../assembly/abi/constants";
import { isTypedArray } from "../common/checks";
import { allocate, reject } from "../common/errors";
import type { Core } from "../core/core";
import type { ListState } from "../core/lists";
import { addressOf, headerWord } from "../core/place";
import { sizeOf } from "../list/members";
import { type Arena, copyBytes } from "../wasm/arena";
import { POOL } from "../wasm/exports.generated";
import { workspaceFor } from "../wasm/placement";
import { Words } from "../wasm/words";
import {
  BODY_AT,
  checkRewindable,
  columnBytes,
  DIGEST_AT,
  describeColumns,
  FIXED_WORDS,
  HEADER,
  type Header,
  LIST_WORDS,
  MAGIC,
  origins,
  snapshotBytes,
  VERSION,
} from "./format";

/** Assembles the snapshot in a workspace, and returns a view of it. */
function assemble(core: Core, lists: readonly ListState[]): Uint8Array {
  const { wasm, address, arena, capacity, size, salt } = core;
  const description = describeColumns(core);
  const touched = wasm.touchedSlots(address);
  const extent = headerWord(core, POOL.extent);
  let wordCount = FIXED_WORDS + description.length + touched + 2 * extent;
  for (const list of lists) wordCount += LIST_WORDS + sizeOf(core, list);
  const length = snapshotBytes(core, wordCount, extent);
  const header: Header = {
    ...{ length, capacity, salt, touched, extent, size },
    nextListId: core.lists.nextId,
    retained: headerWord(core, POOL.retained),
    listCount: lists.length,
    descriptionLength: description.length,
  };

  const workspace = workspaceFor(core, length);
  const start = workspace.claim(length);
  const words = new Words(new Int32Array(workspace.buffer, start, wordCount));
  words.push(MAGIC, VERSION, 0, 0, ...HEADER.map((name) => header[name]));
  for (let i = 0; i < description.length; i++) words.push(description.charCodeAt(i));
  arena.emitInto(words, () => wasm.emitSlotSections(address));
  for (const list of lists) {
    words.push(list.id, +list.counted, sizeOf(core, list));
    if (list.header !== NIL) arena.emitInto(words, () => wasm.emitList(address, list.header));
  }
  appendColumns(core, workspace, extent, start + wordCount * 4, start + length);
  workspace.wasm.digest(start + BODY_AT, length - BODY_AT, start + DIGEST_AT);
  return workspace.bytes.subarray(start, start + length);
}

function appendColumns(core: Core, arena: Arena, extent: number, start: number, end: number): void {
  let at = start;
  for (const column of core.schema.columns) {
    const used = extent << column.shift;
    const next = at + columnBytes(extent, column.shift);
    copyBytes(core.arena, addressOf(core, column), arena, at, used);
    arena.bytes.fill(0, at + used, next);
    at = next;
  }
  arena.bytes.fill(0, at, end);
}

export function snapshot(core: Core, into: Uint8Array | undefined): Uint8Array {
  if (into !== undefined && !isTypedArray(into, "Uint8Array")) reject("into", into, "a Uint8Array");
  checkRewindable(core);
  const lists = [...core.lists.live.values()];
  const bytes = assemble(core, lists);

  // An earlier snapshot stands for the whole buffer that it was cut from, so reusing one never shrinks it.
  let whole = into && (origins.get(into)?.whole ?? into);
  if (!whole || whole.length < bytes.length) whole = allocate(Uint8Array, Math.ceil(bytes.length * (into ? 1.25 : 1)));
  whole.set(bytes);
  const result = into?.length === bytes.length ? into : whole.subarray(0, bytes.length);
  origins.set(result, { whole, lists });
  return result;
}
