// Each `find` marks the bullets that touch a shape. Functions of pool/marks.ts then count, emit or release them.
import { add, atMost, bitsOf, bitsOfFour, greater, LANES, Lanes, lesser, Mask, mul, read, splat, sub } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { emitPair } from "../memory/outbox";
import { openScratch, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { Box } from "../simd/box";
import { GROUP, sweep, WORD } from "../simd/sweep";
import { lengthSquared, notNegative } from "../simd/vectors";

export function within(dx: Lanes, dy: Lanes, reach: Lanes): Mask {
  return atMost(lengthSquared(dx, dy), mul(reach, reach));
}

@unmanaged
export class Round {
  centreX: Lanes;
  centreY: Lanes;
  reach: Lanes;

  @inline setCircle(x: f32, y: f32, radius: f32): void {
    this.centreX = splat(x);
    this.centreY = splat(y);
    this.reach = splat(radius);
  }
}

function touches(x: usize, y: usize, radius: usize, centreX: Lanes, centreY: Lanes, reach: Lanes): Mask {
  return within(sub(read(x), centreX), sub(read(y), centreY), add(notNegative(read(radius)), reach));
}

@unmanaged
class Circle extends Round {
  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    return touches(bullets.x + at, bullets.y + at, bullets.radius + at, this.centreX, this.centreY, this.reach);
  }

  @inline dense(pool: Pool, at: usize, _live: u64): u64 {
    const bullets = bulletsOf(pool);
    const xs = bullets.x;
    const ys = bullets.y;
    const radii = bullets.radius;
    const centreX = this.centreX;
    const centreY = this.centreY;
    const reach = this.reach;
    let hits: u64 = 0;
    for (const end = at + WORD; at < end; at += GROUP * 4) {
      const x = xs + at;
      const y = ys + at;
      const radius = radii + at;
      const a = touches(x, y, radius, centreX, centreY, reach);
      const b = touches(x + GROUP, y + GROUP, radius + GROUP, centreX, centreY, reach);
      const c = touches(x + GROUP * 2, y + GROUP * 2, radius + GROUP * 2, centreX, centreY, reach);
      const d = touches(x + GROUP * 3, y + GROUP * 3, radius + GROUP * 3, centreX, centreY, reach);
      hits = rotr<u64>(hits | bitsOfFour(a, b, c, d), LANES * 4);
    }
    return hits;
  }
}

export function findCircle(pool: Pool, bitmap: usize, x: f32, y: f32, radius: f32): void {
  openScratch();
  const kernel = push<Circle>();
  kernel.setCircle(x, y, radius);
  sweep<Circle>(pool, bitmap, kernel);
}

function overlaps(x: Lanes, y: Lanes, radius: Lanes, minX: Lanes, minY: Lanes, maxX: Lanes, maxY: Lanes): Mask {
  return within(sub(x, lesser(greater(x, minX), maxX)), sub(y, lesser(greater(y, minY), maxY)), notNegative(radius));
}

@unmanaged
class Rectangle extends Box {
  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    const radius = read(bullets.radius + at);
    return overlaps(read(bullets.x + at), read(bullets.y + at), radius, this.minX, this.minY, this.maxX, this.maxY);
  }

  @inline dense(pool: Pool, at: usize, _live: u64): u64 {
    const xs = bulletsOf(pool).x;
    const ys = bulletsOf(pool).y;
    const radii = bulletsOf(pool).radius;
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    let hits: u64 = 0;
    for (const end = at + WORD; at < end; at += GROUP) {
      hits = rotr<u64>(
        hits | bitsOf(overlaps(read(xs + at), read(ys + at), read(radii + at), minX, minY, maxX, maxY)),
        LANES,
      );
    }
    return hits;
  }
}

export function findRect(pool: Pool, bitmap: usize, left: f32, top: f32, right: f32, bottom: f32): void {
  openScratch();
  const kernel = push<Rectangle>();
  kernel.setBox(left, top, right, bottom);
  sweep<Rectangle>(pool, bitmap, kernel);
}

/** Emits the slot and word of each marked bullet that lacks a player's `bit`. The wrapper sets that as it reports each. */
export function emitUngrazed(pool: Pool, bit: i32): void {
  const grazed = bulletsOf(pool).grazed;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    if (!(load<u8>(grazed + slot) & bit)) emitPair(slot, pool.slot(slot).word);
  }
}
