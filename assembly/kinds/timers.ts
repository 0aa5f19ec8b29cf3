// The feature "timer": counting down to a change of kind.
import { atMost, Lanes, Mask, read, splat, sub } from "lanes";
import { Bullets, bulletsOf, get, put } from "../abi/bullets";
import { EVENT_KIND_CHANGED, NIL } from "../abi/constants";
import { emitEvent, expectEvents } from "../memory/outbox";
import { pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { sweep } from "../simd/sweep";
import { writeWhere } from "../simd/vectors";
import { changeKind } from "./change";
import { kindOf } from "./table";

@unmanaged
class Countdown {
  dt: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const left = sub(read(bullets.timer + at), this.dt);
    writeWhere(live, bullets.timer + at, left);
    return atMost(left, splat(0));
  }
}

export function runTimers(pool: Pool, bitmap: usize, dt: f32): void {
  const bullets = bulletsOf(pool);
  const kernel = push<Countdown>();
  kernel.dt = splat(dt);
  sweep<Countdown>(pool, bitmap, kernel);
  pop(kernel);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    // The next period starts when this one ran out. One that is shorter than a step runs up no debt.
    const overshoot = min(-get(bullets.timer, slot), dt);
    put(bullets.timer, slot, Infinity);
    // Users can write anything to the column.
    const former = i32(load<u16>(bullets.kind + (slot << 1)));
    const becomes = former < bullets.kinds ? kindOf(pool, former).becomes : NIL;
    if (becomes === NIL) continue;
    expectEvents();
    changeKind(pool, slot, becomes);
    put(bullets.timer, slot, get(bullets.timer, slot) - overshoot);
    if (bullets.reportsChanges) emitEvent(EVENT_KIND_CHANGED, slot, former);
  }
}
