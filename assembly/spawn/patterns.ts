// Rings and fans. Their other values are in the pattern row.
import { bulletsOf, put } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { emit } from "../memory/outbox";
import { Pool } from "../pool/layout";
import { atan2, cos, sin } from "../simd/trig";
import { launch } from "./spawn";

/** In the inbox. */
@unmanaged
export class Arc {
  x: f64;
  y: f64;
  /** How many were asked for, which sets the angles even if fewer fit. */
  count: f64;
  speed: f64;
  angle: f64;
  startRadius: f64;
  /** Added to each bullet's own. -0 changes no bit. */
  vx: f64;
  vy: f64;
  /** NaN for a ring. */
  spread: f64;
  /** NaN if it is not aimed. */
  aimX: f64;
  aimY: f64;
}

/** Spawns the first `granted` of an arc, for which the pool must have room. Emits each slot. */
export function spawnArc(pool: Pool, granted: i32): void {
  const bullets = bulletsOf(pool);
  const arc = changetype<Arc>(INBOX);
  let first = arc.angle;
  let gap = (2.0 * Math.PI) / arc.count;
  if (!isNaN(arc.spread)) {
    gap = arc.count > 1 ? arc.spread / (arc.count - 1) : 0;
    if (arc.count > 1) first -= arc.spread / 2;
  }
  if (!isNaN(arc.aimX)) first += atan2(arc.aimY - arc.y, arc.aimX - arc.x);

  for (let i = 0; i < granted; i++) {
    const angle = first + gap * f64(i);
    const dx = cos(angle);
    const dy = sin(angle);
    const x = f32(arc.x + dx * arc.startRadius);
    const y = f32(arc.y + dy * arc.startRadius);
    const slot = launch(pool, bullets.patternRow, x, y, f32(dx * arc.speed + arc.vx), f32(dy * arc.speed + arc.vy));
    if (bullets.headingX) {
      put(bullets.headingX, slot, f32(dx));
      put(bullets.headingY, slot, f32(dy));
    }
    emit(slot);
  }
}
