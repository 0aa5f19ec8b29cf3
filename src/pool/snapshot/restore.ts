// A snapshot is first built into a stand-in pool. Only when that is sound is the real one touched.
import { MAX_CAPACITY, NIL } from "../../../assembly/abi/constants";
import { isTypedArray, readOptions } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { GENERATION_MASK } from "../../common/handle";
import { type Arena, type Region, wholeLines } from "../../wasm/arena";
import { roomFor } from "../../wasm/workspace";
import type { Core } from "../core/core";
import type { Opened } from "../core/extension";
import { copyParts, slotParts } from "../core/place";
import {
  BODY_AT,
  DIGEST_AT,
  damaged,
  FIXED_WORDS,
  finishRewind,
  HEADER,
  type Header,
  LIST_WORDS,
  MAGIC,
  RECORD_WORDS,
  savedLists,
  snapshotBytes,
  VERSION,
  WORLD_MAGIC,
} from "./format";
import { matchLists, rewindLists, type SavedList } from "./lists";
import { checkShape, readNames, readNotes, readSchema, SavedColumns } from "./shape";

/** How `restore` reads a snapshot. */
export interface RestoreOptions {
  /** Whether to take a snapshot of a pool with another capacity, or other fields or features. */
  readonly adapt?: boolean;
}

export const adaptsBy = (options: RestoreOptions): boolean => readOptions(options, { adapt: "boolean" }).adapt ?? false;

/** Above this, lists are numbered afresh, so that the ids of later ones fit their word. */
const MAX_LIST_ID = 2 ** 31;

function expectSound(condition: unknown): void {
  if (!condition) damaged("has wrong links or counts");
}

export function toBytes(source: unknown): Uint8Array {
  if (isTypedArray(source, "Uint8Array")) return source as Uint8Array;
  if (!/^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(source)))
    reject("bytes", source, "a Uint8Array or an ArrayBuffer");
  return (source as ArrayBuffer).byteLength ? new Uint8Array(source as ArrayBuffer) : new Uint8Array();
}

