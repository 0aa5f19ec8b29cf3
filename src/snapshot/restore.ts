// A snapshot is first built into a stand-in pool. Only when that is sound is the real one touched.
import { NIL } from "../../assembly/abi/constants";
import { isTypedArray } from "../common/checks";
import { fail, reject } from "../common/errors";
import { GENERATION_MASK } from "../common/handle";
import type { Core } from "../core/core";
import { ListState } from "../core/lists";
import { addressOf, copyParts, partAddress, partBytes } from "../core/place";
import { copyBytes, type Region } from "../wasm/arena";
import { workspaceFor } from "../wasm/placement";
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

interface SavedList {
  readonly id: number;
  readonly counted: boolean;
  readonly header: number;
}

function damaged(reason: string): never {
  fail("SNAPSHOT_DAMAGED", `The snapshot ${reason}. Pass what snapshot() returned.`);
}

function expectSound(condition: unknown): void {
  if (!condition) damaged("has wrong links or counts");
}

function checkEnvelope(bytes: Uint8Array): DataView {
  if (bytes.length < FIXED_WORDS * 4) damaged("is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  const length = view.getUint32(BODY_AT, true);
  if (view.getUint32(0, true) !== MAGIC || version === 0) damaged("has no header");
  if (version > VERSION) fail("SNAPSHOT_VERSION", `The snapshot has format ${version}, not ${VERSION}. Upgrade.`);
  if (length !== bytes.length || (length - BODY_AT) % 32) damaged(`has ${bytes.length} bytes, not ${length}`);
  return view;
}

/** Copies the bytes into the workspace, and returns them there as words. */
function admit({ arena, address }: Region, bytes: Uint8Array, original: DataView): Uint32Array {
  arena.bytes.set(bytes, address);
  arena.wasm.digest(address + BODY_AT, bytes.length - BODY_AT, address + DIGEST_AT);
  if (arena.view.getBigUint64(address + DIGEST_AT) !== original.getBigUint64(DIGEST_AT))
    damaged("fails its integrity check");
  return new Uint32Array(arena.buffer, address, bytes.length >> 2);
}

/** Only the differences, since a schema can be long. */
function checkShape(core: Core, capacity: number, description: Uint32Array): void {
  let found = "";
  for (const code of description) found += String.fromCharCode(code);
  if (capacity === core.capacity && found === describeColumns(core)) return;
  const saved = new Map(Array.from(found.matchAll(/\["(.*?)","(\w+)"\]/g), ([, name, type]) => [name, type]));
  const differences = capacity === core.capacity ? [] : [`it has a capacity of ${capacity}, not ${core.capacity}`];
  for (const name of new Set([...saved.keys(), ...core.schema.byName.keys()])) {
    const [theirs, ours] = [saved.get(name), core.schema.byName.get(name)?.type];
    if (!theirs || !ours) differences.push(`it ${theirs ? "has" : "lacks"} the column ${name}`);
    else if (theirs !== ours) differences.push(`its ${name} is ${theirs}, not ${ours}`);
  }
  fail("SNAPSHOT_MISMATCH", `The snapshot is of another shape of pool: ${differences.join("; ")}.`);
}

function emptyStandIn({ arena, address }: Region, capacity: number, slots: number): void {
  const wasm = arena.wasm;
  wasm.initPool(address, capacity, 0, 0, 0, 0);
  for (let part = wasm.describeParts(address, slots, true, true) - 1; part >= 0; part--) {
    const start = partAddress(arena, part);
    arena.bytes.fill(0, start, start + partBytes(arena, part));
  }
  // Finding the parts took a layout, and clearing them undid its empty lists.
  wasm.initPool(address, capacity, 0, 0, 0, 0);
}

/** Lists keep their objects, and so their hooks: those that the snapshot was taken with, or else the live ones. */
function rewindLists(core: Core, saved: readonly SavedList[], remembered: readonly ListState[]): void {
  const table = core.lists;
  const known = new Map(table.live);
  for (const list of known.values()) {
    list.disposed = true;
    list.header = NIL;
  }
  for (const list of remembered) if (list.table === table) known.set(list.id, list);
  table.live.clear();
  table.byHeader.length = 0;
  for (const { id, counted, header } of saved) {
    let list = known.get(id);
    if (list?.counted !== counted) list = new ListState(table, id, counted);
    list.disposed = false;
    list.header = header;
    if (header !== NIL) table.byHeader[header] = list;
    table.live.set(id, list);
    core.observe();
  }
}

export function restore(core: Core, bytes: Uint8Array): void {
  if (!isTypedArray(bytes, "Uint8Array")) reject("bytes", bytes, "a Uint8Array");
  checkRewindable(core);
  const envelope = checkEnvelope(bytes);
  const standInBytes = core.wasm.poolBytes(core.capacity, 0, 0, 0, 0);
  const arena = workspaceFor(core, bytes.length + standInBytes + 128);
  const address = arena.claim(bytes.length);
  const words = admit({ arena, address }, bytes, envelope);
  const header = Object.fromEntries(HEADER.map((name, i) => [name, words[BODY_AT / 4 + i]])) as Header;
  const { capacity, salt, nextListId, touched, extent, size, retained, listCount, descriptionLength } = header;
  let at = FIXED_WORDS + descriptionLength;
  checkShape(core, capacity, words.subarray(FIXED_WORDS, at));

  const slotsAt = address + at * 4;
  at += touched + 2 * extent;
  expectSound(
    salt <= GENERATION_MASK &&
      size + retained <= extent &&
      extent <= touched &&
      touched <= capacity &&
      at <= words.length,
  );
  const standIn = { arena, address: arena.claim(standInBytes) };
  // Slots that were first used after the snapshot must be rewound as well.
  const slots = Math.max(touched, core.wasm.touchedSlots(core.address));
  emptyStandIn(standIn, capacity, slots);
  expectSound(arena.wasm.loadSlots(standIn.address, slotsAt, touched, extent, size, retained));

  const lists: SavedList[] = [];
  for (let lowestId = 0; lists.length < listCount; ) {
    const [id, counted, members] = words.subarray(at);
    const membersAt = address + (at + LIST_WORDS) * 4;
    at += LIST_WORDS + members;
    expectSound(id >= lowestId && id < nextListId && counted <= 1 && at <= words.length);
    const header = members ? arena.wasm.loadList(standIn.address, membersAt, members, counted === 1) : NIL;
    expectSound(members === 0 || header !== NIL);
    lists.push({ id, counted: counted === 1, header });
    lowestId = id + 1;
  }
  expectSound(snapshotBytes(core, at, extent) === bytes.length && arena.wasm.retainedAreHeld(standIn.address));

  copyParts(standIn, core, slots, { lists: listCount > 0, settings: false, bends: false });
  if (core.hasBends) core.wasm.straightenAll(core.address);
  let from = address + at * 4;
  for (const column of core.schema.columns) {
    copyBytes(arena, from, core.arena, addressOf(core, column), extent << column.shift);
    from += columnBytes(extent, column.shift);
  }
  core.setSalt(salt);
  core.leakLog?.sites.clear();
  core.lists.nextId = nextListId;
  rewindLists(core, lists, origins.get(bytes)?.lists ?? []);
  core.afterRewind?.();
}
