import { NIL } from "../../assembly/abi/constants";
import { isTypedArray } from "../common/checks";
import { allocate, reject } from "../common/errors";
import type { Core } from "../core/core";
import type { ListState } from "../core/lists";
import { addressOf, headerWord } from "../core/place";
import type { Column } from "../core/schema";
import { sizeOf } from "../list/members";
import { type Arena, copyBytes } from "../wasm/arena";
import { POOL } from "../wasm/exports.generated";
import { workspaceFor } from "../wasm/placement";
import { Words } from "../wasm/words";
import { BEND_WORDS, bendOf, bentSlots } from "./bends";
import {
  BODY_AT,
  checkRewindable,
  columnBytes,
  DIGEST_AT,
  FIXED_WORDS,
  HEADER,
  type Header,
  LIST_WORDS,
  MAGIC,
  type Names,
  origins,
  snapshotBytes,
  VERSION,
} from "./format";

function pushText(words: Words, text: string): void {
  const codes = new Int32Array(text.length);
  for (let i = 0; i < text.length; i++) codes[i] = text.charCodeAt(i);
  words.append(codes, codes.length);
}

/** A kind whose making was undone is left out, unless a bullet has it. */
function namedKinds(core: Core, extent: number): Names["kinds"] {
  const { kinds } = core;
  if (!kinds) return [];
  const column = new Uint16Array(core.arena.buffer, addressOf(core, core.schema.byName.get("kind") as Column), extent);
  const isInUse = (kind: number): boolean => column.some((each, slot) => each === kind && core.exists(slot));
  return [...kinds.names].flatMap(([name, kind]) => (kinds.isClaimed(kind) || isInUse(kind) ? [[kind, name]] : []));
}

/** Assembles the snapshot in a workspace, and returns a view of it. */
function assemble(core: Core, lists: readonly ListState[]): Uint8Array {
  const { wasm, address, arena, capacity, size, salt } = core;
  const { description } = core.schema;
  const touched = wasm.touchedSlots(address);
  const extent = headerWord(core, POOL.extent);
  const bent = bentSlots(core, extent);
  const names: Names = {
    kinds: namedKinds(core, extent),
    lists: lists.flatMap(({ id, name }) => (name === undefined ? [] : [[id, name] as [number, string]])),
  };
  const namesText = JSON.stringify(names);
  let wordCount =
    FIXED_WORDS + description.length + 2 + namesText.length + touched + 2 * extent + bent.length * BEND_WORDS;
  for (const list of lists) wordCount += LIST_WORDS + sizeOf(core, list);
  const length = snapshotBytes(core.schema, wordCount, extent);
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
  pushText(words, description);
  words.push(namesText.length);
  pushText(words, namesText);
  arena.emitInto(words, () => wasm.emitSlotSections(address));
  for (const list of lists) {
    words.push(list.id, +list.counted, sizeOf(core, list));
    if (list.header !== NIL) arena.emitInto(words, () => wasm.emitList(address, list.header));
  }
  words.push(bent.length);
  for (const slot of bent) words.push(slot, ...bendOf(core, slot));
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
