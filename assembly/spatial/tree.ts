// The nearest body where a grid is no help: in a heap, in the middle of a ring, or far from a crowd that has strays.
// The bodies go in the order of a Z curve. Each leaf is the box of a run of them, and each node the box of its two children.
import { atMost, bitsOf, clamp, firstLane, greater, LANES, Lanes, leastLane, lesser, read, splat, sub } from "lanes";
import { get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push, pushBytes } from "../memory/scratch";
import { keyOf, majorAt, minorAt } from "../memory/sort";
import { lengthSquared } from "../simd/vectors";
import { Bodies, pushBodies } from "./bodies";
import { Grid } from "./grid";
import { roundedUp } from "./nearest";

const LEAF = 32;
const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

@unmanaged
class Branch {
  left: f32;
  top: f32;
  right: f32;
  bottom: f32;
  /** Its lowest, by which a heap on one point is passed over. */
  slot: u32;

  @inline clear(): void {
    this.left = Infinity;
    this.top = Infinity;
    this.right = -Infinity;
    this.bottom = -Infinity;
    this.slot = u32.MAX_VALUE;
  }

  @inline include(left: f32, top: f32, right: f32, bottom: f32, slot: u32): void {
    this.left = select<f32>(left, this.left, left < this.left);
    this.top = select<f32>(top, this.top, top < this.top);
    this.right = select<f32>(right, this.right, right > this.right);
    this.bottom = select<f32>(bottom, this.bottom, bottom > this.bottom);
    this.slot = min(slot, this.slot);
  }

  /** Never more than the squared distance to any of its bodies. */
  @inline squaredGap(x: f32, y: f32): f64 {
    const dx = f64(firstLane(lesser(greater(splat(x), splat(this.left)), splat(this.right)))) - x;
    const dy = f64(firstLane(lesser(greater(splat(y), splat(this.top)), splat(this.bottom)))) - y;
    return dx * dx + dy * dy;
  }
}

