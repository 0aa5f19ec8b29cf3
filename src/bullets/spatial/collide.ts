import { NIL } from "../../../assembly/abi/constants";
import { outOfMemory } from "../../common/errors";
import { emittingKernels, visitPairs } from "../../pool/core/results";
import { readFilter, select, selectAndKeep } from "../../pool/filter";
import { kernelsOf } from "../../wasm/load";
import { planWork } from "../../wasm/workspace";
import { CIRCLE, checkColumns } from "../columns";
import type { BulletState } from "../state";
import { declareBodies, MOVES } from "./body-columns";
import { keptGridIn, poolOf, type Targets } from "./neighbours";

/** More pairs than these, and a few for each bullet, are a peak. */
const USUAL_PAIRS = 1 << 18;
const MOST_BYTES = 2 ** 31;

export function collide(
  bullets: BulletState,
  source: Targets,
  visit: ((shot: number, target: number) => void) | undefined,
  filter: unknown,
  targetFilter: unknown,
): number {
  const shots = bullets.core;
  checkColumns(shots, CIRCLE);
  checkColumns(poolOf(source), CIRCLE);
  const shotsPassing = readFilter(shots, filter);
  const targets = poolOf(source);
  const keptGrid = keptGridIn(source, targetFilter);
  const targetsPassing = readFilter(targets, targetFilter);
  const shotBitmap = selectAndKeep(shots, shotsPassing);
  const targetBitmap = select(targets, targetsPassing);
  const usual = USUAL_PAIRS + 2 * (shots.size + targets.size);
  // There is no knowing how many pairs there are but to look, so a call that finds more than expected looks again.
  for (let room = visit ? bullets.expectedPairs : 0; ; ) {
    const bytes = kernelsOf(shots.arena).collideBytes(shots.size, source.size, room);
    if (bytes > MOST_BYTES) outOfMemory(bytes);
    const work = planWork(keptGrid ?? shots);
    declareBodies(work, 0, shots, shotBitmap, MOVES);
    if (!keptGrid) declareBodies(work, 1, targets, targetBitmap, MOVES);
    const first = keptGrid?.declare(work) ?? NIL;
    const scratch = work.room(bytes);
    const arena = work.open(room > usual);
    const found = emittingKernels(shots, arena).collide(
      work.addressOf(scratch),
      room,
      shots === targets,
      work.addressOf(first),
      keptGrid?.mayHaveLostAny ? work.addressOf(first + 1) : 0,
    );
    work.close();
    if (visit && found > room) {
      room = found;
      bullets.expectedPairs = Math.min(2 * found, usual);
      continue;
    }
    return visit ? visitPairs(arena, shots, targets, visit) : found;
  }
}
