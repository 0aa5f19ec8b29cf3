// Pushing overlapping bullets apart, from copies of the positions at the start.
// A sum of floats depends on its order. Both builds list the pairs in one order, and add their pushes one by one.
import { firstLane, scramble, splat } from "lanes";
import { get, put } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { openScratchAt, pop } from "../memory/scratch";
import { Bodies, gatherBodies, pushArray, pushBodies } from "./bodies";
import { BodyColumns } from "./body-columns";
import { Grid, gridBytes, pushGrid } from "./grid";
import { KeptGrid, openKeptGrid } from "./kept-grid";
import { Pairs, pushPairs } from "./pairs";
import { pushSizeClass, takeSizeClass } from "./size-class";

/** The sum of a body's pushes. */
@unmanaged
class Push {
  x: f32;
  y: f32;

  @inline add(x: f32, y: f32): void {
    this.x += x;
    this.y += y;
  }
}

/** @inline */
function pushAt(pushes: usize, index: i32): Push {
  return changetype<Push>(pushes + index * offsetof<Push>());
}

function pushTotals(count: i32): usize {
  const pushes = pushArray(2 * count);
  memory.fill(pushes, 0, count * offsetof<Push>());
  return pushes;
}

function hash(value: f32): f32 {
  return firstLane(scramble(splat(value)));
}

/** For two at one centre. The direction depends on their slots alone. */
function part(slot: i32, total: Push, otherSlot: i32, otherPush: Push, overlap: f32): void {
  const greater = f32(max(slot, otherSlot));
  const seed = hash(hash(f32(min(slot, otherSlot))) + hash(greater + 0.5));
  const x = seed - 0.49999997;
  const y = hash(seed + greater) - 0.49999997;
  const scale = (slot < otherSlot ? -overlap : overlap) / sqrt(x * x + y * y);
  total.add(x * scale, y * scale);
  otherPush.add(-x * scale, -y * scale);
}

function sumPushes(pairs: Pairs, queries: Bodies, queryPushes: usize, bodyPushes: usize): void {
  const bodies = pairs.grid.bodies;
  for (let pair = pairs.start, end = pairs.end; pair < end; pair += 4) {
    const a = pairs.queryAt(pair);
    const b = pairs.bodyAt(pair);
    const dx = get(queries.x, a) - get(bodies.x, b);
    const dy = get(queries.y, a) - get(bodies.y, b);
    const distance = sqrt(dx * dx + dy * dy);
    const overlap = get(queries.radius, a) + get(bodies.radius, b) - distance;
    if (!(overlap > 0)) continue;
    if (distance > 0) {
      const scale = overlap / distance;
      pushAt(queryPushes, a).add(dx * scale, dy * scale);
      pushAt(bodyPushes, b).add(-(dx * scale), -(dy * scale));
    } else {
      part(queries.slotAt(a), pushAt(queryPushes, a), bodies.slotAt(b), pushAt(bodyPushes, b), overlap);
    }
  }
}

function move(source: BodyColumns, bodies: Bodies, count: i32, pushes: usize, share: f32): void {
  const xs = source.x;
  const ys = source.y;
  const slots = bodies.slot;
  for (let i = 0; i < count; i++) {
    const slot = load<i32>(slots + (i << 2));
    // One that has left a kept grid is at infinity. Taking away +0 leaves a bullet that touches no other as it is, even at -0.
    const x = get(xs, slot) - (f32(0) - pushAt(pushes, i).x * share);
    const y = get(ys, slot) - (f32(0) - pushAt(pushes, i).y * share);
    if (!isFinite(x - x + y + get(bodies.x, i) * 0)) continue;
    put(xs, slot, x);
    put(ys, slot, y);
  }
}

/** Pushes a grid's bodies apart from each other, and from some larger ones. */
function separateClass(source: BodyColumns, grid: Grid, largest: f32, larger: Bodies, strength: f32): void {
  const count = grid.bodies.count + grid.repeated;
  const pushes = pushTotals(count);
  const largerPushes = pushTotals(larger.count);
  const pairs = pushPairs(grid);
  while (pairs.findWithin()) sumPushes(pairs, grid.bodies, pushes, pushes);
  for (pairs.next = 0; pairs.findWith(larger, largest); ) sumPushes(pairs, larger, largerPushes, pushes);
  move(source, grid.bodies, count, pushes, strength / 2);
  move(source, larger, larger.count, largerPushes, strength / 2);
}

/**
 * The inbox holds the `BodyColumns` to push, and to read unless there is a kept grid, with its pool's `records`.
 * Each class of size meets itself, and then all that are larger.
 */
export function separate(workspace: usize, strength: f32, keptGridAt: usize, records: usize): void {
  const source = changetype<BodyColumns>(INBOX);
  const keptGrid = changetype<KeptGrid>(keptGridAt);
  const seen = changetype<BodyColumns>(keptGridAt ? keptGridAt : INBOX);
  if (keptGridAt) openKeptGrid(keptGrid, records);
  openScratchAt(workspace, usize(gridBytes(seen.size, seen.size)));
  if (keptGridAt && keptGrid.isOneClass) {
    separateClass(source, keptGrid.cells, keptGrid.largest, pushBodies(0), strength);
    return;
  }
  const larger = gatherBodies(seen, 0);
  const taken = pushSizeClass(larger.count);
  while (larger.count > 1) {
    takeSizeClass(larger, taken, 0);
    const grid = pushGrid(taken, 2.0 * taken.largest, 0.5);
    separateClass(source, grid, taken.largest, larger, strength);
    pop(grid);
  }
}
