// Spawning one bullet.
import { Bullets, bulletsOf, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { flipBit, hasBit } from "../pool/bitmap";
import { Pool } from "../pool/layout";
import { acquireRow } from "../pool/slots";
import { kindOf } from "./kinds";

/** These come through the inbox: as arguments, the engine would box them wherever it can't inline the call. */
@unmanaged
export class Launch {
  x: f32;
  y: f32;
  vx: f32;
  vy: f32;
}

/**
 * A new bullet may start just where its slot's last one began a bent move.
 * @inline
 */
export function straightenOne(bullets: Bullets, slot: i32): void {
  if (hasBit(bullets.bent, slot)) flipBit(bullets.bent, slot);
}

/**
 * Returns the slot, or NIL.
 * @inline
 */
export function launch(pool: Pool, row: usize, x: f32, y: f32, vx: f32, vy: f32): i32 {
  const slot = acquireRow(pool, row);
  if (slot === NIL) return NIL;
  const bullets = bulletsOf(pool);
  put(bullets.x, slot, x);
  put(bullets.y, slot, y);
  put(bullets.vx, slot, vx);
  put(bullets.vy, slot, vy);
  if (bullets.prevX) {
    put(bullets.prevX, slot, x);
    put(bullets.prevY, slot, y);
    if (bullets.hasBends) straightenOne(bullets, slot);
  }
  return slot;
}

export function spawn(pool: Pool, kind: i32): i32 {
  const given = changetype<Launch>(INBOX);
  return launch(pool, kindOf(pool, kind).row, given.x, given.y, given.vx, given.vy);
}
