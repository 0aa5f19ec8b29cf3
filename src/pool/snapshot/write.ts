import { NIL } from "../../../assembly/abi/constants";
import { isTypedArray } from "../../common/checks";
import { allocate, reject } from "../../common/errors";
import { type Arena, copyBytes } from "../../wasm/arena";
import { POOL } from "../../wasm/exports.generated";
import { Words } from "../../wasm/words";
import { roomFor } from "../../wasm/workspace";
import type { Core } from "../core/core";
import type { Extras } from "../core/extension";
import { addressOf, headerWord } from "../core/place";
import { sizeOf } from "../lists/members";
import type { ListState } from "../lists/table";
import {
  BODY_AT,
  columnBytes,
  DIGEST_AT,
  FIXED_WORDS,
  HEADER,
  type Header,
  LIST_WORDS,
  MAGIC,
  RECORD_WORDS,
  savedLists,
  snapshotBytes,
  VERSION,
} from "./format";

/** As UTF-8, padded with zeros to whole words. */
function encode(text: string): [length: number, words: Int32Array] {
  const bytes = new TextEncoder().encode(text);
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  return [bytes.length, words];
}

/** Assembles the snapshot in a workspace, and returns a view of it. */
function assemble(core: Core, lists: readonly ListState[], graph: unknown): Uint8Array {
  const { notes, records }: Extras = { notes: { seed: core.seed, luck: core.luck || undefined, graph }, records: [] };
  for (const extension of core.extensions) extension.write?.({ notes, records });
  const { wasm, address, arena, capacity, size, salt, touchedSlots: touched, extent } = core;
  const [descriptionLength, description] = encode(core.schema.description);
  notes.lists = lists.flatMap(({ id, name }) => (name === undefined ? [] : [[id, name]]));
  const [notesLength, notesText] = encode(JSON.stringify(notes));
  let wordCount = FIXED_WORDS + description.length + 1 + notesText.length + touched + 2 * extent;
  wordCount += 1 + records.length * RECORD_WORDS[VERSION];
  for (const list of lists) wordCount += LIST_WORDS + sizeOf(core, list);
  const length = snapshotBytes(core.schema, wordCount, extent);
  const header: Header = {
    ...{ length, capacity, salt, touched, extent, size },
    nextListId: core.lists.nextId,
    retained: headerWord(core, POOL.retained),
    listCount: lists.length,
    descriptionLength,
  };

  const { arena: workspace, address: start } = roomFor(core, length);
  const words = new Words(new Int32Array(workspace.buffer, start, wordCount));
  words.push(MAGIC, VERSION, 0, 0, ...HEADER.map((name) => header[name]));
  words.append(description, description.length);
  words.push(notesLength);
  words.append(notesText, notesText.length);
  arena.emitInto(words, () => wasm.emitSlotSections(address));
  for (const list of lists) {
    words.push(list.id, +list.counted, sizeOf(core, list));
    if (list.header !== NIL) arena.emitInto(words, () => wasm.emitList(address, list.header));
  }
  words.push(records.length);
  for (const record of records) words.push(...Array.from(record));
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

export function snapshot(core: Core, into: Uint8Array | undefined, graph?: unknown): Uint8Array {
  const lists = [...core.lists.live.values()];
  const bytes = assemble(core, lists, graph);

  const result = bytesFor(bytes.length, into);
  result.set(bytes);
  savedLists.set(result, lists);
  return result;
}

/** An earlier snapshot stands for the whole buffer that it was cut from, so reusing one never shrinks it. */
const wholes = /* @__PURE__ */ new WeakMap<Uint8Array, Uint8Array>();

/** Room for a snapshot, in `into` if it fits. */
export function bytesFor(length: number, into: Uint8Array | undefined): Uint8Array {
  if (into !== undefined && !isTypedArray(into, "Uint8Array")) reject("into", into, "a Uint8Array");
  let whole = into && (wholes.get(into) ?? into);
  if (!whole || whole.length < length) whole = allocate(Uint8Array, Math.ceil(length * (into ? 1.25 : 1)));
  const result = into?.length === length ? into : whole.subarray(0, length);
  wholes.set(result, whole);
  return result;
}
