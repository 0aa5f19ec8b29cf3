// The shapes that are a segment with a reach: a capsule, and a circle against each bullet's last move.
//
// f32 places a point along a segment only to a ten-millionth of its length. So a sweep decides where the reach is far
// more than that, and picks out the other bullets, and those whose move is bent, for a test in f64.
import {
  add,
  below,
  div,
  either,
  greater,
  Lanes,
  lesser,
  Mask,
  magnitude,
  maskOfBits,
  mul,
  read,
  splat,
  sub,
} from "lanes";
import { Bullets, bulletsOf, get, previous, radiusAt } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { emitPair } from "../memory/outbox";
import { openScratch, push } from "../memory/scratch";
import { hasBit } from "../pool/bitmap";
import { Pool } from "../pool/layout";
import { filterMarks, nextMark } from "../pool/marks";
import { sweep } from "../simd/sweep";
import { dot, lengthSquared, notNegative, previousOr } from "../simd/vectors";
import { BodyColumns, pushBodyColumns } from "./body-columns";
import { timeOfImpact, withinSegment } from "./impact";
import { firstTouch, isBent, MISSED, Path, pushPath } from "./path";
import { Round, within } from "./shapes";

const LONG: f32 = 4096;

/** @inline */
function isLong(dx: f32, dy: f32, reach: f32): bool {
  return abs(reach) * LONG < abs(dx) + abs(dy);
}

/** Whether a point is within reach of the segment from the origin to (dx, dy), or that segment `isLong`. */
function mayTouch(px: Lanes, py: Lanes, dx: Lanes, dy: Lanes, reach: Lanes): Mask {
  // A segment of no length gives NaN here, which `greater` turns into 0.
  const along = lesser(greater(splat(0), div(dot(px, py, dx, dy), lengthSquared(dx, dy))), splat(1));
  // The start is also tested alone, so that rounding can't make this miss what a circle query hits.
  const touches = either(within(px, py, reach), within(sub(px, mul(dx, along)), sub(py, mul(dy, along)), reach));
  return either(touches, below(mul(magnitude(reach), splat(LONG)), add(magnitude(dx), magnitude(dy))));
}

@unmanaged
class Capsule extends Round {
  spanX: Lanes;
  spanY: Lanes;
  x1: f64;
  y1: f64;
  dx: f64;
  dy: f64;
  radius: f32;

  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    const px = sub(read(bullets.x + at), this.centreX);
    const py = sub(read(bullets.y + at), this.centreY);
    return mayTouch(px, py, this.spanX, this.spanY, add(notNegative(read(bullets.radius + at)), this.reach));
  }

  keeps(pool: Pool, slot: i32): bool {
    const bullets = bulletsOf(pool);
    const reach = radiusAt(bullets.radius, slot) + this.radius;
    if (!isLong(f32(this.dx), f32(this.dy), reach)) return true;
    return withinSegment(get(bullets.x, slot) - this.x1, get(bullets.y, slot) - this.y1, this.dx, this.dy, reach);
  }
}

export function findCapsule(pool: Pool, bitmap: usize, x1: f64, y1: f64, x2: f64, y2: f64, radius: f32): void {
  openScratch();
  const kernel = push<Capsule>();
  kernel.setCircle(f32(x1), f32(y1), radius);
  kernel.spanX = splat(f32(x2 - x1));
  kernel.spanY = splat(f32(y2 - y1));
  kernel.x1 = x1;
  kernel.y1 = y1;
  kernel.dx = x2 - x1;
  kernel.dy = y2 - y1;
  kernel.radius = radius;
  sweep<Capsule>(pool, bitmap, kernel);
  filterMarks<Capsule>(pool, kernel);
}

@unmanaged
class SweptCircle extends Round {
  source: BodyColumns;
  path: Path;
  centre: Path;
  radius: f32;

  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    const x = read(bullets.x + at);
    const y = read(bullets.y + at);
    const dx = sub(x, previousOr(read(bullets.prevX + at), x));
    const dy = sub(y, previousOr(read(bullets.prevY + at), y));
    const straight = mayTouch(
      sub(x, this.centreX),
      sub(y, this.centreY),
      dx,
      dy,
      add(notNegative(read(bullets.radius + at)), this.reach),
    );
    return either(straight, maskOfBits(load<u8>(bullets.bent + (at >> 5)) >> u8((at >> 2) & 7)));
  }

  keeps(_pool: Pool, slot: i32): bool {
    const source = this.source;
    const fromX = previous(source.prevX, source.x, slot);
    const fromY = previous(source.prevY, source.y, slot);
    const reach = radiusAt(source.radius, slot) + this.radius;
    const wasBent = source.bent !== 0 && hasBit(source.bent, slot) !== 0;
    if (!wasBent && !isLong(get(source.x, slot) - fromX, get(source.y, slot) - fromY, reach)) return true;
    this.path.follow(source, slot);
    if (isBent(source, slot)) return firstTouch(this.path, this.centre, reach) !== MISSED;
    const dx = this.path.x.end - fromX;
    return withinSegment(this.centre.x.end - fromX, this.centre.y.end - fromY, dx, this.path.y.end - fromY, reach);
  }

  /** Of a bullet that touches. */
  timeOf(slot: i32): f32 {
    const path = this.path;
    const reach = f64(radiusAt(this.source.radius, slot)) + this.radius;
    path.follow(this.source, slot);
    if (isBent(this.source, slot)) return max<f32>(firstTouch(path, this.centre, reach), 0);
    const x = path.x.start - this.centre.x.end;
    return timeOfImpact(
      x,
      path.y.start - this.centre.y.end,
      path.x.end - path.x.start,
      path.y.end - path.y.start,
      reach,
    );
  }
}

/** With `timed`, it emits a key for each bullet instead of marking it: its slot, under its time of impact. */
export function findSwept(pool: Pool, bitmap: usize, x: f32, y: f32, radius: f32, timed: bool): void {
  openScratch();
  const kernel = push<SweptCircle>();
  kernel.setCircle(x, y, radius);
  kernel.radius = radius;
  kernel.source = pushBodyColumns(bulletsOf(pool));
  kernel.path = pushPath();
  kernel.centre = pushPath();
  kernel.centre.standAt(x, y);
  sweep<SweptCircle>(pool, bitmap, kernel);
  filterMarks<SweptCircle>(pool, kernel);
  if (!timed) return;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool))
    emitPair(slot, reinterpret<i32>(kernel.timeOf(slot)));
}
