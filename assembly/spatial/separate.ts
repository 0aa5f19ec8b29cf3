// Pushing overlapping bullets apart. Each sums its own pushes, from copies of the positions at the start.
//
// A sum of floats depends on its order. So both builds keep four sums, one for each place in a run of four neighbours:
// the SIMD build all at once, and the scalar build one after another.
import {
  add,
  below,
  bitsOf,
  both,
  choose,
  div,
  equal,
  greater,
  invert,
  lesser,
  mul,
  negate,
  read,
  readI32,
  root,
  scramble,
  splat,
  splatAt,
  sub,
  write,
  zeroUnless,
} from "lanes";
import { get, put } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { openWorkspace, pop, pushBytes } from "../memory/scratch";
import { GROUP } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";
import { Bodies, gatherBodies, pushBodies } from "./bodies";
import { coverAt, pushCovers, pushSizeClass, takeSizeClass } from "./cover";
import { Grid, gridBytes, pushGrid } from "./grid";
import { Party } from "./party";
import { typical } from "./sample";

/**
 * Writes a unit vector for each of a group at one centre with `slot`. It depends on the pair alone, and is opposite for the other.
 * A call would spill the registers of the loop that needs it.
 * @inline
 */
function partingDirections(slot: i32, others: usize, to: usize): void {
  const own = splat(f32(slot));
  const other = readI32(others);
  const seed = scramble(add(scramble(lesser(own, other)), scramble(add(greater(own, other), splat(0.5)))));
  const centre = splat(0.49999997);
  const x = sub(seed, centre);
  const y = sub(scramble(add(seed, greater(own, other))), centre);
  const length = root(lengthSquared(x, y));
  const signed = choose(below(own, other), negate(length), length);
  write(to, div(x, signed));
  write(to + GROUP, div(y, signed));
}

/** @inline */
function sumOfFour(at: usize): f32 {
  return get(at, 0) + get(at, 1) + (get(at, 2) + get(at, 3));
}

function pushApart(party: Party, grid: Grid, bodies: Bodies, covers: usize, share: f32): void {
  const sums = pushBytes(32);
  const parting = pushBytes(32);
  // Read at an offset, this lets no lane beyond a run's end overlap.
  const leastOverlaps = pushBytes(32);
  for (let i = 0; i < 8; i++) put(leastOverlaps, i, i < 4 ? 0 : Infinity);
  const otherX = grid.bodies.x;
  const otherY = grid.bodies.y;
  const otherRadius = grid.bodies.radius;
  const otherSlot = grid.bodies.slot;
  for (let i = 0; i < bodies.count; i++) {
    const cover = coverAt(covers, i);
    for (let phase: usize = 0; phase < 16; phase += GROUP) {
      let pushX = splat(0);
      let pushY = splat(0);
      for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = (cell + grid.width) & (grid.cells - 1)) {
        const end = grid.startOf(cell + cover.columns);
        let at = grid.startOf(cell) + phase;
        do {
          let dx = sub(splatAt(bodies.x + (i << 2)), read(otherX + at));
          let dy = sub(splatAt(bodies.y + (i << 2)), read(otherY + at));
          let distance = root(lengthSquared(dx, dy));
          const overlap = sub(add(splatAt(bodies.radius + (i << 2)), read(otherRadius + at)), distance);
          const least = read(leastOverlaps + 16 - min(max(i32(end - at), 0), 16));
          const isOther = invert(equal(read(otherSlot + at), splatAt(bodies.slot + (i << 2))));
          const overlaps = both(isOther, below(least, overlap));
          const coincides = both(overlaps, equal(distance, splat(0)));
          if (bitsOf(coincides)) {
            partingDirections(bodies.slotAt(i), otherSlot + at, parting);
            dx = choose(coincides, read(parting), dx);
            dy = choose(coincides, read(parting + GROUP), dy);
            distance = choose(coincides, splat(1), distance);
          }
          const scale = div(overlap, distance);
          pushX = add(pushX, zeroUnless(overlaps, mul(dx, scale)));
          pushY = add(pushY, zeroUnless(overlaps, mul(dy, scale)));
          at += 16;
        } while (at < end);
      }
      write(sums + phase, pushX);
      write(sums + 16 + phase, pushY);
    }
    const slot = bodies.slotAt(i);
    // Taking away +0 leaves a bullet that touches no other as it is, even at -0.
    const x = get(party.x, slot) - (f32(0) - sumOfFour(sums) * share);
    const y = get(party.y, slot) - (f32(0) - sumOfFour(sums + 16) * share);
    if (!isFinite(x - x + y)) continue;
    put(party.x, slot, x);
    put(party.y, slot, y);
  }
}

/** The inbox holds the `Party`. */
export function separate(workspace: usize, strength: f32): void {
  const party = changetype<Party>(INBOX);
  openWorkspace(workspace, usize(gridBytes(party.size, party.size)));
  const bodies = gatherBodies(party, 0);
  if (bodies.count < 2) return;
  const waiting = pushBodies(bodies.count);
  const others = pushSizeClass(bodies.count);
  const radius = typical(bodies.radius, bodies.count);
  for (let source = bodies; source.count; source = waiting) {
    takeSizeClass(source, others, waiting, radius);
    const grid = pushGrid(others, 2.0 * (f64(radius) + others.largest), 0.5);
    // In the grid's order, each finds its neighbours where the last one left them, in the cache.
    const moved = others.count === bodies.count ? grid.bodies : bodies;
    pushApart(party, grid, moved, pushCovers(grid, moved, others.largest), strength / 2);
    pop(grid);
  }
}
