// The circles that touch on a grid, in f32. They are listed a batch at a time, so that a search neither branches
// on what it finds nor calls anything, and a heap on one point takes no more memory than a crowd.
import { add, bitsOf, LANES, Lanes, listLanes, mul, read, splat, splatAt, sub } from "lanes";
import { push } from "../memory/scratch";
import { Bodies, pushArray } from "./bodies";
import { BATCH, coverAt, coverBoxes, pushCovers } from "./cover";
import { Grid, startOf } from "./grid";
import { within } from "./shapes";

/** A pair is one word: the query's place in its batch, above the index of a body of the grid. */
const QUERY_SHIFT = 24;
/** A batch ends with the query that takes it past this many bytes. */
const ENOUGH: usize = 8192;

@unmanaged
export class Pairs {
  grid: Grid;
  covers: usize;
  /** The batch's first query, and the next batch's. */
  first: i32;
  next: i32;
  start: usize;
  end: usize;

  @inline queryAt(pair: usize): i32 {
    return this.first + (load<i32>(pair) >> QUERY_SHIFT);
  }

  @inline bodyAt(pair: usize): i32 {
    return load<i32>(pair) & ((1 << QUERY_SHIFT) - 1);
  }

  /** Lists the next batch of `queries` against the grid, whose radii are at most `largest`. Returns whether there was one. */
  findWith(queries: Bodies, largest: f32): bool {
    const grid = this.grid;
    const first = this.next;
    const count = min(queries.count - first, BATCH);
    for (let i = 0; i < count; i += LANES) {
      const at = (first + i) << 2;
      const reach = mul(add(read(queries.radius + at), splat(largest)), splat(1.000001));
      coverBoxes(grid, read(queries.x + at), read(queries.y + at), reach, reach, this.covers + (i << 2));
    }
    const starts = grid.starts;
    const xs = grid.bodies.x;
    const stride = grid.bodies.y - xs;
    let to = this.start;
    let i = 0;
    while (i < count) {
      const x = splatAt(queries.x + ((first + i) << 2));
      const y = splatAt(queries.y + ((first + i) << 2));
      const radius = splatAt(queries.radius + ((first + i) << 2));
      const cover = coverAt(this.covers, i);
      let cell = cover.cell;
      let rows = cover.rows;
      do {
        to = listTouching(
          xs,
          stride,
          startOf(starts, cell),
          startOf(starts, cell + cover.columns),
          x,
          y,
          radius,
          i,
          to,
        );
        cell = grid.below(cell);
      } while (--rows);
      i++;
      if (to > this.start + ENOUGH) break;
    }
    return this.close(i, to);
  }

  /** The same for the grid's own bodies, none wider than its reach. Each looks only ahead, so a pair is listed once. */
  findWithin(): bool {
    const grid = this.grid;
    const first = this.next;
    const count = min(grid.bodies.count - first, BATCH);
    grid.number(grid.bodies, first, count, this.covers);
    const starts = grid.starts;
    const xs = grid.bodies.x;
    const stride = grid.bodies.y - xs;
    let to = this.start;
    let i = 0;
    while (i < count) {
      const own = xs + ((first + i) << 2);
      const x = splatAt(own);
      const y = splatAt(own + stride);
      const radius = splatAt(own + 2 * stride);
      const cell = coverAt(this.covers, i).cell;
      const below = grid.below(cell - 1);
      to = listTouching(xs, stride, first + i + 1, startOf(starts, cell + 2), x, y, radius, i, to);
      to = listTouching(xs, stride, startOf(starts, below), startOf(starts, below + 3), x, y, radius, i, to);
      i++;
      if (to > this.start + ENOUGH) break;
    }
    return this.close(i, to);
  }

  @inline close(queries: i32, end: usize): bool {
    this.first = this.next;
    this.next += queries;
    this.end = end;
    return queries > 0;
  }
}

/** Lists the bodies of a run that touch a circle. Their x, y and radius are `stride` apart, which spares a register. */
function listTouching(
  xs: usize,
  stride: usize,
  from: i32,
  end: i32,
  x: Lanes,
  y: Lanes,
  radius: Lanes,
  query: i32,
  to: usize,
): usize {
  do {
    const at = xs + (from << 2);
    const touches = within(sub(read(at), x), sub(read(at + stride), y), add(read(at + 2 * stride), radius));
    to = listLanes(bitsOf(touches) & ~(-1 << min(end - from, LANES)), (query << QUERY_SHIFT) + from, to);
    from += LANES;
  } while (from < end);
  return to;
}

export function pushPairs(grid: Grid): Pairs {
  assert(grid.bodies.radius - grid.bodies.y === grid.bodies.y - grid.bodies.x);
  const pairs = push<Pairs>();
  pairs.grid = grid;
  pairs.covers = pushCovers();
  pairs.next = 0;
  pairs.start = pushArray(i32(ENOUGH >> 2) + grid.bodies.count);
  return pairs;
}
