// A checkpoint is a plain copy of the used part of each of a pool's arrays. It keeps its views, and so makes no garbage.
import { NIL } from "../../assembly/abi/constants";
import { allocate, reject } from "../common/errors";
import { attachState, hide, Opaque } from "../common/opaque";
import type { Core } from "../core/core";
import type { ListState } from "../core/lists";
import { addressOf, describeParts, headerWord, partAddress, partBytes, roundedSlots } from "../core/place";
import { POOL } from "../wasm/exports.generated";
import { checkRewindable, finishRewind } from "./format";
import { rewindLists } from "./lists";

interface ListRecord {
  id: number;
  header: number;
  isClaimed: boolean;
  readonly counted: boolean;
  readonly name: string | undefined;
}

const fits = (room: number, needed: number): boolean => room >= needed && room <= needed * 1.25 + 64;

class Copy {
  /** How many slots are copied of the slots' own parts, and of the columns. */
  slots = -1;
  extent = -1;
  parts = { lists: false, settings: false, bends: false };
  saved: Uint8Array[] = [];
  /** The same ranges in the pool, and the header view by which its place is known. */
  private live: Uint8Array[] = [];
  private place: Int32Array | undefined = undefined;
  private salt = 0;
  private nextListId = 0;
  private kindClaims = 0;
  private lists: ListState[] = [];
  private records: ListRecord[] = [];

  constructor(readonly core: Core) {}

  private viewPool(slots: number, extent: number, parts: Copy["parts"]): Uint8Array[] {
    const { core } = this;
    const { arena } = core;
    const view = (address: number, bytes: number): Uint8Array => new Uint8Array(arena.buffer, address, bytes);
    return [
      ...Array.from({ length: describeParts(core, slots, parts) }, (_, i) =>
        view(partAddress(arena, i), partBytes(arena, i)),
      ),
      ...core.schema.columns.map((column) => view(addressOf(core, column), extent << column.shift)),
    ];
  }

  private follow(): void {
    if (this.place === this.core.header) return;
    this.live = this.viewPool(this.slots, this.extent, this.parts);
    this.place = this.core.header;
  }

  private resize(slots: number, extent: number, parts: Copy["parts"]): void {
    const live = this.viewPool(slots, extent, parts);
    const bytes = live.reduce((sum, { length }) => sum + ((length + 63) & ~63), 0);
    const old = this.saved[0]?.buffer;
    const buffer = old && fits(old.byteLength, bytes) ? old : allocate(Uint8Array, bytes).buffer;
    let at = 0;
    this.saved = live.map(({ length }) => {
      const copy = new Uint8Array(buffer, at, length);
      at += (length + 63) & ~63;
      return copy;
    });
    Object.assign(this, { slots, extent, parts, live, place: this.core.header });
  }

  /** Whether the pool has the same lists, under the same ids. */
  private hasSameLists(): boolean {
    const { lists, records } = this;
    const { live } = this.core.lists;
    for (let i = 0; i < lists.length; i++) if (live.get(records[i].id) !== lists[i]) return false;
    return live.size === lists.length;
  }

  save(): void {
    const { core } = this;
    const slots = core.wasm.touchedSlots(core.address);
    const extent = headerWord(core, POOL.extent);
    const lists = this.parts.lists || headerWord(core, POOL.listExtent) > 0;
    const bends = this.parts.bends || core.hasBends;
    if (
      fits(this.slots, slots) &&
      fits(this.extent, extent) &&
      lists === this.parts.lists &&
      bends === this.parts.bends
    )
      this.follow();
    else
      this.resize(roundedSlots(slots, core.capacity), roundedSlots(extent, core.capacity), {
        lists,
        settings: false,
        bends,
      });
    const { saved, live } = this;
    for (let i = 0; i < saved.length; i++) saved[i].set(live[i]);

    if (!this.hasSameLists()) {
      this.lists = [...core.lists.live.values()];
      this.records = this.lists.map(({ id, counted, name }) => ({ id, counted, name, header: NIL, isClaimed: false }));
    }
    for (let i = 0; i < this.lists.length; i++) {
      this.records[i].header = this.lists[i].header;
      this.records[i].isClaimed = this.lists[i].isClaimed;
    }
    this.kindClaims = core.kinds?.claims ?? 0;
    this.nextListId = core.lists.nextId;
    this.salt = core.salt;
  }

  /** Slots that were first used after the checkpoint become as new. */
  private clearLaterSlots(): void {
    const { core, saved } = this;
    const slots = core.wasm.touchedSlots(core.address);
    if (slots <= this.slots) return;
    for (let part = describeParts(core, slots, this.parts) - 1; part >= 0; part--) {
      const start = partAddress(core.arena, part);
      core.arena.bytes.fill(0, start + saved[part].length, start + partBytes(core.arena, part));
    }
  }

  load(): void {
    this.follow();
    const { core, saved, live, lists, records } = this;
    if (core.hasBends) core.wasm.straightenAll(core.address);
    this.clearLaterSlots();
    for (let i = 0; i < saved.length; i++) live[i].set(saved[i]);

    if (this.hasSameLists()) {
      const { byHeader } = core.lists;
      byHeader.fill(undefined);
      for (let i = 0; i < lists.length; i++) {
        lists[i].header = records[i].header;
        lists[i].isClaimed = records[i].isClaimed;
        if (lists[i].header !== NIL) byHeader[lists[i].header] = lists[i];
      }
      core.lists.nextId = this.nextListId;
    } else {
      rewindLists(core, lists, records, this.nextListId);
    }
    core.kinds?.undoClaims(this.kindClaims);
    finishRewind(core, this.salt);
  }
}

const COPY = /* @__PURE__ */ Symbol("checkpoint");

/** A pool's state at one moment, from `checkpoint()`. Only that pool's `rewind` can use it. */
export class Checkpoint extends Opaque {
  /** @internal */
  declare readonly [COPY]: () => Copy;
  /** Keeps any other object from passing as one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(core: Core) {
    super();
    attachState(this, COPY, hide(new Copy(core)));
  }
}

function copyOf(core: Core, name: string, checkpoint: Checkpoint): Copy {
  if (!(checkpoint instanceof Checkpoint)) reject(name, checkpoint, "what checkpoint() returned");
  const copy = checkpoint[COPY]();
  if (copy.core !== core) reject(name, checkpoint, "this pool's, not another pool's");
  checkRewindable(core);
  return copy;
}

export function checkpoint(core: Core, into: Checkpoint = new Checkpoint(core)): Checkpoint {
  copyOf(core, "into", into).save();
  return into;
}

export function rewind(core: Core, to: Checkpoint): void {
  copyOf(core, "checkpoint", to).load();
}
