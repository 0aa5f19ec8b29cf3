// Chooses how a packer's records are made. assembly/pack/plan.ts draws the ways.

import { INBOX } from "../../../assembly/abi/memory";
import type { Core } from "../../pool/core/core";
import { roundedSlots } from "../../pool/core/place";
import { copyBytes } from "../../wasm/arena";
import { POOL } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { hasRoomBeside } from "../../wasm/placement";
import { checkColumns } from "../columns";
import type { BulletState } from "../state";
import { Buffers, bytesPerSlot } from "./buffers";
import { CompiledPacker } from "./compile";
import { planFor, type Source } from "./plan";

/** The room that a pool keeps for its packers when it grows. Nothing tells which of them are still in use. */
const MOST_BESIDE = 160;
/** A chunk of wider records would not fit in the scratch. */
const MAX_COMPILED = 24;
/** Below one bullet in this many slots, a gather is faster than reading the columns through. */
const SPARSE = 5;

export class Packing {
  readonly core: Core;
  readonly starts = new Int32Array(257);
  readonly columnNames: readonly string[];
  private readonly stride: number;
  private readonly stagedStride: number;
  private readonly compiled: CompiledPacker | undefined;
  private plan!: Int32Array;
  private buffers!: Buffers;
  /** The pool's `words` when those were made, which tells whether it has moved since. */
  private boundTo: Int32Array | undefined;

  /** If `grouped`, the last source is the group, which only staged records have. */
  constructor(
    bullets: BulletState,
    private readonly sources: readonly Source[],
    private readonly byIndex: boolean,
    private readonly grouped: boolean,
    compile: boolean,
  ) {
    const { core } = bullets;
    this.core = core;
    this.columnNames = sources.flatMap(({ column }) => column?.name ?? ["vx", "vy"]);
    checkColumns(core, this.columnNames);
    this.stride = sources.length - (grouped ? 1 : 0);
    const compiled = compile && sources.length <= MAX_COMPILED ? new CompiledPacker(bullets, sources) : undefined;
    this.compiled = compiled?.exists ? compiled : undefined;
    this.stagedStride = grouped || (!byIndex && this.compiled) ? sources.length : 0;
    const perSlot = bytesPerSlot(this.stride, this.stagedStride);
    // A pool that nobody has a view of can move unseen, to a place with room for this packer and one more.
    if (!core.pinned && !hasRoomBeside(core.arena, bullets.roomBeside(core.capacity, perSlot)))
      core.moveTo(core.capacity, bullets.roomBeside(core.capacity, 2 * perSlot));
    this.bind();
    bullets.packerBytes = Math.max(perSlot, Math.min(bullets.packerBytes + perSlot, MOST_BESIDE));
  }

  get isCompiled(): boolean {
    return this.compiled?.exists ?? false;
  }

  bind(): Buffers {
    const core = this.core;
    if (this.boundTo === core.words) return this.buffers;
    const abandoned = this.boundTo && this.buffers.data;
    this.buffers = new Buffers(core, this.stride, this.stagedStride);
    // Whoever kept it then sees the mistake at once.
    abandoned?.fill(NaN);
    this.plan = planFor(core, this.sources);
    this.compiled?.bind();
    this.boundTo = core.words;
    core.pinned = true;
    return this.buffers;
  }

  /** A `bitmap` of 0 takes every member. */
  packList(header: number, bitmap: number, alpha: number): number {
    const { core } = this;
    const out = this.begin(this.grouped);
    return this.finish(kernelsOf(core.arena).gatherList(core.address, header, bitmap, this.sources.length, alpha, out));
  }

  packBitmap(bitmap: number, alpha: number): number {
    const { arena, wasm, address, extent, active, size } = this.core;
    const { compiled, grouped } = this;
    const run = compiled?.runIn(arena);
    if (compiled && run && (bitmap === active ? size : wasm.countBits(bitmap, extent)) * SPARSE > extent) {
      const { staging, output } = this.bind();
      if (this.byIndex) return this.finish(compiled.pack(run, bitmap, alpha, grouped ? staging : output));
      return this.putInSpawnOrder(compiled.pack(run, 0, alpha, staging), bitmap);
    }
    const out = this.begin(grouped);
    const { gatherByIndex, gatherOrdered } = kernelsOf(arena);
    return this.finish(
      (this.byIndex ? gatherByIndex : gatherOrdered)(address, bitmap, this.sources.length, alpha, out),
    );
  }

  /** The staging has a record for each of the first `slots` slots. */
  private putInSpawnOrder(slots: number, bitmap: number): number {
    const { core, stride } = this;
    core.wasm.refreshOrder(core.address);

    const { arena, staging, output } = this.buffers;
    const length = core.header[POOL.orderLength >> 2];
    let order = core.header[POOL.order >> 2];
    let taken = this.grouped || bitmap !== core.active ? bitmap : 0;
    if (arena !== core.arena) {
      copyBytes(core.arena, order, arena, this.buffers.order, roundedSlots(length, core.capacity * 1.125) * 4);
      order = this.buffers.order;
      if (taken) copyBytes(core.arena, taken, arena, this.buffers.bitmap, roundedSlots(slots, core.capacity) / 8);
      taken &&= this.buffers.bitmap;
    }
    if (!this.grouped)
      return this.count(kernelsOf(arena).arrange(staging.address, stride, order, length, taken, output.address));
    return this.count(
      kernelsOf(arena).arrangeGroups(staging.address, stride, order, length, taken, this.buffers.keys, output.address),
    );
  }

  private begin(staged: boolean): number {
    const { staging, output } = this.bind();
    this.core.arena.ints.set(this.plan, INBOX >> 2);
    return (staged ? staging : output).open(this.core);
  }

  private finish(count: number): number {
    const { arena, staging, output } = this.buffers;
    this.core.arena.close();
    if (this.grouped)
      kernelsOf(arena).arrangeGroups(staging.address, this.stride, 0, count, 0, this.buffers.keys, output.address);
    return this.count(count);
  }

  private count(records: number): number {
    if (this.grouped) this.starts.set(this.buffers.arena.inboxInts(this.starts.length));
    else this.starts.fill(records, 1);
    return records;
  }
}
