// One move: each feature's sweep, in the order that the manual gives.
// They are separate because one chain of all their steps is too long for the processor to overlap with the next.
import { Mask, noLanes, read } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { runTimers } from "../kinds/timers";
import { openScratch } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { writeWhere } from "../simd/vectors";
import { straighten } from "../spatial/path";
import { cull, releaseCasualties } from "./cull";
import { applyEdges } from "./edges";
import { applyFlight } from "./flight";
import { applySpeedLimit, applyThrust } from "./speed";
import { applyTurnAndDrag } from "./turn";

@unmanaged
class Remembering {
  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    writeWhere(live, bullets.prevX + at, read(bullets.x + at));
    writeWhere(live, bullets.prevY + at, read(bullets.y + at));
    return noLanes();
  }
}

export function move(pool: Pool, bitmap: usize, dt: f32): void {
  openScratch();
  const bullets = bulletsOf(pool);
  if (bullets.prevX) {
    sweep<Remembering>(pool, bitmap, changetype<Remembering>(0));
    straighten(pool, bitmap);
  }
  const changesVelocity = (bullets.turn | bullets.drag | bullets.accel | bullets.minSpeed) !== 0;
  if (changesVelocity) applyTurnAndDrag(pool, bitmap, dt);
  if (bullets.accel) applyThrust(pool, bitmap, dt);
  else if (bullets.minSpeed) applySpeedLimit(pool, bitmap);
  applyFlight(pool, bitmap, dt, changesVelocity ? 0 : dt);
  if (bullets.edge) applyEdges(pool, bitmap);
  if (bullets.timer) runTimers(pool, bitmap, dt);
}

export function step(pool: Pool, dt: f32): i32 {
  move(pool, pool.active, dt);
  // The flight's marks hold unless a later sweep has replaced them.
  return bulletsOf(pool).edge | bulletsOf(pool).timer ? cull(pool) : releaseCasualties(pool);
}
