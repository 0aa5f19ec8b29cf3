// One move: each feature's sweep, in the order that the manual gives.
// They are separate because one chain of all their steps is too long for the processor to overlap with the next.
import { Mask, noLanes, read } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { openScratch } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { writeWhere } from "../simd/vectors";
import { straighten } from "../spatial/path";
import { releaseSpent } from "../tiles/spent";
import { cull, releaseCasualties } from "./cull";
import { applyEdges } from "./edges";
import { applyFlight } from "./flight";
import { applySpeedLimit, applyThrust, rememberHeadings } from "./speed";
import { applyTurnAndDrag } from "./turn";

@unmanaged
class Remembering {
  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    writeWhere(live, bullets.prevX + at, read(bullets.x + at));
    writeWhere(live, bullets.prevY + at, read(bullets.y + at));
    return noLanes();
  }
}

/** Returns how many it released, which a wall had ended. A move of 0 goes nowhere, and is the last move all the same. */
export function move(pool: Pool, bitmap: usize, dt: f32): i32 {
  openScratch();
  const released = releaseSpent(pool, bitmap);
  const bullets = bulletsOf(pool);
  if (bullets.prevX) {
    sweep<Remembering>(pool, bitmap, changetype<Remembering>(0));
    straighten(pool, bitmap);
  }
  if (dt === 0) return released;
  // Thrust keeps the heading itself, unless drag has stopped the bullet first.
  if (bullets.headingX && (bullets.drag || !bullets.accel)) rememberHeadings(pool, bitmap);
  const changesVelocity = (bullets.turn | bullets.drag | bullets.accel | bullets.minSpeed) !== 0;
  if (changesVelocity) applyTurnAndDrag(pool, bitmap, dt);
  if (bullets.accel) applyThrust(pool, bitmap, dt);
  else if (bullets.minSpeed) applySpeedLimit(pool, bitmap);
  applyFlight(pool, bitmap, dt, changesVelocity ? 0 : dt);
  if (bullets.edge) applyEdges(pool, bitmap);
  return released;
}

/** For a pool without timers, and a `dt` above 0. */
export function step(pool: Pool, dt: f32): i32 {
  const released = move(pool, pool.active, dt);
  // The flight's marks hold unless a later sweep has replaced them.
  return released + (bulletsOf(pool).edge ? cull(pool, pool.active) : releaseCasualties(pool));
}
