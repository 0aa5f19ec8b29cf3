// Spawning one bullet, or an arc of them.
import { INBOX, NIL } from "../abi";
import { emit } from "../outbox";
import { Pool } from "../pool/layout";
import { listInsert } from "../pool/lists";
import { acquireRow } from "../pool/slots";
import { bulletsOf, get, kindRow, put } from "./layout";
import { cos, sin } from "./trig";

function launch(pool: Pool, row: i32, x: f32, y: f32, vx: f32, vy: f32): i32 {
  const values = kindRow(pool, row);
  const slot = inline.always(acquireRow(pool, values));
  if (slot === NIL) return NIL;
  const bullets = bulletsOf(pool);
  put(bullets.x, slot, x);
  put(bullets.y, slot, y);
  put(bullets.vx, slot, vx);
  put(bullets.vy, slot, vy);
  if (bullets.prevX) {
    put(bullets.prevX, slot, x);
    put(bullets.prevY, slot, y);
  }
  return slot;
}

/**
 * `row` is one of the kind rows, and x, y, vx and vy are in the inbox: as arguments, the engine would box them
 * wherever it can't inline the call. Returns the slot, or NIL.
 */
export function spawn(pool: Pool, row: i32): i32 {
  return launch(pool, row, get(INBOX, 0), get(INBOX, 1), get(INBOX, 2), get(INBOX, 3));
}

/** The pool must have room. Emits each slot, and adds it to `list` unless that is NIL. */
export function spawnArc(
  pool: Pool,
  row: i32,
  count: i32,
  x: f64,
  y: f64,
  startRadius: f64,
  speed: f64,
  firstAngle: f64,
  gap: f64,
  list: i32,
  counted: bool,
): void {
  const bullets = bulletsOf(pool);
  for (let i = 0; i < count; i++) {
    const angle = firstAngle + gap * f64(i);
    const dx = cos(angle);
    const dy = sin(angle);
    const slot = launch(
      pool,
      row,
      f32(x + dx * startRadius),
      f32(y + dy * startRadius),
      f32(dx * speed),
      f32(dy * speed),
    );
    if (bullets.headingX) {
      put(bullets.headingX, slot, f32(dx));
      put(bullets.headingY, slot, f32(dy));
    }
    if (list !== NIL) listInsert(pool, list, counted, slot, NIL);
    emit(slot);
  }
}
