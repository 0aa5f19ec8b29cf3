// Turning a bullet into another kind.
import { bulletsOf, get, put } from "../abi/bullets";
import { Pool } from "../pool/layout";
import { mergeRow } from "../pool/rows";
import { kindOf } from "./table";

export function setTarget(pool: Pool, x: f64, y: f64): void {
  bulletsOf(pool).targetX = x;
  bulletsOf(pool).targetY = y;
}

export function changeKind(pool: Pool, slot: i32, kind: i32): void {
  const record = kindOf(pool, kind);
  mergeRow(pool, slot, record.row, record.row + pool.rowBytes);
  if (isNaN(record.speed) && !record.aim) return;

  const bullets = bulletsOf(pool);
  let dx = f64(get(bullets.vx, slot));
  let dy = f64(get(bullets.vy, slot));
  const speed = isNaN(record.speed) ? sqrt(dx * dx + dy * dy) : record.speed;
  const toX = bullets.targetX - get(bullets.x, slot);
  const toY = bullets.targetY - get(bullets.y, slot);
  if (record.aim && toX * toX + toY * toY > 0) {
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
