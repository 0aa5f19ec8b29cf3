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
  LANES,
  leastLane,
  negate,
  noLanes,
  read,
  splat,
  sub,
} from "lanes";
import { get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push, pushBytes } from "../memory/scratch";
import { exactValueAt } from "../simd/convert";
import { GROUP } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";
import { Bodies, pushArray } from "./bodies";
import { Cover } from "./cover";
import { Grid, startOf } from "./grid";
import { pushCover } from "./kept-grid";
import { roundedUp } from "./nearest";
import { Seeking } from "./seeking";

/** The best so far. An f32 of its rank keeps out nearly all others. */
@unmanaged
class Choice {
  x: f64;
  y: f64;
  range: f64;
  rank: f64;
  self: i32;
  slot: u32;

  @inline offer(bodies: Bodies, ranks: usize, index: i32): void {
    const rank = load<f64>(ranks + (index << 3));
    const slot = u32(bodies.slotAt(index));
    if (!(rank > this.rank || (rank === this.rank && slot < this.slot)) || i32(slot) === this.self) return;
    const dx = get(bodies.x, index) - this.x;
    const dy = get(bodies.y, index) - this.y;
    if (!(sqrt(dx * dx + dy * dy) <= this.range)) return;
    this.rank = rank;
    this.slot = slot;
  }

  search(grid: Grid, cover: Cover, ranks: usize, rough: usize): void {
    const bodies = grid.bodies;
    const bound = splat(roundedUp(this.range * this.range));
    for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
      for (let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns); i < end; i += LANES) {
        const dx = sub(read(bodies.x + (i << 2)), splat(f32(this.x)));
        const squared = lengthSquared(dx, sub(read(bodies.y + (i << 2)), splat(f32(this.y))));
        let lanes = bitsOf(both(atMost(squared, bound), atMost(splat(f32(this.rank)), read(rough + (i << 2)))));
        for (; lanes; lanes &= lanes - 1) this.offer(bodies, ranks, i + ctz(lanes));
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

/** What a search in f32 gives when a body is too near the edge of the range to call. */
const UNSURE = -2;

/** For ranks that f32 holds exactly. It has no branch on what it finds. A slot's bits, as a float, are in the slots' order. */
function bestInLanes(grid: Grid, cover: Cover, ranks: usize, x: f32, y: f32, range: f64): i32 {
  const bodies = grid.bodies;
  const within = splat(min(f32(range * range * 0.999999 - 1.0e-37), f32.MAX_VALUE));
  const beyond = splat(roundedUp(range * range));
  let best = splat(-Infinity);
  let slots = splat(Infinity);
  let unsure = noLanes();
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
      unsure = either(unsure, both(wins, below(within, squared)));
      best = choose(wins, rank, best);
      slots = choose(wins, slot, slots);
    }
  }
  if (bitsOf(unsure)) return UNSURE;
  const first = firstLane(leastLane(choose(equal(best, negate(leastLane(negate(best)))), slots, splat(Infinity))));
  return first === Infinity ? NIL : reinterpret<i32>(first);
}

export function findBest(seeking: Seeking, shots: Bodies, grid: Grid, range: f64): void {
  const bodies = grid.bodies;
  const length = bodies.count + grid.repeated + 4;
  const ranks = pushBytes(length << 3);
  const rough = pushArray(length);
  const choice = push<Choice>();
  // The best of all settles it for any seeker that reaches it, however many others are in range.
  let champion = 0;
  let areExact: bool = !seeking.isOnePool;
  choice.begin(0, 0, Infinity, NIL);
  for (let i = 0; i < length; i++) {
    const rank = seeking.rankSign * exactValueAt(seeking.rankType, seeking.ranks, bodies.slotAt(i));
    store<f64>(ranks + (i << 3), rank);
    put(rough, i, f32(rank));
    if (abs(f64(f32(rank)) - rank) > 0) areExact = false;
    const former = choice.slot;
    choice.offer(bodies, ranks, i);
    if (choice.slot !== former) champion = i;
  }

  for (let shot = 0; shot < shots.count; shot++) {
    const slot = shots.slotAt(shot);
    const x = get(shots.x, shot);
    const y = get(shots.y, shot);
    choice.begin(x, y, seeking.rangeOf(slot, range), seeking.isOnePool ? slot : NIL);
    choice.offer(bodies, ranks, champion);
    if (choice.slot === u32.MAX_VALUE && choice.range >= 0) {
      const cover = pushCover(grid, x, y, choice.range, choice.range);
      const found = areExact ? bestInLanes(grid, cover, rough, x, y, choice.range) : UNSURE;
      if (found === UNSURE) choice.search(grid, cover, ranks, rough);
      else choice.slot = found;
      pop(cover);
    }
    seeking.write(slot, i32(choice.slot));
  }
}
