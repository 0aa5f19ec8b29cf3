// Turning a bullet into another kind, and the timers that ask for it.
import { atMost, Lanes, Mask, read, splat, sub } from "lanes";
import { NIL } from "../abi";
import { emitPair } from "../outbox";
import { Pool } from "../pool/layout";
import { mergeRow } from "../pool/rows";
import { Bullets, bulletsOf, get, kindRow, put } from "./layout";
import { nextMark } from "./marks";
import { bitmapOf } from "./select";
import { sweep, writeWhere } from "./sweep";

@unmanaged
class Countdown extends Bullets {
  dt: Lanes;

  @inline group(at: usize, live: Mask): Mask {
    const left = sub(read(this.timer + at), this.dt);
    writeWhere(live, this.timer + at, left);
    return atMost(left, splat(0));
  }
}

/** Emits the slot and kind of each bullet whose timer ran out, and stops that timer. */
export function runTimers(pool: Pool, dt: f32, selected: bool): void {
  const kernel = changetype<Countdown>(bulletsOf(pool));
  kernel.dt = splat(dt);
  sweep<Countdown>(pool, bitmapOf(pool, selected), kernel, true);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    put(kernel.timer, slot, Infinity);
    emitPair(slot, load<u16>(kernel.kind + (slot << 1)));
  }
}

/** Applies a kind row. `speed` is NaN to keep the bullet's own, and the target is NaN to keep its heading. */
export function changeKind(pool: Pool, slot: i32, row: i32, speed: f64, targetX: f64, targetY: f64): void {
  mergeRow(pool, slot, kindRow(pool, row));
  if (isNaN(speed) && isNaN(targetX)) return;

  const bullets = bulletsOf(pool);
  let dx = f64(get(bullets.vx, slot));
  let dy = f64(get(bullets.vy, slot));
  if (isNaN(speed)) speed = sqrt(dx * dx + dy * dy);
  const toX = targetX - get(bullets.x, slot);
  const toY = targetY - get(bullets.y, slot);
  if (toX * toX + toY * toY > 0) {
    dx = toX;
    dy = toY;
  } else if (dx === 0 && dy === 0) {
    dx = bullets.headingX ? get(bullets.headingX, slot) : 1;
    dy = bullets.headingX ? get(bullets.headingY, slot) : 0;
  }
  const length = sqrt(dx * dx + dy * dy);
  if (length === 0) return;
  put(bullets.vx, slot, f32((dx / length) * speed));
  put(bullets.vy, slot, f32((dy / length) * speed));
  if (bullets.headingX) {
    put(bullets.headingX, slot, f32(dx / length));
    put(bullets.headingY, slot, f32(dy / length));
  }
}
