// The feature "timer": counting down to a change of kind.
import { atMost, Lanes, Mask, read, splat, sub } from "lanes";
import { Bullets, bulletsOf, get, put } from "../abi/bullets";
import { EVENT_KIND_CHANGED, NIL } from "../abi/constants";
import { emitEvent, expectEvents } from "../memory/outbox";
import { openScratch, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { writeWhere } from "../simd/vectors";
import { changeKind } from "../spawn/change";

@unmanaged
class Countdown {
  dt: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const left = sub(read(bullets.timer + at), this.dt);
    writeWhere(live, bullets.timer + at, left);
    return atMost(left, splat(0));
  }
}

/** Marks the bullets whose timers run out. The wrapper then calls `expireTimer` for each, having put its next kind in the pool. */
export function countDown(pool: Pool, bitmap: usize, dt: f32): void {
  openScratch();
  const kernel = push<Countdown>();
  kernel.dt = splat(dt);
  sweep<Countdown>(pool, bitmap, kernel);
}

/** `becomes` is NIL if its kind names none. */
export function expireTimer(pool: Pool, slot: i32, becomes: i32, dt: f32): void {
  const bullets = bulletsOf(pool);
  // The next period starts when this one ran out. One that is shorter than a step runs up no debt.
  const overshoot = min(-get(bullets.timer, slot), dt);
  expectEvents();
  put(bullets.timer, slot, Infinity);
  if (becomes === NIL) return;
  const former = i32(load<u16>(bullets.kind + (slot << 1)));
  changeKind(pool, slot, becomes);
  put(bullets.timer, slot, get(bullets.timer, slot) - overshoot);
  if (bullets.reportsChanges) emitEvent(EVENT_KIND_CHANGED, slot, former);
}
