import { outOfMemory } from "../common/errors";
import type { Core } from "../core/core";
import { emitting, visitPairs } from "../core/results";
import { type CheckedFilter, finishFilter } from "../pool/filter";
import { workspaceFor } from "../wasm/placement";
import { addParty, MOVES, partyBytes } from "./parties";
import type { BulletState } from "./state";

/** More pairs than these, and a few for each bullet, are a peak. */
const USUAL_PAIRS = 1 << 18;
const MOST_BYTES = 2 ** 31;

export function collide(
  bullets: BulletState,
  targets: Core,
  visit: ((shot: number, target: number) => void) | undefined,
  filter: CheckedFilter,
  targetFilter: CheckedFilter,
): number {
  const shots = bullets.core;
  const usual = USUAL_PAIRS + 2 * (shots.size + targets.size);
  // There is no knowing how many pairs there are but to look, so a call that finds more than expected looks again.
  for (let room = visit ? bullets.expectedPairs : 0; ; ) {
    const bytes = shots.wasm.collideBytes(shots.size, targets.size, room);
    if (bytes > MOST_BYTES) outOfMemory(bytes);
    const workspace = workspaceFor(shots, bytes + partyBytes(shots) + partyBytes(targets) + 64, room > usual);
    addParty(workspace, 0, shots, filter, MOVES);
    addParty(workspace, 1, targets, targetFilter, MOVES);
    const found = emitting(shots, workspace).collide(workspace.claim(bytes), room, shots === targets);
    if (visit && found > room) {
      room = found;
      bullets.expectedPairs = Math.min(2 * found, usual);
      continue;
    }
    finishFilter(filter);
    finishFilter(targetFilter);
    return visit ? visitPairs(workspace, shots, targets, visit) : found;
  }
}
