// A grid's memory, and the calls on one point. assembly/spatial/kept-grid.ts draws it.

import { RECORD_SHIFT } from "../../../assembly/abi/constants";
import { fail } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { roundedSlots } from "../../pool/core/place";
import { emitted, emittingKernels, visitEmitted } from "../../pool/core/results";
import { bitmapOf } from "../../pool/filter";
import { type Arena, copyBytes } from "../../wasm/arena";
import { BODY_COLUMNS, BULLETS, KEPT_GRID, POOL, SLOT } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { place } from "../../wasm/placement";
import type { Tenant, Workspace } from "../../wasm/workspace";
import { CIRCLE, checkColumns, POSITION } from "../columns";
import { bulletsWord } from "../record";
import { ignore, type Visit } from "./queries";

/** After this many of an answer's bullets have turned out to be gone, all are looked at. */
const MOST_RETRIES = 4;

export class KeptGrid implements Tenant {
  arena!: Arena;
  readonly copiedSlots = 1;
  spare: Arena | undefined = undefined;
  size = 0;
  private address = 0;
  private capacity = 0;
  /** The pool's `rewinds` when it was taken. */
  private rewinds = 0;
  /** The pool's count of acquisitions then. */
  private acquisitions = 0;
  /** Where `words` is, in `arena.ints`. */
  private words = 0;

  constructor(
    readonly core: Core,
    private readonly filter: unknown,
  ) {
    this.update();
  }

  private word(offset: number): number {
    return this.arena.ints[(this.address + offset) >> 2];
  }

  get slots(): number {
    return this.word(BODY_COLUMNS.slots);
  }

  update(): void {
    const { core } = this;
    checkColumns(core, POSITION);
    const bitmap = bitmapOf(core, this.filter);
    if (this.capacity !== core.capacity) {
      ({ arena: this.arena, address: this.address } = place(
        kernelsOf(core.arena).keptGridBytes(roundedSlots(core.capacity, core.capacity)),
      ));
      this.capacity = core.capacity;
    }
    const { arena, address } = this;
    const { extent, words } = core;
    const slots = (extent + 63) & ~63;
    kernelsOf(arena).layOutKeptGrid(address, slots, core.size);
    copyBytes(core.arena, bitmap, arena, this.word(BODY_COLUMNS.bitmap), slots / 8);
    this.copyColumn(BULLETS.x, BODY_COLUMNS.x, slots);
    this.copyColumn(BULLETS.y, BODY_COLUMNS.y, slots);
    this.copyColumn(BULLETS.radius, BODY_COLUMNS.radius, slots);
    const { ints } = arena;
    const first = this.word(KEPT_GRID.words) >> 2;
    for (let slot = 0; slot < slots; slot++) ints[first + slot] = words[slot << RECORD_SHIFT];
    kernelsOf(arena).buildKeptGrid(address);
    this.words = first;
    this.size = core.size;
    this.rewinds = core.rewinds;
    this.acquisitions = core.header[POOL.acquisitions >> 2];
  }

  private copyColumn(from: number, to: number, slots: number): void {
    copyBytes(this.core.arena, bulletsWord(this.core, from), this.arena, this.word(to), 4 * slots);
  }

  check(): void {
    if (this.rewinds !== this.core.rewinds)
      fail("STALE_GRID", "This grid's pool has gone back in time. Call grid.update().");
  }

  /** If this is false, no bullet has left the pool since `update`. */
  get mayHaveLostAny(): boolean {
    const { core } = this;
    return core.size !== this.size || core.header[POOL.acquisitions >> 2] !== this.acquisitions;
  }

  /** Declares it, and then its pool's slot records. Returns the number of the first. */
  declare(work: Workspace): number {
    const { core } = this;
    const keptGrid = work.reads(this, this.address, this.word(KEPT_GRID.bytes));
    // A pool that has been emptied may have fewer slots than the kept grid.
    work.readsBytes(core, core.records, (this.slots || 1) * SLOT.BYTES);
    return keptGrid;
  }

  /** Whether a bullet of the kept grid has left. The module then passes over it. */
  private noteIfGone(slot: number): boolean {
    const { ints } = this.arena;
    if (ints[this.words + slot] === this.core.wordOf(slot)) return false;
    ints[this.words + slot] = 0;
    return true;
  }

  /** Leaves the slots among the pool's results. */
  findNearest(x: number, y: number, range: number, wanted: number): Int32Array {
    const { core, arena } = this;
    this.check();
    for (let tries = 0; ; tries++) {
      emittingKernels(core, arena).emitNearest(this.address, 0, x, y, range, Math.min(wanted, this.size));
      const slots = emitted(core, arena);
      let isSound = true;
      for (let at = core.floor; at < core.results.length; at++) if (this.noteIfGone(slots[at])) isSound = false;
      if (isSound) return slots;
      if (tries === MOST_RETRIES) for (let slot = 0; slot < this.slots; slot++) this.noteIfGone(slot);
    }
  }

  visitTouching(
    left: number,
    top: number,
    right: number,
    bottom: number,
    radius: number,
    visit: Visit | undefined,
  ): number {
    const { core, arena } = this;
    checkColumns(core, CIRCLE);
    this.check();
    emittingKernels(core, arena).emitTouching(this.address, left, top, right, bottom, radius);
    emitted(core, arena);
    return visitEmitted(core, visit ?? ignore);
  }
}
