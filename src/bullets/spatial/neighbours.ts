// The calls that find or push neighbours.
import { NIL, STATE_BITS } from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import { checkNonNegative, checkPoint, isTypedArray } from "../../common/checks";
import { reject } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import { emitted, emitting } from "../../pool/core/results";
import type { Column } from "../../pool/core/schema";
import { bitmapOf, readFilter, select, selectAndKeep } from "../../pool/filter";
import { BULLETS, SLOT, TARGET_COLUMNS } from "../../wasm/exports.generated";
import { planWork } from "../../wasm/workspace";
import { bulletsWord, declareColumns } from "../record";
import type { BulletState } from "../state";
import { CENTRES, declareBodies, PUSHED } from "./body-columns";

/** For a range or a rate. */
export function checkLimit(name: string, value: number): void {
  if (!(typeof value === "number" && value >= 0)) reject(name, value, "a number, 0 or more, or Infinity");
}

function findNearest(core: Core, x: number, y: number, range: number, wanted: number, filter: unknown): Int32Array {
  checkPoint(x, y);
  checkLimit("range", range);
  const bitmap = bitmapOf(core, filter);
  emitting(core).emitNearest(core.address, bitmap, x, y, range, Math.min(wanted, core.size));
  return emitted(core);
}

export function nearest(core: Core, x: number, y: number, range: number, filter: unknown): number {
  const slots = findNearest(core, x, y, range, 1, filter);
  return core.results.length > core.floor ? slots[core.floor] : NIL;
}

export function nearestMany(
  core: Core,
  x: number,
  y: number,
  range: number,
  out: Int32Array | Uint32Array,
  filter: unknown,
): number {
  if (!isTypedArray(out, "Int32Array") && !isTypedArray(out, "Uint32Array"))
    reject("out", out, "an Int32Array or a Uint32Array");
  const slots = findNearest(core, x, y, range, out.length, filter);
  const count = core.results.length - core.floor;
  for (let i = 0; i < count; i++) out[i] = slots[core.floor + i];
  return count;
}

function handleColumn({ core, standard }: BulletState, name: string): Column {
  const column = standard.find(core.schema, name);
  if (column.type !== "handle") reject(`The type of ${name}`, column.type, '"handle"');
  return column;
}

export function findTargets(
  bullets: BulletState,
  targets: Core,
  name: string,
  range: number,
  filter: unknown,
  targetFilter: unknown,
): number {
  const { core } = bullets;
  const column = handleColumn(bullets, name);
  checkLimit("range", range);
  const shotsPassing = readFilter(core, filter);
  const targetsPassing = readFilter(targets, targetFilter);
  const work = planWork(core);
  declareBodies(work, 0, core, selectAndKeep(core, shotsPassing), CENTRES);
  declareBodies(work, 1, targets, select(targets, targetsPassing), CENTRES);
  const handles = work.changes(core, addressOf(core, column), 8);
  const records = work.reads(targets, targets.records, SLOT.BYTES);
  const scratch = work.room(core.wasm.gridBytes(core.size, targets.size));
  const found = work
    .open()
    .wasm.findTargets(
      work.addressOf(scratch),
      work.addressOf(handles),
      work.addressOf(records),
      targets.salt << STATE_BITS,
      range,
      core === targets,
    );
  work.close();
  return found;
}

const STEERED = [BULLETS.vx, BULLETS.vy, BULLETS.headingX, BULLETS.headingY];
const POSITION = [BULLETS.x, BULLETS.y];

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
  const bitmap = bitmapOf(core, filter);
  if (rate === 0 || core.size === 0 || targets.size === 0) return;
  const work = planWork(core);
  declareColumns(work, core, "reads", POSITION);
  declareColumns(work, core, "changes", STEERED);
  const at = INBOX + BULLETS.BYTES;
  work.reads(targets, targets.records, SLOT.BYTES, at + TARGET_COLUMNS.records);
  work.value(targets.extent, at + TARGET_COLUMNS.slots);
  work.value(targets.salt << STATE_BITS, at + TARGET_COLUMNS.salt);
  work.reads(targets, bulletsWord(targets, BULLETS.x), 4, at + TARGET_COLUMNS.x);
  work.reads(targets, bulletsWord(targets, BULLETS.y), 4, at + TARGET_COLUMNS.y);
  const handles = work.reads(core, addressOf(core, column), 8);
  const selected = work.reads(core, bitmap, 1 / 8);
  work.open().wasm.steerTowardTargets(work.addressOf(selected), core.extent, work.addressOf(handles), rate);
  work.close();
}

export function separate(core: Core, strength: number, filter: unknown): void {
  checkNonNegative("strength", strength);
  const bitmap = bitmapOf(core, filter);
  const work = planWork(core);
  declareBodies(work, 0, core, bitmap, PUSHED);
  const scratch = work.room(core.wasm.gridBytes(core.size, core.size));
  work.open().wasm.separate(work.addressOf(scratch), strength);
  work.close();
}
