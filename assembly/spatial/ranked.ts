// Each seeker's best target in range, by a column of the targets.
import {
  atMost,
  below,
  bitsOf,
  both,
  choose,
  either,
  equal,
  firstLane,
  gather,
  greater,
  LANES,
  leastLane,
  mul,
  negate,
  read,
  splat,
  sub,
  write,
} from "lanes";
import { get, put } from "../abi/bullets";
import { NIL, TYPE_F32 } from "../abi/constants";
import { pop, push } from "../memory/scratch";
import { hasBit } from "../pool/bitmap";
import { GROUP } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";
import { Bodies, pushArray } from "./bodies";
import { BodyColumns } from "./body-columns";
import { Cover } from "./cover";
import { Grid, startOf } from "./grid";
import { pushCover } from "./kept-grid";
import { roundedUp } from "./nearest";
import { Seeking } from "./seeking";

/** The best so far. An f32 of its rank keeps out nearly all others. */
@unmanaged
class Choice {
  seeking: Seeking;
  x: f64;
  y: f64;
  range: f64;
  rank: f64;
  self: i32;
  slot: u32;

  @inline reaches(x: f32, y: f32): bool {
    const dx = x - this.x;
    const dy = y - this.y;
    return sqrt(dx * dx + dy * dy) <= this.range;
  }

  /** An endless range reaches even the bodies that have left a kept grid. */
  @inline holds(targets: BodyColumns, slot: i32): bool {
    return hasBit(targets.bitmap, slot) !== 0 && this.reaches(get(targets.x, slot), get(targets.y, slot));
  }

  @inline offer(bodies: Bodies, index: i32): void {
    const slot = u32(bodies.slotAt(index));
    const rank = this.seeking.rankOf(slot);
    if (!(rank > this.rank || (rank === this.rank && slot < this.slot)) || i32(slot) === this.self) return;
    if (!this.reaches(get(bodies.x, index), get(bodies.y, index))) return;
    this.rank = rank;
    this.slot = slot;
  }

  search(grid: Grid, cover: Cover, rough: usize): void {
    const bodies = grid.bodies;
    const bound = splat(roundedUp(this.range * this.range));
    for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
      for (let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns); i < end; i += LANES) {
        const dx = sub(read(bodies.x + (i << 2)), splat(f32(this.x)));
        const squared = lengthSquared(dx, sub(read(bodies.y + (i << 2)), splat(f32(this.y))));
        let lanes = bitsOf(both(atMost(squared, bound), atMost(splat(f32(this.rank)), read(rough + (i << 2)))));
        for (; lanes; lanes &= lanes - 1) this.offer(bodies, i + ctz(lanes));
      }
    }
  }

  @inline begin(x: f32, y: f32, range: f64, self: i32): void {
    this.x = x;
    this.y = y;
    this.range = min(range, f64.MAX_VALUE);
    this.rank = -Infinity;
    this.self = self;
    this.slot = u32.MAX_VALUE;
  }
}

/**
 * For ranks that f32 holds exactly. It has no branch on what it finds. A slot's bits, as a float, are in the slots' order.
 * The one that it finds may be just out of range.
 */
function bestInLanes(grid: Grid, cover: Cover, ranks: usize, x: f32, y: f32, range: f64): i32 {
  const bodies = grid.bodies;
  const beyond = splat(roundedUp(range * range));
  let best = splat(-Infinity);
  let slots = splat(Infinity);
  for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
    const end = usize(startOf(grid.starts, cell + cover.columns) << 2);
    for (let at = usize(startOf(grid.starts, cell) << 2); at < end; at += GROUP) {
      const squared = lengthSquared(sub(read(bodies.x + at), splat(x)), sub(read(bodies.y + at), splat(y)));
      const rank = read(ranks + at);
      const slot = read(bodies.slot + at);
      const wins = both(
        atMost(squared, beyond),
        either(below(best, rank), both(equal(best, rank), below(slot, slots))),
      );
      best = choose(wins, rank, best);
      slots = choose(wins, slot, slots);
    }
  }
  const first = firstLane(leastLane(choose(equal(best, negate(leastLane(negate(best)))), slots, splat(Infinity))));
  return first === Infinity ? NIL : reinterpret<i32>(first);
}

/** Lists the bodies' ranks in f32. Returns whether that holds them all exactly. */
function listRanks(seeking: Seeking, bodies: Bodies, length: i32, rough: usize): bool {
  if (seeking.rankType === TYPE_F32) {
    const sign = splat(f32(seeking.rankSign));
    // The last group would read slots beyond the end.
    for (let i = 0; i < length; i += LANES) {
      const at = min(i, length - LANES) << 2;
      write(rough + at, mul(gather(seeking.ranks, bodies.slot + at), sign));
    }
    return true;
  }
  let areExact: bool = true;
  for (let i = 0; i < length; i++) {
    const rank = seeking.rankOf(bodies.slotAt(i));
    put(rough, i, f32(rank));
    if (abs(f64(f32(rank)) - rank) > 0) areExact = false;
  }
  return areExact;
}

/** The index of the best of all. That settles it for any seeker that reaches it, however many others are in range. */
function findChampion(choice: Choice, bodies: Bodies, rough: usize): i32 {
  let highest = splat(-Infinity);
  for (let i = 0; i < bodies.count; i += LANES) {
    const isThere = below(read(bodies.x + (i << 2)), splat(Infinity));
    highest = greater(highest, choose(isThere, read(rough + (i << 2)), highest));
  }
  highest = negate(leastLane(negate(highest)));
  let champion = 0;
  choice.begin(0, 0, Infinity, NIL);
  for (let i = 0; i < bodies.count; i += LANES) {
    for (let lanes = bitsOf(equal(read(rough + (i << 2)), highest)); lanes; lanes &= lanes - 1) {
      const former = choice.slot;
      choice.offer(bodies, i + ctz(lanes));
      if (choice.slot !== former) champion = i + ctz(lanes);
    }
  }
  return champion;
}

export function findBest(seeking: Seeking, shots: Bodies, grid: Grid, targets: BodyColumns, range: f64): void {
  const bodies = grid.bodies;
  const length = bodies.count + grid.repeated + 4;
  const rough = pushArray(length);
  const areExact = listRanks(seeking, bodies, length, rough) && !seeking.isOnePool;
  const choice = push<Choice>();
  choice.seeking = seeking;
  const champion = findChampion(choice, bodies, rough);

  for (let shot = 0; shot < shots.count; shot++) {
    const slot = shots.slotAt(shot);
    const x = get(shots.x, shot);
    const y = get(shots.y, shot);
    choice.begin(x, y, seeking.rangeOf(slot, range), seeking.isOnePool ? slot : NIL);
    choice.offer(bodies, champion);
    if (choice.slot === u32.MAX_VALUE && choice.range >= 0) {
      const cover = pushCover(grid, x, y, choice.range, choice.range);
      const found = areExact ? bestInLanes(grid, cover, rough, x, y, choice.range) : NIL;
      if (areExact && (found === NIL || choice.holds(targets, found))) choice.slot = found;
      else choice.search(grid, cover, rough);
      pop(cover);
    }
    seeking.write(slot, i32(choice.slot));
  }
}