/** A quarter of a cell, as eleven bits with a gap after each. */
function spread(coordinate: f32, origin: f32, side: f64): u32 {
  let bits = u32(clamp((f64(coordinate) - origin) * (4 / side) + DIGITS / 2, 0, DIGITS - 1));
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** One pass of a radix sort of keys, by a digit of their major half. */
function sortByDigit(from: usize, to: usize, count: i32, shift: i32): void {
  const starts = pushBytes(DIGITS << 2);
  memory.fill(starts, 0, DIGITS << 2);
  for (let i = 0; i < count; i++) {
    const counter = starts + (((majorAt(from, i) >> shift) & (DIGITS - 1)) << 2);
    store<i32>(counter, load<i32>(counter) + 1);
  }
  for (let digit = 0, total = 0; digit < DIGITS; digit++) {
    const size = load<i32>(starts + (digit << 2));
    store<i32>(starts + (digit << 2), total);
    total += size;
  }
  for (let i = 0; i < count; i++) {
    const counter = starts + (((majorAt(from, i) >> shift) & (DIGITS - 1)) << 2);
    store<u64>(to + (load<i32>(counter) << 3), load<u64>(from + (i << 3)));
    store<i32>(counter, load<i32>(counter) + 1);
  }
  pop(starts);
}

@unmanaged
export class Tree {
  bodies: Bodies;
  /** Numbered from 1, with the children of n at 2n and 2n + 1. The leaves start at `leaves`. */
  branches: usize;
  leaves: i32;
  // The present search.
  x: f32;
  y: f32;
  self: i32;
  least: f64;
  nearest: u32;
  /** Where the last search's answer is in `bodies`, or NIL. In a heap, or far from a crowd, it is this one's too. */
  latest: i32;

  @inline at(index: i32): Branch {
    return changetype<Branch>(this.branches + index * offsetof<Branch>());
  }

  @inline distances(first: i32): Lanes {
    const dx = sub(read(this.bodies.x + (first << 2)), splat(this.x));
    return lengthSquared(dx, sub(read(this.bodies.y + (first << 2)), splat(this.y)));
  }

  /** Only those that f32 can't tell from the leaf's nearest are compared in f64. */
  scanLeaf(first: i32): void {
    let least = splat(Infinity);
    for (let i = first; i < first + LEAF; i += LANES) least = lesser(least, this.distances(i));
    const nearest = firstLane(leastLane(least));
    if (nearest > roundedUp(this.least)) return;
    const bound = splat(roundedUp(this.self === NIL ? min<f64>(this.least, nearest * 1.000001) : this.least));
    for (let i = first; i < first + LEAF; i += LANES) {
      for (let lanes = bitsOf(atMost(this.distances(i), bound)); lanes; lanes &= lanes - 1) {
        this.offer(i + ctz(lanes));
      }
    }
  }

  @inline offer(index: i32): void {
    const slot = u32(this.bodies.slotAt(index));
    const dx = f64(get(this.bodies.x, index)) - this.x;
    const dy = f64(get(this.bodies.y, index)) - this.y;
    const exact = dx * dx + dy * dy;
    if (i32(slot) === this.self || !this.mayImprove(exact, slot)) return;
    this.least = exact;
    this.nearest = slot;
    this.latest = index;
  }

  @inline mayImprove(squared: f64, slot: u32): bool {
    return squared < this.least || (squared === this.least && slot < this.nearest);
  }

  visit(index: i32): void {
    if (index >= this.leaves) {
      this.scanLeaf((index - this.leaves) * LEAF);
      return;
    }
    const gap = this.at(2 * index).squaredGap(this.x, this.y);
    const otherGap = this.at(2 * index + 1).squaredGap(this.x, this.y);
    const isSwapped = otherGap < gap;
    const first = 2 * index + i32(isSwapped);
    if (this.mayImprove(select<f64>(otherGap, gap, isSwapped), this.at(first).slot)) this.visit(first);
    if (this.mayImprove(select<f64>(gap, otherGap, isSwapped), this.at(first ^ 1).slot)) this.visit(first ^ 1);
  }

  /** The slot of the nearest body but `self` within `range`, or NIL. */
  find(x: f32, y: f32, self: i32, range: f64): i32 {
    this.x = x;
    this.y = y;
    this.self = self;
    this.least = min(range * range * 1.000001, f64.MAX_VALUE);
    this.nearest = u32.MAX_VALUE;
    if (this.latest !== NIL) this.offer(this.latest);
    this.visit(1);
    return sqrt(this.least) <= range ? i32(this.nearest) : NIL;
  }
}

export function treeBytes(count: i32): f64 {
  return 40.0 * count + 16384.0;
}

export function pushTree(grid: Grid): Tree {
  const source = grid.bodies;
  const count = source.count;
  const tree = push<Tree>();
  const bodies = pushBodies(count + LEAF);
  tree.bodies = bodies;
  tree.latest = NIL;
  tree.leaves = 1 << (32 - clz((count - 1) / LEAF));
  tree.branches = pushBytes(2 * tree.leaves * offsetof<Branch>());
  const keys = pushBytes(count << 3);
  const spare = pushBytes(count << 3);
  for (let i = 0; i < count; i++) {
    const column = spread(get(source.x, i), firstLane(grid.x.origin), grid.side);
    store<u64>(
      keys + (i << 3),
      keyOf(column | (spread(get(source.y, i), firstLane(grid.y.origin), grid.side) << 1), i),
    );
  }
  sortByDigit(keys, spare, count, 0);
  sortByDigit(spare, keys, count, DIGIT_BITS);

  for (let leaf = 0; leaf < tree.leaves; leaf++) tree.at(tree.leaves + leaf).clear();
  for (let i = 0; i < count; i++) {
    bodies.copy(i, source, minorAt(keys, i));
    const x = get(bodies.x, i);
    const y = get(bodies.y, i);
    if (isFinite(x)) tree.at(tree.leaves + i / LEAF).include(x, y, x, y, bodies.slotAt(i));
  }
  for (let i = count; i < count + LEAF; i++) put(bodies.x, i, NaN);
  for (let index = tree.leaves - 1; index > 0; index--) {
    tree.at(index).clear();
    for (let child = 2 * index; child <= 2 * index + 1; child++) {
      const branch = tree.at(child);
      tree.at(index).include(branch.left, branch.top, branch.right, branch.bottom, branch.slot);
    }
  }
  pop(keys);
  return tree;
}
