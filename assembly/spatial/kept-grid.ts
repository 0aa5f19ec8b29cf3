// Where a pool's bullets were at one moment, with a grid of them that is kept. The wrapper fills the first five arrays.
//
//   │ KeptGrid │ bitmap │ x │ y │ radius │ words │ bodies and their grid │ … room for a query's results │
//
// A call in another memory gets a copy, so the addresses in it are brought up to date whenever it is opened.
import { add, bitsOf, greater, LANES, lesser, read, splat, sub } from "lanes";
import { put, radiusAt } from "../abi/bullets";
import { emitPair } from "../memory/outbox";
import { openScratchAt, pushBytes, pushFilled } from "../memory/scratch";
import { keyOf, majorAt, minorAt, sortingBytes, sortKeys } from "../memory/sort";
import { Slot } from "../pool/layout";
import { Bodies, gatherBodies } from "./bodies";
import { BodyColumns } from "./body-columns";
import { Cover, coverAt, coverBoxes, pushCovers } from "./cover";
import { Axis, Grid, gridBytes, pushGrid, startOf } from "./grid";
import { typical } from "./sample";
import { within } from "./shapes";

/** Between what finding the nearest and finding pairs like best. */
const PER_CELL = 1.0;

@unmanaged
export class KeptGrid extends BodyColumns {
  /** Each slot's word, or 0 once the wrapper has seen that its bullet has left. */
  words: usize;
  /** Where it was last opened, and how many of its bytes are in use. */
  base: usize;
  bytes: usize;
  /** 0 if it has no body. */
  grid: usize;
  largest: f32;
  /** Whether the radii are alike, so that neighbouring cells hold all that touch. */
  isOneClass: bool;

  @inline get cells(): Grid {
    return changetype<Grid>(this.grid);
  }

  @inline wordOf(slot: i32): u32 {
    return load<u32>(this.words + (slot << 2));
  }
}

export function keptGridBytes(capacity: i32): f64 {
  return 17.0 * capacity + gridBytes(capacity, capacity) + 4096.0;
}

/** Lays out the arrays for a number of slots, which is a multiple of 64. */
export function layOutKeptGrid(keptGrid: KeptGrid, slots: i32, size: i32): void {
  memory.fill(changetype<usize>(keptGrid), 0, offsetof<KeptGrid>());
  keptGrid.base = changetype<usize>(keptGrid);
  keptGrid.slots = slots;
  keptGrid.size = size;
  keptGrid.bitmap = keptGrid.base + 128;
  keptGrid.x = keptGrid.bitmap + (((slots >> 3) + 63) & ~63);
  keptGrid.y = keptGrid.x + (slots << 2);
  keptGrid.radius = keptGrid.y + (slots << 2);
  keptGrid.words = keptGrid.radius + (slots << 2);
}

export function buildKeptGrid(keptGrid: KeptGrid): void {
  openScratchAt(keptGrid.words + (keptGrid.slots << 2), usize(gridBytes(keptGrid.size, keptGrid.size)));
  // A bullet with no sound radius can still be the nearest.
  const radii = keptGrid.radius;
  keptGrid.radius = 0;
  const bodies = gatherBodies(keptGrid, 0);
  keptGrid.radius = radii;
  let largest: f32 = 0;
  let areFinite: bool = true;
  for (let i = 0; i < bodies.count; i++) {
    const radius = radiusAt(radii, bodies.slotAt(i));
    put(bodies.radius, i, radius);
    largest = select<f32>(radius, largest, radius > largest);
    areFinite = areFinite && isFinite(radius);
  }
  if (bodies.count) {
    keptGrid.largest = largest;
    keptGrid.isOneClass = areFinite && largest <= 3 * typical(bodies.radius, bodies.count);
    keptGrid.grid = changetype<usize>(pushGrid(bodies, keptGrid.isOneClass ? 2.0 * largest : 0, PER_CELL, true));
  }
  keptGrid.bytes = pushFilled(0) - keptGrid.base;
}

