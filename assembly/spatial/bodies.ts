// The bullets that a grid works on, gathered into dense arrays as circles.
import {
  add,
  bitsOf,
  equal,
  firstLane,
  gather,
  greater,
  LANES,
  Lanes,
  leastLane,
  lesser,
  magnitude,
  mul,
  negate,
  read,
  splat,
  splatAt,
  sub,
  write,
} from "lanes";
import { get, previous, put, radiusAt } from "../abi/bullets";
import { pop, push, pushBytes } from "../memory/scratch";
import { listBits } from "../pool/bitmap";
import { GROUP } from "../simd/sweep";
import { notNegative, previousOr } from "../simd/vectors";
import { BodyColumns } from "./body-columns";
import { isBent, pushPath } from "./path";

@unmanaged
export class Bodies {
  count: i32;
  x: usize;
  y: usize;
  radius: usize;
  slot: usize;

  pushArrays(room: i32): void {
    this.count = 0;
    this.x = pushArray(room);
    this.y = pushArray(room);
    this.radius = pushArray(room);
    this.slot = pushArray(room);
  }

  @inline slotAt(index: i32): i32 {
    return load<i32>(this.slot + (index << 2));
  }

  @inline copy(to: i32, source: Bodies, from: i32): void {
    put(this.x, to, get(source.x, from));
    put(this.y, to, get(source.y, from));
    put(this.radius, to, get(source.radius, from));
    store<i32>(this.slot + (to << 2), source.slotAt(from));
  }
}

/** An array of words, with room for two groups that start at its end. */
export function pushArray(length: i32): usize {
  return pushBytes((length + 8) << 2);
}

@unmanaged
export class Extent {
  low: f32;
  high: f32;
}

/** It writes two groups past the values' end. */
export function pushExtent(values: usize, count: i32): Extent {
  const end = values + (count << 2);
  let low = splatAt(values);
  let high = low;
  write(end, low);
  write(end + GROUP, low);
  for (let at = values; at < end; at += 2 * GROUP) {
    low = lesser(low, lesser(read(at), read(at + GROUP)));
    high = greater(high, greater(read(at), read(at + GROUP)));
  }
  const extent = push<Extent>();
  extent.low = firstLane(leastLane(low));
  extent.high = -firstLane(leastLane(negate(high)));
  return extent;
}

export function pushBodies(room: i32): Bodies {
  const bodies = push<Bodies>();
  bodies.pushArrays(room);
  return bodies;
}

/** Leaves out each body whose position is not finite, or whose radius is NaN. Only in `collide` may that be infinite. */
function dropStrays(bodies: Bodies, source: BodyColumns, allowsEndless: bool): void {
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) {
    const slot = bodies.slotAt(i);
    const start = f64(previous(source.prevX, source.x, slot)) + previous(source.prevY, source.y, slot);
    const isSomewhere = isFinite(start + get(source.x, slot) + get(source.y, slot));
    const radius = get(bodies.radius, i);
    if (isSomewhere && (allowsEndless ? !isNaN(radius) : isFinite(radius))) bodies.copy(kept++, bodies, i);
  }
  bodies.count = kept;
}

/** The circle of a bent move has to hold each of its legs. */
function widenBent(bodies: Bodies, source: BodyColumns, slack: f32): void {
  const path = pushPath();
  for (let i = 0; i < bodies.count; i++) {
    const slot = bodies.slotAt(i);
    if (!isBent(source, slot)) continue;
    path.follow(source, slot);
    const x = (path.x.low + path.x.high) / 2;
    const y = (path.y.low + path.y.high) / 2;
    const radius = path.x.high - x + (path.y.high - y) + radiusAt(source.radius, slot);
    if (!isFinite(f32(x) + f32(y) + f32(radius))) continue;
    put(bodies.x, i, f32(x));
    put(bodies.y, i, f32(y));
    put(bodies.radius, i, f32(radius + (abs(x) + abs(y) + radius) * slack));
  }
  pop(path);
}

function fetch(column: usize, slots: usize, isRun: bool): Lanes {
  return isRun ? read(column + (load<i32>(slots) << 2)) : gather(column, slots);
}

/** A circle that holds the whole of the last move, if that counts. It is larger than `radius` by `slack` of its numbers. */
export function gatherBodies(source: BodyColumns, slack: f32): Bodies {
  const bodies = pushBodies(source.size);
  bodies.count = listBits(source.bitmap, 0, source.slots, bodies.slot);
  assert(bodies.count <= source.size);
  const end = usize(bodies.count << 2);
  for (let at = end; at < end + GROUP; at += 4) store<i32>(bodies.slot + at, bodies.count ? bodies.slotAt(0) : 0);

  const half = splat(0.5);
  const share = splat(slack);
  let check: Lanes = splat(0);
  for (let at: usize = 0; at < end; at += GROUP) {
    const slots = bodies.slot + at;
    const isRun = load<i32>(slots, GROUP - 4) - load<i32>(slots) === LANES - 1;
    let x = fetch(source.x, slots, isRun);
    let y = fetch(source.y, slots, isRun);
    let radius = source.radius ? notNegative(fetch(source.radius, slots, isRun)) : splat(0);
    if (source.prevX) {
      const backX = sub(mul(previousOr(fetch(source.prevX, slots, isRun), x), half), mul(x, half));
      const backY = sub(mul(previousOr(fetch(source.prevY, slots, isRun), y), half), mul(y, half));
      x = add(x, backX);
      y = add(y, backY);
      radius = add(radius, add(magnitude(backX), magnitude(backY)));
    }
    const scale = add(add(magnitude(x), magnitude(y)), radius);
    write(bodies.x + at, x);
    write(bodies.y + at, y);
    write(bodies.radius + at, slack ? add(radius, mul(scale, share)) : radius);
    check = add(check, sub(scale, scale));
  }
  if (bitsOf(equal(check, check)) !== (1 << LANES) - 1) dropStrays(bodies, source, slack > 0);
  if (source.bent) widenBent(bodies, source, slack);
  return bodies;
}
