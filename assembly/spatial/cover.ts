// The runs of a grid that boxes reach, worked out for a batch of queries at a time.
import { add, addInts, atMost, bitsOf, either, greater, Lanes, splat, sub, subInts, write } from "lanes";
import { pushBytes } from "../memory/scratch";
import { splatInt } from "../simd/vectors";
import { Grid } from "./grid";

export const BATCH: i32 = 128;
const COLUMNS: usize = BATCH * 4;
const ROWS: usize = BATCH * 8;

/** The cells under a box: `rows` runs of `columns` cells each, a grid's width apart. A batch has an array for each field. */
@unmanaged
export class Cover {
  cell: i32;

  @inline get columns(): i32 {
    return load<i32>(changetype<usize>(this), COLUMNS);
  }

  @inline get rows(): i32 {
    return load<i32>(changetype<usize>(this), ROWS);
  }
}

export function pushCovers(): usize {
  return pushBytes(BATCH * 12);
}

/** @inline */
export function coverAt(covers: usize, index: i32): Cover {
  return changetype<Cover>(covers + (index << 2));
}

/** Makes a cover that is wider or taller than the grid hold no cell twice. */
function fold(grid: Grid, at: usize): void {
  const cover = changetype<Cover>(at);
  // Columns beyond the width are the next rows' cells.
  const rows = cover.rows + (cover.columns - 1) / grid.width;
  const isWhole = rows > grid.height;
  if (isWhole) cover.cell = 0;
  store<i32>(at, isWhole ? grid.cells : min(cover.columns, grid.width), COLUMNS);
  store<i32>(at, isWhole ? 1 : rows, ROWS);
}

/** Covers a group of boxes, given by their centres and half sides. */
export function coverBoxes(grid: Grid, x: Lanes, y: Lanes, across: Lanes, down: Lanes, to: usize): void {
  const left = grid.x.cellOf(sub(x, across));
  const right = grid.x.cellOf(add(x, across));
  const top = grid.y.cellOf(sub(y, down));
  // Most boxes span one row or two, and a second run costs less than a branch that can't be predicted.
  const bottom = greater(grid.y.cellOf(add(y, down)), add(top, splat(1)));
  const isTooLarge = either(atMost(grid.mostColumns, sub(right, left)), atMost(grid.mostRows, sub(bottom, top)));
  write(to, grid.cellsAt(left, top));
  write(to + COLUMNS, addInts(subInts(right, left), splatInt(1)));
  write(to + ROWS, addInts(subInts(bottom, top), splatInt(1)));
  for (let lanes = bitsOf(isTooLarge); lanes; lanes &= lanes - 1) fold(grid, to + (ctz(lanes) << 2));
}
