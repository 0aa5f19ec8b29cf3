// The one grid under collide, findTargets and separate. It is built for each call, by a counting sort.
//
// Cells are numbered row by row, and the numbers wrap round, so that an outlier or a second cluster takes no room:
//
//   cell = (row · width + column) mod cells         starts   │0│2│2│5│ …     where each cell's bodies begin
//                                                   bodies   │a b│c d e│ …   sorted by cell
//
// So neighbouring cells of a row are one run of bodies, which SIMD reads straight through. The first row is repeated
// after the last, so that no run wraps. A run may hold far-off bodies too, which the test of distance rejects.
import { add, greater, LANES, Lanes, lesser, mul, read, splat, sub, write } from "lanes";
import { get, put } from "../abi/bullets";
import { pop, push } from "../memory/scratch";
import { GROUP } from "../simd/sweep";
import { Bodies, pushArray, pushBodies } from "./bodies";
import { coveredLength, typical } from "./sample";

/** Adding this leaves a number's nearest whole in the low bits, for any number within FURTHEST. */
const ROUNDER: f32 = 12582912;
const FURTHEST: f32 = 2097152;

@unmanaged
export class Axis {
  origin: Lanes;
  cellsPerUnit: Lanes;
  lowestCell: Lanes;
  highestCell: Lanes;
  rounder: Lanes;
  /** The least and the greatest coordinate of any body. */
  low: f32;
  high: f32;

  /** An integer, in a float's bits. It never falls as the coordinate rises, which is all that exactness needs. */
  @inline cellOf(coordinate: Lanes): Lanes {
    const cell = mul(sub(coordinate, this.origin), this.cellsPerUnit);
    return add(lesser(greater(cell, this.lowestCell), this.highestCell), this.rounder);
  }

  /** The same for one coordinate, as that integer. Every lane of a field is alike, so the first serves. */
  @inline cellAt(coordinate: f64): i32 {
    const fields = changetype<usize>(this);
    const cell =
      (f32(coordinate) - load<f32>(fields, offsetof<Axis>("origin"))) *
      load<f32>(fields, offsetof<Axis>("cellsPerUnit"));
    const lowest = reinterpret<i32>(load<f32>(fields, offsetof<Axis>("lowestCell")) + ROUNDER);
    const highest = reinterpret<i32>(load<f32>(fields, offsetof<Axis>("highestCell")) + ROUNDER);
    return min(max(reinterpret<i32>(cell + ROUNDER), lowest), highest);
  }

  /** How far a coordinate is outside the bodies' range. */
  @inline gapTo(coordinate: f64): f64 {
    const before = this.low - coordinate;
    const beyond = coordinate - this.high;
    return (before + abs(before) + (beyond + abs(beyond))) / 2;
  }

  @inline isWithin(centre: f64, reach: f64): bool {
    return centre - reach <= this.low && centre + reach >= this.high;
  }
}

function pushAxis(values: usize, count: i32, side: f64): Axis {
  const axis = push<Axis>();
  const origin = typical(values, count);
  const cellsPerUnit = f32(1.0 / side);
  for (let i = count; i < count + LANES; i++) put(values, i, origin);
  let low = splat(origin);
  let high = low;
  for (let at = values; at < values + (count << 2); at += GROUP) {
    low = lesser(low, read(at));
    high = greater(high, read(at));
  }
  const lanes = pushArray(2 * LANES);
  write(lanes, low);
  write(lanes + GROUP, high);
  axis.low = origin;
  axis.high = origin;
  for (let i = 0; i < LANES; i++) {
    axis.low = min(axis.low, get(lanes, i));
    axis.high = max(axis.high, get(lanes, LANES + i));
  }
  pop(lanes);
  axis.origin = splat(origin);
  axis.cellsPerUnit = splat(cellsPerUnit);
  axis.lowestCell = splat(max((axis.low - origin) * cellsPerUnit, -FURTHEST));
  axis.highestCell = splat(min((axis.high - origin) * cellsPerUnit, FURTHEST));
  axis.rounder = splat(ROUNDER);
  return axis;
}

@unmanaged
export class Grid {
  x: Axis;
  y: Axis;
  side: f64;
  width: i32;
  /** A power of two, and at least two rows. */
  cells: i32;
  /** How many rows there are before they overlap. */
  height: i32;
  /** Byte offsets into the bodies' arrays. */
  starts: usize;
  bodies: Bodies;

  @inline cellAt(column: i32, row: i32): i32 {
    return (row * this.width + column) & (this.cells - 1);
  }

  @inline startOf(cell: i32): usize {
    return load<usize>(this.starts + (cell << 2));
  }
}

/** The most that gathering these many queries and targets, and a grid of the targets, can take. */
export function gridBytes(queries: i32, targets: i32): f64 {
  return 48.0 * queries + 120.0 * targets + 4096.0;
}

function sortIntoCells(grid: Grid, source: Bodies): void {
  const count = source.count;
  const cells = grid.cells;
  const starts = pushArray(cells + grid.width + 1);
  const sorted = pushBodies(2 * count);
  const columns = pushArray(count);
  const rows = pushArray(count);
  for (let at: usize = 0; at < usize(count << 2); at += GROUP) {
    write(columns + at, grid.x.cellOf(read(source.x + at)));
    write(rows + at, grid.y.cellOf(read(source.y + at)));
  }
  memory.fill(starts, 0, cells << 2);
  for (let at: usize = 0; at < usize(count << 2); at += 4) {
    const counter = starts + (grid.cellAt(load<i32>(columns + at), load<i32>(rows + at)) << 2);
    store<usize>(columns + at, counter);
    store<i32>(counter, load<i32>(counter) + 4);
  }
  let total = 0;
  for (let at = starts; at < starts + (cells << 2); at += 4) {
    total += load<i32>(at);
    store<i32>(at, total);
  }
  for (let i = count - 1; i >= 0; i--) {
    const counter = load<usize>(columns + (i << 2));
    const to = load<i32>(counter) - 4;
    store<i32>(counter, to);
    sorted.copy(to >> 2, source, i);
  }
  pop(columns);

  for (let cell = 0; cell <= grid.width; cell++) {
    store<i32>(starts + ((cells + cell) << 2), total + load<i32>(starts + (cell << 2)));
  }
  // A group that is read past the end then meets real bodies.
  const repeated = (load<i32>(starts + (grid.width << 2)) >> 2) + 4;
  for (let i = 0; i < repeated; i++) sorted.copy(count + i, sorted, i);
  sorted.count = count;
  grid.starts = starts;
  grid.bodies = sorted;
}

/** There must be a body. A cell's side is at least `leastSide`, and such that a cell holds about `perCell` bodies. */
export function pushGrid(bodies: Bodies, leastSide: f64, perCell: f64): Grid {
  const grid = push<Grid>();
  const count = bodies.count;
  const across = coveredLength(bodies.x, count);
  const down = coveredLength(bodies.y, count);
  const share = max(perCell, 0.5) / f64(count);
  const spacing = max(sqrt(across * down * share), max(across, down) * share);
  grid.side = min(max(max(leastSide, spacing), 1.0e-30), 1.0e37);
  grid.x = pushAxis(bodies.x, count, grid.side);
  grid.y = pushAxis(bodies.y, count, grid.side);

  const wanted = min((across / grid.side + 2.0) * (down / grid.side + 2.0), 2.0 * count + 16.0);
  grid.cells = 1 << (32 - clz(max(i32(wanted), 16) - 1));
  grid.width = min(i32(across / grid.side) + 3, grid.cells >> 1);
  grid.height = grid.cells / grid.width;
  sortIntoCells(grid, bodies);
  return grid;
}
