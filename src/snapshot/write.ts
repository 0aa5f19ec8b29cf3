import { isTypedArray } from "../checks";
import type { Core } from "../core/core";
import { type Workspace, workspaceOf } from "../core/workspace";
import { reject } from "../errors";
import type { List, ListRegistry } from "../list";
import { copyBytes } from "../wasm/arena";
import {
  BODY_AT,
  checkRewindable,
  columnBytes,
  DIGEST_AT,
  describeColumns,
  FIXED_WORDS,
  LIST_WORDS,
  MAGIC,
  origins,
  snapshotBytes,
  VERSION,
} from "./format";

/** Assembles the snapshot in the pool's workspace, and returns a view of it. */
function assemble(core: Core, lists: readonly List[], nextListId: number): Uint8Array {
  const { wasm, address, arena, capacity, size } = core;
  const description = describeColumns(core);
  const touched = wasm.touchedSlots(address);
  const extent = wasm.slotExtent(address);
  const retained = capacity - size - wasm.freeSlots(address);
  let wordCount = FIXED_WORDS + description.length + touched + 2 * extent;
  for (const list of lists) wordCount += LIST_WORDS + list.size;
  const length = snapshotBytes(core, wordCount, extent);

  const workspace = workspaceOf(core, length);
  const words = workspace.words;
  words.push(MAGIC, VERSION, 0, 0, length, capacity, core.salt, nextListId);
  words.push(touched, extent, size, retained, lists.length, description.length);
  for (let i = 0; i < description.length; i++) words.push(description.charCodeAt(i));
  arena.sink = words;
  wasm.emitSlotSections(address);
  arena.collect();
  for (const list of lists) {
    words.push(list.id, +list.counted, list.size);
    list.forEach((slot) => {
      words.push(slot);
    });
  }
  appendColumns(core, workspace, extent, workspace.address + length);
  workspace.arena.wasm.digest(workspace.address + BODY_AT, length - BODY_AT, workspace.address + DIGEST_AT);
  return workspace.arena.bytes.subarray(workspace.address, workspace.address + length);
}

function appendColumns(core: Core, { arena, end: start }: Workspace, extent: number, end: number): void {
  let at = start;
  for (const column of core.schema.columns) {
    const used = extent << column.shift;
    const next = at + columnBytes(extent, column.shift);
    copyBytes(core.arena, core.addressOf(column), arena, at, used);
    arena.bytes.fill(0, at + used, next);
    at = next;
  }
  arena.bytes.fill(0, at, end);
}

export function snapshot(core: Core, registry: ListRegistry, into: Uint8Array | undefined): Uint8Array {
  if (into !== undefined && !isTypedArray(into, "Uint8Array")) reject("into", into, "a Uint8Array");
  checkRewindable(core);
  const lists = [...registry.live.values()];
  const bytes = assemble(core, lists, registry.nextId);

  // An earlier snapshot stands for the whole buffer that it was cut from, so reusing one never shrinks it.
  let whole = into && (origins.get(into)?.whole ?? into);
  if (!whole || whole.length < bytes.length) whole = new Uint8Array(Math.ceil(bytes.length * (into ? 1.25 : 1)));
  whole.set(bytes);
  const result = into?.length === bytes.length ? into : whole.subarray(0, bytes.length);
  origins.set(result, { whole, lists });
  return result;
}
