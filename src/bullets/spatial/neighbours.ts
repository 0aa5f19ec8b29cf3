// The calls that find or push neighbours.

import { NIL, STATE_BITS } from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import { checkNonNegative, checkPoint, isTypedArray } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import { emitted, emittingKernels } from "../../pool/core/results";
import type { Column } from "../../pool/core/schema";
import { bitmapOf } from "../../pool/filter";
import { BULLETS, SLOT, TARGET_COLUMNS } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { planWork } from "../../wasm/workspace";
import { CIRCLE, checkColumns, MOTION, POSITION } from "../columns";
import { bulletsWord, declareColumns } from "../record";
import type { BulletState } from "../state";
import { declareBodies, PUSHED } from "./body-columns";
import type { KeptGrid } from "./kept-grid";

/** For a range or a rate. */
export function checkLimit(name: string, value: number): void {
  if (!(typeof value === "number" && value >= 0)) reject(name, value, "a number, 0 or more, or Infinity");
}

function findNearest(
  source: Core | KeptGrid,
  x: number,
  y: number,
  range: number,
  wanted: number,
  filter: unknown,
): Int32Array {
  checkPoint(x, y);
  checkLimit("range", range);
  if ("core" in source) return source.findNearest(x, y, range, wanted);
  const core = source;
  checkColumns(core, POSITION);
  const bitmap = bitmapOf(core, filter);
  emittingKernels(core).emitNearest(core.address, bitmap, x, y, range, Math.min(wanted, core.size));
  return emitted(core);
}

/** A pool, or a kept grid of one. */
export type Targets = Core | KeptGrid;

export const poolOf = (targets: Targets): Core => ("core" in targets ? targets.core : targets);

export function keptGridIn(targets: Targets, filter: unknown): KeptGrid | undefined {
  if (!("core" in targets)) return undefined;
  if (filter !== undefined) fail("INVALID_ARGUMENT", "A grid takes no targetFilter. Give the filter to new Grid.");
  targets.check();
  return targets;
}

export function nearest(source: Targets, x: number, y: number, range: number, filter: unknown): number {
  const core = poolOf(source);
  const slots = findNearest(source, x, y, range, 1, filter);
  return core.results.length > core.floor ? slots[core.floor] : NIL;
}

export function nearestMany(
  source: Targets,
  x: number,
  y: number,
  range: number,
  out: Int32Array | Uint32Array,
  filter: unknown,
): number {
  if (!isTypedArray(out, "Int32Array") && !isTypedArray(out, "Uint32Array"))
    reject("out", out, "an Int32Array or a Uint32Array");
  const core = poolOf(source);
  const slots = findNearest(source, x, y, range, out.length, filter);
  const count = core.results.length - core.floor;
  for (let i = 0; i < count; i++) out[i] = slots[core.floor + i];
  return count;
}

export function handleColumn({ core, standard }: BulletState, name: string): Column {
  const column = standard.find(core.schema, name);
  if (column.type !== "handle") reject(`The type of ${name}`, column.type, '"handle"');
  return column;
}

const STEERED = [BULLETS.vx, BULLETS.vy, BULLETS.headingX, BULLETS.headingY];
const CENTRE = [BULLETS.x, BULLETS.y];

export function steerTowardTargets(
  bullets: BulletState,
  targets: Core,
  name: string,
  rate: number,
  filter: unknown,
): void {
  const { core } = bullets;
  const column = handleColumn(bullets, name);
  checkLimit("rate", rate);
  checkColumns(core, MOTION);
  checkColumns(targets, POSITION);
  const bitmap = bitmapOf(core, filter);
  if (rate === 0 || core.size === 0 || targets.size === 0) return;
  const work = planWork(core);
  declareColumns(work, core, "reads", CENTRE);
  declareColumns(work, core, "changes", STEERED);
  const at = INBOX + BULLETS.BYTES;
  work.reads(targets, targets.records, SLOT.BYTES, at + TARGET_COLUMNS.records);
  work.value(targets.extent, at + TARGET_COLUMNS.slots);
  work.value(targets.salt << STATE_BITS, at + TARGET_COLUMNS.salt);
  work.reads(targets, bulletsWord(targets, BULLETS.x), 4, at + TARGET_COLUMNS.x);
  work.reads(targets, bulletsWord(targets, BULLETS.y), 4, at + TARGET_COLUMNS.y);
  const handles = work.reads(core, addressOf(core, column), 8);
  const selected = work.reads(core, bitmap, 1 / 8);
  kernelsOf(work.open()).steerTowardTargets(work.addressOf(selected), core.extent, work.addressOf(handles), rate);
  work.close();
}

export function separate(core: Core, strength: number, filter: unknown, keptGrid?: KeptGrid): void {
  checkNonNegative("strength", strength);
  checkColumns(core, CIRCLE);
  keptGrid?.check();
  const bitmap = bitmapOf(core, filter);
  if (core.size === 0) return;
  const { size } = keptGrid ?? core;
  const work = planWork(keptGrid ?? core);
  declareBodies(work, 0, core, bitmap, PUSHED);
  const first = keptGrid?.declare(work) ?? NIL;
  const scratch = work.room(kernelsOf(core.arena).gridBytes(size, size));
  kernelsOf(work.open()).separate(
    work.addressOf(scratch),
    strength,
    work.addressOf(first),
    keptGrid?.mayHaveLostAny ? work.addressOf(first + 1) : 0,
  );
  work.close();
}
