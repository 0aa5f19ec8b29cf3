// A circle against each bullet's last move.
import { add, Mask, read, sub } from "lanes";
import { Bullets, bulletsOf, get, previous } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { emitPair } from "../memory/outbox";
import { openScratch, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { sweep } from "../simd/sweep";
import { previousOr } from "../simd/vectors";
import { timeOfImpact } from "./impact";
import { nearSegment, Round } from "./shapes";

@unmanaged
class SweptCircle extends Round {
  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    const x = read(bullets.x + at);
    const y = read(bullets.y + at);
    const dx = sub(x, previousOr(read(bullets.prevX + at), x));
    const dy = sub(y, previousOr(read(bullets.prevY + at), y));
    return nearSegment(sub(x, this.centreX), sub(y, this.centreY), dx, dy, add(read(bullets.radius + at), this.reach));
  }
}

export function findSwept(pool: Pool, bitmap: usize, x: f32, y: f32, radius: f32): void {
  openScratch();
  const kernel = push<SweptCircle>();
  kernel.setCircle(x, y, radius);
  sweep<SweptCircle>(pool, bitmap, kernel);
}

/** Emits a key for each marked bullet: its slot, under its time of impact with the circle. */
export function emitImpacts(pool: Pool, x: f32, y: f32, radius: f32): void {
  const bullets = bulletsOf(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    const fromX = f64(previous(bullets.prevX, bullets.x, slot));
    const fromY = f64(previous(bullets.prevY, bullets.y, slot));
    const dx = get(bullets.x, slot) - fromX;
    const dy = get(bullets.y, slot) - fromY;
    emitPair(
      slot,
      reinterpret<i32>(timeOfImpact(fromX - x, fromY - y, dx, dy, f64(get(bullets.radius, slot)) + radius)),
    );
  }
}
