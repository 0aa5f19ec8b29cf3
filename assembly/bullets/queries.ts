// Each `find` marks the bullets that touch a shape. One of the functions after them then takes the marks.
import { add, atMost, bitsOfFour, div, either, greater, Lanes, lesser, Mask, mul, read, splat, sub } from "lanes";
import { NIL, REASON_CLEARED } from "../abi";
import { emit, emitPair } from "../outbox";
import { Pool } from "../pool/layout";
import { release } from "../pool/release";
import { Boxed } from "./cull";
import { timeOfImpact } from "./impact";
import { Bullets, bulletsOf, get, previous } from "./layout";
import { bitmapOf } from "./select";
import { GROUP, mark, nextMark, sweep } from "./sweep";
import { dot, lengthSquared, readPrevious } from "./vectors";

function within(dx: Lanes, dy: Lanes, reach: Lanes): Mask {
  return atMost(lengthSquared(dx, dy), mul(reach, reach));
}

/** Whether the point (px, py) is within reach of the segment from the origin to (dx, dy). */
function nearSegment(px: Lanes, py: Lanes, dx: Lanes, dy: Lanes, reach: Lanes): Mask {
  // A segment of no length gives NaN here, which `greater` turns into 0.
  const along = lesser(greater(splat(0), div(dot(px, py, dx, dy), lengthSquared(dx, dy))), splat(1));
  return within(sub(px, mul(dx, along)), sub(py, mul(dy, along)), reach);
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

  run(at: usize, end: usize): void {
    const xs = this.x;
    const ys = this.y;
    const radii = this.radius;
    const centreX = this.centreX;
    const centreY = this.centreY;
    const reach = this.reach;
    do {
      const x = xs + at;
      const y = ys + at;
      const radius = radii + at;
      const a = Circle.touches(x, y, radius, centreX, centreY, reach);
      const b = Circle.touches(x + GROUP, y + GROUP, radius + GROUP, centreX, centreY, reach);
      const c = Circle.touches(x + GROUP * 2, y + GROUP * 2, radius + GROUP * 2, centreX, centreY, reach);
      const d = Circle.touches(x + GROUP * 3, y + GROUP * 3, radius + GROUP * 3, centreX, centreY, reach);
      const hits = bitsOfFour(a, b, c, d);
      if (hits) inline.always(mark(this, at, hits));
      at += GROUP * 4;
    } while (at < end);
  }
}

@unmanaged
class Capsule extends Round {
  spanX: Lanes;
  spanY: Lanes;

  @inline group(at: usize, _live: Mask): Mask {
    const px = sub(read(this.x + at), this.centreX);
    const py = sub(read(this.y + at), this.centreY);
    return nearSegment(px, py, this.spanX, this.spanY, add(read(this.radius + at), this.reach));
  }
}

@unmanaged
class SweptCircle extends Round {
  @inline group(at: usize, _live: Mask): Mask {
    const x = read(this.x + at);
    const y = read(this.y + at);
    const backX = sub(readPrevious(this.prevX + at, x), x);
    const backY = sub(readPrevious(this.prevY + at, y), y);
    const px = sub(this.centreX, x);
    const py = sub(this.centreY, y);
    const reach = add(read(this.radius + at), this.reach);
    // The end is also tested alone, so that rounding can't make this miss what a plain query hits.
    return either(within(px, py, reach), nearSegment(px, py, backX, backY, reach));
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

@unmanaged
class Everywhere extends Bullets {
  @inline group(_at: usize, live: Mask): Mask {
    return live;
  }
}

export function findCircle(pool: Pool, x: f32, y: f32, radius: f32, selected: bool): void {
  const kernel = changetype<Circle>(bulletsOf(pool));
  kernel.setCircle(x, y, radius);
  sweep<Circle>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findSweptCircle(pool: Pool, x: f32, y: f32, radius: f32, selected: bool): void {
  const kernel = changetype<SweptCircle>(bulletsOf(pool));
  kernel.setCircle(x, y, radius);
  sweep<SweptCircle>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findCapsule(pool: Pool, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32, selected: bool): void {
  const kernel = changetype<Capsule>(bulletsOf(pool));
  kernel.setCircle(x1, y1, radius);
  kernel.spanX = splat(x2 - x1);
  kernel.spanY = splat(y2 - y1);
  sweep<Capsule>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findRect(pool: Pool, left: f32, top: f32, right: f32, bottom: f32, selected: bool): void {
  const kernel = changetype<Rectangle>(bulletsOf(pool));
  kernel.setBox(left, top, right, bottom);
  sweep<Rectangle>(pool, bitmapOf(pool, selected), kernel, true);
}

export function findAll(pool: Pool, selected: bool): void {
  sweep<Everywhere>(pool, bitmapOf(pool, selected), changetype<Everywhere>(bulletsOf(pool)), true);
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
