// The calls that find or push neighbours.
import { NIL, STATE_BITS } from "../../assembly/abi/constants";
import { INBOX } from "../../assembly/abi/memory";
import { checkNonNegative, checkPoint, isTypedArray } from "../common/checks";
import { reject } from "../common/errors";
import type { Core } from "../core/core";
import { copyBack, lend, lentBytes, usedSlots, workspaceBeside } from "../core/lend";
import { addressOf } from "../core/place";
import { emitted, emitting } from "../core/results";
import type { Column } from "../core/schema";
import { bitmapOf, finishFilter, readFilter } from "../pool/filter";
import { BULLETS, PARTY, QUARRY, SLOT } from "../wasm/exports.generated";
import { workspaceFor } from "../wasm/placement";
import { bulletsWord } from "./extension";
import { lendFloats, returnFloats } from "./lent-columns";
import { addParty, CENTRES, CIRCLES, partyBytes, partyField } from "./parties";
import type { BulletState } from "./state";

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
  const bytes = core.wasm.gridBytes(core.size, targets.size);
  const lent = partyBytes(core) + partyBytes(targets) + lentBytes(core, 1, 8) + lentBytes(targets, 1, SLOT.BYTES);
  const workspace = workspaceFor(core, bytes + lent + 64);
  addParty(workspace, 0, core, shotsPassing, CENTRES);
  addParty(workspace, 1, targets, targetsPassing, CENTRES);
  finishFilter(shotsPassing);
  finishFilter(targetsPassing);
  const handles = lend(workspace, core, addressOf(core, column), 8);
  const records = lend(workspace, targets, targets.wasm.slotAddress(targets.address, 0), SLOT.BYTES);
  const found = workspace.wasm.findTargets(
    workspace.claim(bytes),
    handles,
    records,
    targets.salt << STATE_BITS,
    range,
    core === targets,
  );
  copyBack(workspace, handles, core, addressOf(core, column), 8);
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
  const quarryBytes = lentBytes(targets, 3, 8 + SLOT.BYTES);
  const workspace = workspaceBeside(
    core,
    targets.arena === core.arena ? 0 : quarryBytes,
    quarryBytes + lentBytes(core, 8, 32 + 1 / 8),
  );
  lendFloats(workspace, core, POSITION);
  lendFloats(workspace, core, STEERED);
  const { ints } = workspace;
  const quarry = INBOX + BULLETS.BYTES;
  ints[(quarry + QUARRY.records) >> 2] = lend(
    workspace,
    targets,
    targets.wasm.slotAddress(targets.address, 0),
    SLOT.BYTES,
  );
  ints[(quarry + QUARRY.slots) >> 2] = usedSlots(targets);
  ints[(quarry + QUARRY.salt) >> 2] = targets.salt << STATE_BITS;
  ints[(quarry + QUARRY.x) >> 2] = lend(workspace, targets, bulletsWord(targets, BULLETS.x), 4);
  ints[(quarry + QUARRY.y) >> 2] = lend(workspace, targets, bulletsWord(targets, BULLETS.y), 4);
  const handles = lend(workspace, core, addressOf(core, column), 8);
  workspace.wasm.steerTowardTargets(lend(workspace, core, bitmap, 1 / 8), usedSlots(core), handles, rate);
  returnFloats(workspace, core, STEERED);
}

export function separate(core: Core, strength: number, filter: unknown): void {
  checkNonNegative("strength", strength);
  const passing = readFilter(core, filter);
  const bytes = core.wasm.gridBytes(core.size, core.size);
  const workspace = workspaceFor(core, bytes + partyBytes(core) + 64);
  addParty(workspace, 0, core, passing, CIRCLES);
  finishFilter(passing);
  workspace.wasm.separate(workspace.claim(bytes), strength);
  copyBack(workspace, workspace.ints[partyField(0, PARTY.x)], core, bulletsWord(core, BULLETS.x), 4);
  copyBack(workspace, workspace.ints[partyField(0, PARTY.y)], core, bulletsWord(core, BULLETS.y), 4);
}
