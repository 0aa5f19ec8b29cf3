// Each seeker's best target in range, by a column of the targets.
import { atMost, bitsOf, both, LANES, read, splat, sub } from "lanes";
import { get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push, pushBytes } from "../memory/scratch";
import { exactValueAt } from "../simd/convert";
import { lengthSquared } from "../simd/vectors";
import { Bodies, pushArray } from "./bodies";
import { Grid, startOf } from "./grid";
import { roundedUp } from "./nearest";
import { pushCover } from "./picture";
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

  @inline begin(x: f32, y: f32, range: f64, self: i32): void {
    this.x = x;
    this.y = y;
    this.range = min(range, f64.MAX_VALUE);
    this.rank = -Infinity;
    this.self = self;
    this.slot = u32.MAX_VALUE;
  }
}

export function findBest(seeking: Seeking, shots: Bodies, grid: Grid, range: f64): void {
  const bodies = grid.bodies;
  const length = bodies.count + grid.repeated + 4;
  const ranks = pushBytes(length << 3);
  const rough = pushArray(length);
  const choice = push<Choice>();
  // The best of all settles it for any seeker that reaches it, however many others are in range.
  let champion = 0;
  choice.begin(0, 0, Infinity, NIL);
  for (let i = 0; i < length; i++) {
    const rank = seeking.rankSign * exactValueAt(seeking.rankType, seeking.ranks, bodies.slotAt(i));
    store<f64>(ranks + (i << 3), rank);
    put(rough, i, f32(rank));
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
      const bound = splat(roundedUp(choice.range * choice.range));
      let least = splat(-Infinity);
      for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
        for (
          let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns);
          i < end;
          i += LANES
        ) {
          const squared = lengthSquared(
            sub(read(bodies.x + (i << 2)), splat(x)),
            sub(read(bodies.y + (i << 2)), splat(y)),
          );
          let lanes = bitsOf(both(atMost(squared, bound), atMost(least, read(rough + (i << 2)))));
          if (!lanes) continue;
          for (; lanes; lanes &= lanes - 1) choice.offer(bodies, ranks, i + ctz(lanes));
          least = splat(f32(choice.rank));
        }
      }
      pop(cover);
    }
    seeking.write(slot, i32(choice.slot));
  }
}
