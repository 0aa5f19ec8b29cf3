// Each `find` marks the bullets that touch a shape. One of the functions after them then takes the marks.
import { add, atMost, bitsOfFour, div, either, greater, Lanes, lesser, Mask, mul, read, splat, sub } from "lanes";
import { NIL, REASON_CLEARED } from "../abi";
import { emit, emitPair } from "../outbox";
import { Pool } from "../pool/layout";
import { release } from "../pool/release";
import { Boxed, findOutside } from "./cull";
import { timeOfImpact } from "./impact";
import { Bullets, bulletsOf, get, previous } from "./layout";
import { markLive, nextMark } from "./marks";
import { bitmapOf } from "./select";
import { beginSweep, GROUP, isDense, sweep } from "./sweep";
import { dot, lengthSquared, previousOr } from "./vectors";

function within(dx: Lanes, dy: Lanes, reach: Lanes): Mask {
  return atMost(lengthSquared(dx, dy), mul(reach, reach));
}

@unmanaged
class Round extends Bullets {
  centreX: Lanes;
  centreY: Lanes;
  reach: Lanes;

  setCircle(x: f32, y: f32, radius: f32): void {
    this.centreX = splat(x);
    this.centreY = splat(y);
    this.reach = splat(radius);
  }
}

@unmanaged
class Circle extends Round {
  @inline static touches(x: usize, y: usize, radius: usize, centreX: Lanes, centreY: Lanes, reach: Lanes): Mask {
    return within(sub(read(x), centreX), sub(read(y), centreY), add(read(radius), reach));
  }

  @inline group(at: usize, _live: Mask): Mask {
    return Circle.touches(this.x + at, this.y + at, this.radius + at, this.centreX, this.centreY, this.reach);
  }

  scan(bitmap: usize, end: usize): void {
    const xs = this.x;
    const ys = this.y;
    const radii = this.radius;
    const centreX = this.centreX;
    const centreY = this.centreY;
    const reach = this.reach;
    for (let at: usize = 0; at < end; at += GROUP * 4) {
      const x = xs + at;
      const y = ys + at;
      const radius = radii + at;
      const a = Circle.touches(x, y, radius, centreX, centreY, reach);
      const b = Circle.touches(x + GROUP, y + GROUP, radius + GROUP, centreX, centreY, reach);
      const c = Circle.touches(x + GROUP * 2, y + GROUP * 2, radius + GROUP * 2, centreX, centreY, reach);
      const d = Circle.touches(x + GROUP * 3, y + GROUP * 3, radius + GROUP * 3, centreX, centreY, reach);
      const hits = bitsOfFour(a, b, c, d);
      if (hits) markLive(this, bitmap, at, hits);
    }
  }
}

/** A capsule is a segment from the centre. A swept circle is the same test, with each bullet's last move as the segment. */
@unmanaged
class Segment extends Round {
  spanX: Lanes;
  spanY: Lanes;
  isSwept: bool;

  @inline group(at: usize, _live: Mask): Mask {
    const x = read(this.x + at);
    const y = read(this.y + at);
    let dx = this.spanX;
    let dy = this.spanY;
    if (this.isSwept) {
      dx = sub(x, previousOr(read(this.prevX + at), x));
      dy = sub(y, previousOr(read(this.prevY + at), y));
    }
    const px = sub(x, this.centreX);
    const py = sub(y, this.centreY);
    const reach = add(read(this.radius + at), this.reach);
    // A segment of no length gives NaN here, which `greater` turns into 0.
    const along = lesser(greater(splat(0), div(dot(px, py, dx, dy), lengthSquared(dx, dy))), splat(1));
    // The start is also tested alone, so that rounding can't make this miss what a circle query hits.
    return either(within(px, py, reach), within(sub(px, mul(dx, along)), sub(py, mul(dy, along)), reach));
  }
}

@unmanaged
class Rectangle extends Boxed {
  @inline group(at: usize, _live: Mask): Mask {
    const x = read(this.x + at);
    const y = read(this.y + at);
    const dx = sub(x, lesser(greater(x, this.minX), this.maxX));
    const dy = sub(y, lesser(greater(y, this.minY), this.maxY));
    return within(dx, dy, read(this.radius + at));
  }
}

export function findCircle(pool: Pool, x: f32, y: f32, radius: f32, selected: bool): void {
  const kernel = changetype<Circle>(bulletsOf(pool));
  kernel.setCircle(x, y, radius);
  const bitmap = bitmapOf(pool, selected);
  if (isDense(pool)) kernel.scan(bitmap, beginSweep(pool) << 2);
  else sweep<Circle>(pool, bitmap, kernel, true);
}

export function findSegment(
  pool: Pool,
  x: f32,
  y: f32,
  radius: f32,
  spanX: f32,
  spanY: f32,
  isSwept: bool,
  selected: bool,
): void {
  const kernel = changetype<Segment>(bulletsOf(pool));
  kernel.setCircle(x, y, radius);
  kernel.spanX = splat(spanX);
  kernel.spanY = splat(spanY);
  kernel.isSwept = isSwept;
  sweep<Segment>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findRect(pool: Pool, left: f32, top: f32, right: f32, bottom: f32, selected: bool): void {
  const kernel = changetype<Rectangle>(bulletsOf(pool));
  kernel.setBox(left, top, right, bottom);
  sweep<Rectangle>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findAll(pool: Pool, selected: bool): void {
  // Nothing is inside an inverted box.
  findOutside(pool, bitmapOf(pool, selected), 1, 1, 0, 0);
}

/** Emits each one's slot and word. When grazing, it leaves out those grazed before and flags the rest. */
export function emitFound(pool: Pool, grazing: bool): void {
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    if (grazing) {
      if (load<u8>(bulletsOf(pool).grazed + slot)) continue;
      store<u8>(bulletsOf(pool).grazed + slot, 1);
    }
    emitPair(slot, pool.slot(slot).word);
  }
}

/** Emits each one's time of impact with the circle, slot and word. */
export function emitImpacts(pool: Pool, x: f32, y: f32, radius: f32): void {
  const bullets = bulletsOf(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    const fromX = f64(previous(bullets.prevX, bullets.x, slot));
    const fromY = f64(previous(bullets.prevY, bullets.y, slot));
    const dx = get(bullets.x, slot) - fromX;
    const dy = get(bullets.y, slot) - fromY;
    emit(reinterpret<i32>(timeOfImpact(fromX - x, fromY - y, dx, dy, f64(get(bullets.radius, slot)) + radius)));
    emitPair(slot, pool.slot(slot).word);
  }
}

export function releaseFound(pool: Pool): i32 {
  const before = pool.size;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) release(pool, slot, REASON_CLEARED);
  return before - pool.size;
}
