// What bullets add to a pool, in its extension:
//
//   Bullets     column addresses, bounds, then the running kernel's arguments
//   selection   1 bit a slot: the bullets of some kinds, or of one list
//   marks       8 B for every 16 slots: the bullets that the last sweep picked out
//   kind rows   the kinds in recent use: a row of values and a row of flags each
import { PATTERN_ROW } from "../abi";
import { bitmapBytes, Pool, wholeLines } from "../pool/layout";

const HEADER_BYTES: usize = 320;

/** A column's address is 0 if the pool lacks its feature. */
@unmanaged
export class Bullets {
  // In the order of BULLET_COLUMNS in src/bullets/columns.ts.
  x: usize;
  y: usize;
  vx: usize;
  vy: usize;
  ax: usize;
  ay: usize;
  life: usize;
  radius: usize;
  kind: usize;
  prevX: usize;
  prevY: usize;
  turn: usize;
  drag: usize;
  accel: usize;
  headingX: usize;
  headingY: usize;
  minSpeed: usize;
  maxSpeed: usize;
  edge: usize;
  timer: usize;
  grazed: usize;

  selection: usize;
  marks: usize;
  lastMark: usize;
  nextMark: usize;
  kindRows: usize;

  // The bounds, then the same with the margin added. Without bounds, both are the largest finite box.
  left: f32;
  top: f32;
  right: f32;
  bottom: f32;
  outerLeft: f32;
  outerTop: f32;
  outerRight: f32;
  outerBottom: f32;
}

export function bulletsOf(pool: Pool): Bullets {
  return changetype<Bullets>(pool.extension);
}

/** @inline */
export function get(column: usize, slot: i32): f32 {
  return load<f32>(column + (slot << 2));
}

/** @inline */
export function put(column: usize, slot: i32, value: f32): void {
  store<f32>(column + (slot << 2), value);
}

/**
 * A bullet that has not moved yet has NaN for its previous position, and counts as having been where it is.
 * @inline
 */
export function previous(prevColumn: usize, column: usize, slot: i32): f32 {
  return prevColumn && !isNaN(get(prevColumn, slot)) ? get(prevColumn, slot) : get(column, slot);
}

export function extensionBytes(capacity: i32, rowBytes: i32): i32 {
  return i32(HEADER_BYTES + wholeLines(bitmapBytes(capacity) * 5 + 8 + (PATTERN_ROW + 1) * 2 * rowBytes));
}

export function initBullets(pool: Pool): void {
  const bullets = bulletsOf(pool);
  bullets.selection = pool.extension + HEADER_BYTES;
  bullets.marks = bullets.selection + bitmapBytes(pool.capacity);
  bullets.kindRows = bullets.marks + bitmapBytes(pool.capacity) * 4 + 8;
}

export function bindColumn(pool: Pool, position: i32, address: usize): void {
  store<usize>(pool.extension + (position << 2), address);
}

/** @inline */
export function kindRow(pool: Pool, row: i32): usize {
  return bulletsOf(pool).kindRows + pool.rowBytes * 2 * row;
}

export function setBounds(pool: Pool, left: f64, top: f64, right: f64, bottom: f64, margin: f64): void {
  const bullets = bulletsOf(pool);
  bullets.left = f32(left);
  bullets.top = f32(top);
  bullets.right = f32(right);
  bullets.bottom = f32(bottom);
  // Kept finite, so that the test for being inside also rejects an infinite position.
  bullets.outerLeft = max(f32(left - margin), -f32.MAX_VALUE);
  bullets.outerTop = max(f32(top - margin), -f32.MAX_VALUE);
  bullets.outerRight = min(f32(right + margin), f32.MAX_VALUE);
  bullets.outerBottom = min(f32(bottom + margin), f32.MAX_VALUE);
}