export function readHeader(bytes: Uint8Array): Header & { version: number; digest: bigint } {
  if (bytes.length < FIXED_WORDS * 4) damaged("is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  const header = Object.fromEntries(HEADER.map((name, i) => [name, view.getUint32(BODY_AT + 4 * i, true)])) as Header;
  const { length } = header;
  if (view.getUint32(0, true) === WORLD_MAGIC)
    fail("SNAPSHOT_MISMATCH", "The snapshot is a World's. Restore it into one.");
  if (view.getUint32(0, true) !== MAGIC || version === 0) damaged("has no header");
  if (version > VERSION) fail("SNAPSHOT_VERSION", `The snapshot has format ${version}, not ${VERSION}. Upgrade.`);
  if (length !== bytes.length || (length - BODY_AT) % 32) damaged(`has ${bytes.length} bytes, not ${length}`);
  return { ...header, version, digest: view.getBigUint64(DIGEST_AT) };
}

/** Reads a snapshot that has been copied into a workspace, and never past its end. */
export class Reader {
  at = FIXED_WORDS;
  readonly arena: Arena;
  private readonly words: Uint32Array;

  constructor(
    { arena, address }: Region,
    bytes: Uint8Array,
    digest: bigint,
    private readonly version: number,
  ) {
    this.arena = arena;
    arena.bytes.set(bytes, address);
    arena.wasm.digest(address + BODY_AT, bytes.length - BODY_AT, address + DIGEST_AT);
    if (arena.view.getBigUint64(address + DIGEST_AT) !== digest) damaged("fails its integrity check");
    this.words = new Uint32Array(arena.buffer, address, bytes.length >> 2);
  }

  take(count: number): Uint32Array {
    expectSound(this.at + count <= this.words.length);
    this.at += count;
    return this.words.subarray(this.at - count, this.at);
  }

  text(length: number): string {
    if (this.version > 3) {
      const { buffer, byteOffset } = this.take(Math.ceil(length / 4));
      return new TextDecoder().decode(new Uint8Array(buffer, byteOffset, length));
    }
    let text = "";
    for (const code of this.take(length)) text += String.fromCharCode(code);
    return text;
  }
}

function emptyStandIn(standIn: Region, slots: number, withLists: boolean): void {
  const {
    arena: { wasm },
    address,
  } = standIn;
  wasm.initPool(address, slots, 0, 0, 0, 0);
  for (const part of slotParts(withLists, true)(standIn, slots)) part.fill(0);
  // Finding the parts took a layout, and clearing them undid its empty lists.
  wasm.initPool(address, slots, 0, 0, 0, 0);
}

function loadLists(reader: Reader, standIn: Region, header: Header, names: Map<number, string>): SavedList[] {
  const lists: SavedList[] = [];
  for (let lowestId = 0; lists.length < header.listCount; ) {
    const [id, counted, size] = reader.take(LIST_WORDS);
    const members = reader.take(size).byteOffset;
    expectSound(id >= lowestId && id < header.nextListId && counted <= 1);
    const list = size ? standIn.arena.wasm.loadList(standIn.address, members, size, counted === 1) : NIL;
    expectSound(size === 0 || list !== NIL);
    lists.push({ id, counted: counted === 1, header: list, name: names.get(id) });
    lowestId = id + 1;
  }
  return lists;
}

/** What is known of a snapshot that has passed every check. */
export interface Rehearsed {
  readonly version: number;
  readonly capacity: number;
  readonly notes: Opened["notes"];
  /** Those that are not free, ascending, and the generation of each. */
  readonly slots: readonly number[];
  readonly generations: readonly number[];
  readonly moveFields: ((objects: readonly object[]) => void) | undefined;
}

export interface Rehearsing {
  rehearse(core: Core, snapshot: Opened, slots: readonly number[]): Rehearsed["moveFields"];
}

/** Refuses what `restore` would, and changes nothing. */
export function rehearse(core: Core, bytes: Uint8Array, adapt: boolean, objects: Rehearsing | undefined): Rehearsed {
  const { opened, capacity, generations } = open(core, bytes, adapt);
  const slots = objects ? Array.from(opened.living.slice().sort()) : [];
  const { version, notes } = opened;
  return {
    version,
    capacity,
    notes,
    slots,
    generations: slots.map((slot) => generations[slot]),
    moveFields: objects?.rehearse(core, opened, slots),
  };
}

/** The pool must have the snapshot's capacity. */
export function restore(core: Core, bytes: Uint8Array, adapt: boolean): void {
  open(core, bytes, adapt).load();
}

export const hasObjects = ({ graph, objects, saved }: Opened["notes"]): boolean => !!(graph ?? objects ?? saved);

/** Checks and restores in one pass, if there are no objects and the pool need not grow. Returns whether it did. */
export function restoreIfSimple(core: Core, bytes: Uint8Array, adapt: boolean): boolean {
  const { opened, capacity, load } = open(core, bytes, adapt);
  const isSimple = capacity <= core.capacity && !hasObjects(opened.notes);
  if (isSimple) load();
  return isSimple;
}

/** What it returns lies in a workspace, and so lasts until user code runs or a pool grows. */
function open(core: Core, bytes: Uint8Array, adapt: boolean) {
  const header = readHeader(bytes);
  const { version, capacity, salt, nextListId, touched, extent, size, retained } = header;
  // Slots that were first used after the snapshot must be rewound as well. A wrong `touched` is refused below.
  const slots = Math.max(Math.min(touched, bytes.length >> 2, MAX_CAPACITY), core.touchedSlots);
  const room = roomFor(core, wholeLines(bytes.length) + core.wasm.poolBytes(slots, 0, 0, 0, 0));
  const { arena } = room;
  const reader = new Reader(room, bytes, header.digest, version);
  const schema = readSchema(core.schema, reader.text(header.descriptionLength));
  const notes = version > 1 ? readNotes(reader.text(reader.take(1)[0])) : {};
  checkShape(core, capacity, { schema, version, adapt, notes });
  if (capacity > MAX_CAPACITY)
    fail("SNAPSHOT_MISMATCH", `The snapshot has a capacity of ${capacity}. A pool holds at most ${MAX_CAPACITY}.`);
  const { seed = core.seed, luck = 0 } = notes;
  expectSound(
    salt <= GENERATION_MASK && typeof seed === "number" && seed === seed >>> 0 && luck === (luck as number) >>> 0,
  );
  expectSound(size + retained <= extent && extent <= touched && touched <= capacity);

  const sections = reader.take(touched + 2 * extent);
  const standIn = { arena, address: room.address + wholeLines(bytes.length) };
  emptyStandIn(standIn, slots, header.listCount > 0);
  expectSound(arena.wasm.loadSlots(standIn.address, sections.byteOffset, touched, extent, size, retained));
  const saved = loadLists(reader, standIn, header, readNames(notes.lists));
  const records: Uint32Array[] = [];
  for (let left = version > 1 ? reader.take(1)[0] : 0; left > 0; left--)
    records.push(reader.take(RECORD_WORDS[version]));
  expectSound(records.every(([slot]) => slot < extent));
  expectSound(snapshotBytes(schema, reader.at, extent) === bytes.length && arena.wasm.retainedAreHeld(standIn.address));
  const columns = new SavedColumns(schema, arena, reader.take(0).byteOffset, extent);
  const living = sections.subarray(touched + extent, touched + extent + size + retained);
  const opened = {
    version,
    adapt,
    schema,
    notes,
    records,
    living,
    u16Column: (name: string) => columns.u16Column(name),
    bitsOf: (name: string) => columns.bitsOf(name),
  };
  const finishers = core.extensions.map((extension) => extension.read?.(opened));
  const lists = matchLists(core, saved, savedLists.get(bytes) ?? []);

  const load = (): void => {
    const isRenumbered = nextListId > MAX_LIST_ID;
    copyParts(standIn, core, slots, slotParts(saved.length > 0, false));
    columns.copyTo(core);
    rewindLists(
      core,
      lists,
      isRenumbered ? saved.map((list, id) => ({ ...list, id })) : saved,
      isRenumbered ? saved.length : nextListId,
    );
    finishRewind(core, salt, seed as number, luck as number);
    for (const finish of finishers) finish?.();
  };
  return { opened, capacity, generations: sections, load };
}
