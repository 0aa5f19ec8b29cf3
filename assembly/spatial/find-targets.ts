import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openScratchAt } from "../memory/scratch";
import { Bodies, gatherBodies, pushBodies } from "./bodies";
import { BodyColumns } from "./body-columns";
import { Grid, gridBytes, pushGrid } from "./grid";
import { KeptGrid, openKeptGrid } from "./kept-grid";
import { findBest } from "./ranked";
import { Seeking } from "./seeking";
import { findNearest } from "./targets";
import { treeBytes } from "./tree";

export function targetsBytes(shots: i32, targets: i32): f64 {
  return gridBytes(shots, targets) + 20.0 * shots + treeBytes(targets);
}

/** Takes out the seekers that keep their targets, and clears the others' handles. */
function sortOut(seeking: Seeking, columns: BodyColumns, shots: Bodies, targets: BodyColumns, range: f64): void {
  let left = 0;
  let next = 0;
  for (let first = 0; first < columns.slots; first += 64) {
    for (let word = load<u64>(columns.bitmap + (first >> 3)); word; word &= word - 1) {
      const slot = first + i32(ctz(word));
      // A seeker that is nowhere has no body.
      if (seeking.keeps && next < shots.count && shots.slotAt(next) === slot) {
        if (seeking.holds(shots, next++, targets, range)) {
          seeking.found++;
          continue;
        }
        shots.copy(left++, shots, next - 1);
      }
      store<u64>(seeking.handles + (slot << 3), 0);
    }
  }
  if (seeking.keeps) shots.count = left;
}

/** The nearest is the same whatever the range, so each seeker's own is applied afterwards. */
function findNearestInRanges(seeking: Seeking, shots: Bodies, grid: Grid, targets: BodyColumns): void {
  const searching = pushBodies(shots.count + 4);
  let furthest = 0.0;
  for (let i = 0; i < shots.count + 4; i++) searching.copy(i, shots, min(i, shots.count - 1));
  for (let i = 0; i < shots.count; i++) {
    const range = seeking.rangeOf(shots.slotAt(i), 0);
    if (range > furthest) furthest = range;
  }
  searching.count = shots.count;
  const kept = seeking.found;
  findNearest(seeking, searching, grid, furthest);
  seeking.found = kept;
  for (let i = 0; i < shots.count; i++) {
    if (seeking.holds(shots, i, targets, 0)) seeking.found++;
    else seeking.write(shots.slotAt(i), NIL);
  }
}

/**
 * The inbox holds a `BodyColumns` of seekers, one of targets unless there is a `keptGrid`, and a `Seeking`.
 * Writes each seeker's handle, or 0, and returns how many have one.
 */
export function findTargets(workspace: usize, keptGrid: usize, hasLostAny: bool, range: f64): i32 {
  const shotColumns = changetype<BodyColumns>(INBOX);
  const seeking = changetype<Seeking>(INBOX + 2 * offsetof<BodyColumns>());
  const targetColumns = changetype<BodyColumns>(keptGrid ? keptGrid : INBOX + offsetof<BodyColumns>());
  if (keptGrid) openKeptGrid(changetype<KeptGrid>(keptGrid), hasLostAny ? seeking.records : 0);
  openScratchAt(workspace, usize(targetsBytes(shotColumns.size, targetColumns.size)));
  seeking.found = 0;
  const shots = gatherBodies(shotColumns, 0);
  sortOut(seeking, shotColumns, shots, targetColumns, range);
  if (shots.count === 0) return seeking.found;

  let kept = keptGrid ? changetype<KeptGrid>(keptGrid).grid : 0;
  if (!keptGrid) {
    const targets = gatherBodies(targetColumns, 0);
    if (targets.count) kept = changetype<usize>(pushGrid(targets, 0, 3, seeking.ranks !== 0));
  }
  if (!kept) return seeking.found;
  const grid = changetype<Grid>(kept);
  if (seeking.ranks) findBest(seeking, shots, grid, targetColumns, range);
  else if (seeking.ranges) findNearestInRanges(seeking, shots, grid, targetColumns);
  else findNearest(seeking, shots, grid, range);
  return seeking.found;
}