function rebase(keptGrid: KeptGrid): void {
  const shift = changetype<usize>(keptGrid) - keptGrid.base;
  keptGrid.base += shift;
  keptGrid.bitmap += shift;
  keptGrid.x += shift;
  keptGrid.y += shift;
  keptGrid.radius += shift;
  keptGrid.words += shift;
  if (!keptGrid.grid) return;
  keptGrid.grid += shift;
  const grid = keptGrid.cells;
  grid.x = changetype<Axis>(changetype<usize>(grid.x) + shift);
  grid.y = changetype<Axis>(changetype<usize>(grid.y) + shift);
  grid.bodies = changetype<Bodies>(changetype<usize>(grid.bodies) + shift);
  grid.starts += shift;
  grid.bodies.x += shift;
  grid.bodies.y += shift;
  grid.bodies.radius += shift;
  grid.bodies.slot += shift;
}

/** Readies it for a call on many bullets, by sending those that have left their pool infinitely far away. With no `records`, none has. */
export function openKeptGrid(keptGrid: KeptGrid, records: usize): KeptGrid {
  rebase(keptGrid);
  if (!keptGrid.grid || !records) return keptGrid;
  const bodies = keptGrid.cells.bodies;
  for (let i = 0, end = bodies.count + keptGrid.cells.repeated + 4; i < end; i++) {
    const slot = bodies.slotAt(i);
    if (changetype<Slot>(records + slot * offsetof<Slot>()).word === keptGrid.wordOf(slot)) continue;
    put(bodies.x, i, Infinity);
    store<u8>(keptGrid.bitmap + (slot >> 3), i32(load<u8>(keptGrid.bitmap + (slot >> 3))) & ~(1 << (slot & 7)));
  }
  return keptGrid;
}

/** The cells under one box. */
export function pushCover(grid: Grid, x: f32, y: f32, across: f64, down: f64): Cover {
  const covers = pushCovers();
  coverBoxes(grid, splat(x), splat(y), splat(widened(across, x)), splat(widened(down, y)), covers);
  return coverAt(covers, 0);
}

/** Beyond what rounding, or a square that overflows or underflows, can add. */
function widened(half: f64, centre: f32): f32 {
  return half > 1.0e19 ? f32(Infinity) : f32(half * 1.000002 + abs(centre) * 2.0e-7 + 1.0e-22);
}

/** Emits the slot and word of each body that is within `radius` of a box, by ascending slot. A circle's box is a point. */
export function emitTouching(keptGrid: KeptGrid, left: f32, top: f32, right: f32, bottom: f32, radius: f32): void {
  if (!keptGrid.grid) return;
  const grid = keptGrid.cells;
  const bodies = grid.bodies;
  openScratchAt(keptGrid.base + keptGrid.bytes, usize(sortingBytes(keptGrid.size)) + 4096);
  const reach = f64(radius) + keptGrid.largest;
  const across = (f64(right) - left) / 2;
  const down = (f64(bottom) - top) / 2;
  const cover = pushCover(grid, f32(left + across), f32(top + down), across + reach, down + reach);
  const keys = pushBytes(keptGrid.size << 3);
  let count = 0;
  for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
    for (let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns); i < end; i += LANES) {
      const x = read(bodies.x + (i << 2));
      const y = read(bodies.y + (i << 2));
      const dx = sub(x, lesser(greater(x, splat(left)), splat(right)));
      const dy = sub(y, lesser(greater(y, splat(top)), splat(bottom)));
      let lanes = bitsOf(within(dx, dy, add(read(bodies.radius + (i << 2)), splat(radius))));
      for (lanes &= ~(-1 << min(end - i, LANES)); lanes; lanes &= lanes - 1) {
        const slot = bodies.slotAt(i + ctz(lanes));
        store<u64>(keys + (count << 3), keyOf(slot, keptGrid.wordOf(slot)));
        count += i32(keptGrid.wordOf(slot) !== 0);
      }
    }
  }
  sortKeys(keys, count);
  for (let i = 0; i < count; i++) emitPair(majorAt(keys, i), minorAt(keys, i));
}
