// The runs of a grid that circles reach, and the classes of size that keep those runs short.
import { add, mul, read, splat, sub, write } from "lanes";
import { get } from "../abi/bullets";
import { pop, push } from "../memory/scratch";
import { GROUP } from "../simd/sweep";
import { Bodies, pushArray } from "./bodies";
import { Grid } from "./grid";
import { typical } from "./sample";

/** The cells under a box: `rows` runs of `columns` cells each, a grid's width apart. */
@unmanaged
export class Cover {
  cell: i32;
  columns: i32;
  rows: i32;

  @inline set(grid: Grid, left: i32, top: i32, right: i32, bottom: i32): void {
    // Most boxes span one row or two, and a second run costs less than a branch that can't be predicted.
    let rows = max(bottom - top + 1, 2);
    // Columns beyond the width are the next rows' cells.
    if (right - left >= grid.width) rows += (right - left) / grid.width;
    const isWhole = rows > grid.height;
    this.cell = select<i32>(0, grid.cellAt(left, top), isWhole);
    this.columns = select<i32>(grid.cells, min(right - left + 1, grid.width), isWhole);
    this.rows = select<i32>(1, rows, isWhole);
  }
}

/** @inline */
export function coverAt(covers: usize, index: i32): Cover {
  return changetype<Cover>(covers + index * offsetof<Cover>());
}

/** A `Cover` for each of `queries`, of all that a body of at most `largest` could touch it from. */
export function pushCovers(grid: Grid, queries: Bodies, largest: f32): usize {
  const count = queries.count;
  const covers = pushArray(count * 3);
  const lefts = pushArray(count);
  const tops = pushArray(count);
  const rights = pushArray(count);
  const bottoms = pushArray(count);
  const margin = splat(largest);
  const slack = splat(1.000001);
  for (let at: usize = 0; at < usize(count << 2); at += GROUP) {
    const reach = mul(add(read(queries.radius + at), margin), slack);
    write(lefts + at, grid.x.cellOf(sub(read(queries.x + at), reach)));
    write(tops + at, grid.y.cellOf(sub(read(queries.y + at), reach)));
    write(rights + at, grid.x.cellOf(add(read(queries.x + at), reach)));
    write(bottoms + at, grid.y.cellOf(add(read(queries.y + at), reach)));
  }
  for (let i = 0; i < count; i++) {
    const at = i << 2;
    coverAt(covers, i).set(
      grid,
      load<i32>(lefts + at),
      load<i32>(tops + at),
      load<i32>(rights + at),
      load<i32>(bottoms + at),
    );
  }
  pop(lefts);
  return covers;
}

/** Bodies of about one size. A giant would make every query reach far, so the much larger ones wait for a grid of their own. */
@unmanaged
export class SizeClass extends Bodies {
  largest: f32;
}

/** Sorts `source` into its next class and those `waiting`, which may be `source` itself. Queries typically have `queryRadius`. */
export function takeSizeClass(source: Bodies, taken: SizeClass, waiting: Bodies, queryRadius: f32): void {
  const limit = typical(source.radius, source.count) * 3 + queryRadius;
  // Radii are not negative, so their bits are in their order.
  let largestBits: u32 = 0;
  for (let i = 0; i < source.count; i++) largestBits = max(largestBits, load<u32>(source.radius + (i << 2)));
  if (reinterpret<f32>(largestBits) <= limit) {
    memory.copy(changetype<usize>(taken), changetype<usize>(source), offsetof<Bodies>());
    taken.largest = reinterpret<f32>(largestBits);
    waiting.count = 0;
    return;
  }
  let kept = 0;
  let count = 0;
  let largest: f32 = 0;
  for (let i = 0; i < source.count; i++) {
    const radius = get(source.radius, i);
    if (radius > limit) {
      waiting.copy(kept++, source, i);
    } else {
      taken.copy(count++, source, i);
      largest = select<f32>(radius, largest, radius > largest);
    }
  }
  waiting.count = kept;
  taken.count = count;
  taken.largest = largest;
}

export function pushSizeClass(room: i32): SizeClass {
  const taken = push<SizeClass>();
  taken.pushArrays(room);
  return taken;
}
