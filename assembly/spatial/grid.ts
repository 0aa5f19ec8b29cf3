// The one grid under collide, findTargets and separate. It is built for each call, by a counting sort.
//
// Cells are numbered row by row, and the numbers wrap round, so that an outlier or a second cluster takes no room:
//
//   cell = (row · width + column) mod cells         starts   │0│2│2│5│ …     where each cell's bodies begin
//                                                   bodies   │a b│c d e│ …   sorted by cell
//
// So neighbouring cells of a row are one run of bodies, which SIMD reads straight through. The first row is repeated
// after the last, so that no run wraps. A run may hold far-off bodies too, which the test of distance rejects.
import {
  add,
  addInts,
  firstLane,
  gather,
  greater,
  Lanes,
  lesser,
  maskInts,
  mul,
  mulInts,
  read,
  runningTotals,
  splat,
  sub,
  write,
} from "lanes";
import { pop, push } from "../memory/scratch";
import { GROUP } from "../simd/sweep";
import { ROUNDER, splatInt } from "../simd/vectors";
import { Bodies, pushArray, pushBodies, pushExtent } from "./bodies";
import { coveredLength, typical } from "./sample";

/** In cells from the origin. Whatever is further off shares the last cell. */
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

  setSide(side: f64): void {
    const cellsPerUnit = f32(1.0 / side);
    const origin = firstLane(this.origin);
    this.cellsPerUnit = splat(cellsPerUnit);
    this.lowestCell = splat(max((this.low - origin) * cellsPerUnit, -FURTHEST));
    this.highestCell = splat(min((this.high - origin) * cellsPerUnit, FURTHEST));
    this.rounder = splat(ROUNDER);
  }

  /** An integer, in a float's bits. It never falls as the coordinate rises, which is all that exactness needs. */
  @inline cellOf(coordinate: Lanes): Lanes {
    const cell = mul(sub(coordinate, this.origin), this.cellsPerUnit);
    return add(lesser(greater(cell, this.lowestCell), this.highestCell), this.rounder);
  }

  /** How far a coordinate is outside the bodies' range. */
  @inline gapTo(coordinate: Lanes): Lanes {
    return greater(greater(sub(splat(this.low), coordinate), sub(coordinate, splat(this.high))), splat(0));
  }
}

function pushAxis(values: usize, count: i32): Axis {
  const axis = push<Axis>();
  axis.origin = splat(typical(values, count));
  const extent = pushExtent(values, count);
  axis.low = extent.low;
  axis.high = extent.high;
  return axis;
}

@unmanaged
export class Grid {
  /** `width`, and `cells` less one, as integers. */
  widths: Lanes;
  lastCells: Lanes;
  /** `width` and `height`, as floats. */
  mostColumns: Lanes;
  mostRows: Lanes;
  x: Axis;
  y: Axis;
  side: f64;
  /** The side of a square that typically holds one body. */
  spacing: f64;
  /** At least 3. */
  width: i32;
  /** A power of two, and at least four rows. */
  cells: i32;
  /** How many rows there are before they overlap. */
  height: i32;
  /** The index of each cell's first body. */
  starts: usize;
  bodies: Bodies;
  /** How many of the first bodies are there again after the last. */
  repeated: i32;

  @inline cellsAt(columns: Lanes, rows: Lanes): Lanes {
    return maskInts(addInts(mulInts(rows, this.widths), columns), this.lastCells);
  }

  @inline below(cell: i32): i32 {
    return (cell + this.width) & (this.cells - 1);
  }

  /** Lists the cells of `count` bodies. */
  number(bodies: Bodies, first: i32, count: i32, to: usize): void {
    const x = bodies.x + (first << 2);
    const y = bodies.y + (first << 2);
    for (let at: usize = 0; at < usize(count << 2); at += GROUP)
      write(to + at, this.cellsAt(this.x.cellOf(read(x + at)), this.y.cellOf(read(y + at))));
  }
}

/** @inline */
export function startOf(starts: usize, cell: i32): i32 {
  return load<i32>(starts + (cell << 2));
}

/** The most that gathering these many queries and targets, a grid of the targets, and a search of it can take. */
export function gridBytes(queries: i32, targets: i32): f64 {
  return 20.0 * queries + 96.0 * targets + 16384.0;
}

function lengthOf(axis: Axis, covered: f64, isForWide: bool): f64 {
  const whole = f64(axis.high) - axis.low;
  return isForWide && whole <= 30 * covered ? whole : covered;
}

/** Fills in where each cell starts, and lists the bodies' indices in the order of their cells. */
function sortByCell(starts: usize, cellCount: i32, cells: usize, count: i32, order: usize): void {
  memory.fill(starts, 0, cellCount << 2);
  for (let at = cells, end = cells + (count << 2); at < end; at += 4) {
    const counter = starts + (load<i32>(at) << 2);
    store<i32>(counter, load<i32>(counter) + 1);
  }
  let totals = splat(0);
  for (let at = starts, end = starts + (cellCount << 2); at < end; at += GROUP) {
    totals = runningTotals(read(at), totals);
    write(at, totals);
  }
  for (let i = count - 1; i >= 0; i--) {
    const counter = starts + (load<i32>(cells + (i << 2)) << 2);
    const to = load<i32>(counter) - 1;
    store<i32>(counter, to);
    store<i32>(order + (to << 2), i);
  }
}

function fill(grid: Grid, source: Bodies): void {
  const count = source.count;
  const starts = pushArray(grid.cells + grid.width + 1);
  const sorted = pushBodies(2 * count);
  const order = pushArray(count);
  const cells = pushArray(count);
  grid.number(source, 0, count, cells);
  sortByCell(starts, grid.cells, cells, count, order);
  write(order + (count << 2), splat(0));
  for (let at: usize = 0; at < usize(count << 2); at += GROUP) {
    const x = gather(source.x, order + at);
    const y = gather(source.y, order + at);
    const radius = gather(source.radius, order + at);
    write(sorted.slot + at, gather(source.slot, order + at));
    write(sorted.x + at, x);
    write(sorted.y + at, y);
    write(sorted.radius + at, radius);
  }
  pop(order);

  for (let cell = 0; cell <= grid.width; cell++)
    store<i32>(starts + ((grid.cells + cell) << 2), count + startOf(starts, cell));
  grid.repeated = startOf(starts, grid.width);
  // A group that is read past the end then meets real bodies.
  for (let i = 0; i < grid.repeated + 4; i++) sorted.copy(count + i, sorted, i);
  sorted.count = count;
  grid.starts = starts;
  grid.bodies = sorted;
}

/**
 * There must be a body. Bodies within `reach` of each other are in one cell, or in neighbouring ones.
 * Where that leaves a choice, a cell holds about `perCell` bodies. A grid for wide searches spans the gaps between
 * clusters, unless those are vast, since a wide box would meet every cluster that had wrapped into its cells.
 */
export function pushGrid(bodies: Bodies, reach: f64, perCell: f64, isForWide: bool = false): Grid {
  const grid = push<Grid>();
  const count = bodies.count;
  grid.x = pushAxis(bodies.x, count);
  grid.y = pushAxis(bodies.y, count);
  const across = lengthOf(grid.x, coveredLength(bodies.x, count), isForWide);
  const down = lengthOf(grid.y, coveredLength(bodies.y, count), isForWide);
  const share = max(perCell, 0.5) / f64(count);
  const spacing = max(sqrt(across * down * share), max(across, down) * share);
  // Rounding grows with the distance from the origin, to a quarter of a cell at the furthest.
  const rounding = min((f64(grid.x.high) - grid.x.low + (f64(grid.y.high) - grid.y.low)) / FURTHEST, reach);
  grid.side = min(max(max((reach + rounding) * 1.00001, spacing), 1.0e-30), 1.0e37);
  grid.spacing = min(max(spacing / sqrt(max(perCell, 0.5)), 1.0e-30), 1.0e37);
  grid.x.setSide(grid.side);
  grid.y.setSide(grid.side);

  const wanted = min((across / grid.side + 2.0) * (down / grid.side + 2.0), 2.0 * count + 16.0);
  grid.cells = 1 << (32 - clz(max(i32(wanted), 16) - 1));
  grid.width = min(i32(across / grid.side) + 3, grid.cells >> 2);
  grid.height = grid.cells / grid.width;
  grid.widths = splatInt(grid.width);
  grid.lastCells = splatInt(grid.cells - 1);
  grid.mostColumns = splat(f32(grid.width));
  grid.mostRows = splat(f32(grid.height));
  fill(grid, bodies);
  return grid;
}
