// Turning a bullet into another kind.
import { Bullets, bulletsOf, get, put } from "../abi/bullets";
import { Pool } from "../pool/layout";
import { mergeRow } from "../pool/rows";
import { kindOf } from "./kinds";

export function setTarget(pool: Pool, x: f64, y: f64): void {
  bulletsOf(pool).targetX = x;
  bulletsOf(pool).targetY = y;
}

function setHeading(bullets: Bullets, slot: i32, dx: f64, dy: f64): void {
  const length = sqrt(dx * dx + dy * dy);
  if (!bullets.headingX || !(length > 0)) return;
  put(bullets.headingX, slot, f32(dx / length));
  put(bullets.headingY, slot, f32(dy / length));
}

export function changeKind(pool: Pool, slot: i32, kind: i32): void {
  const bullets = bulletsOf(pool);
  const record = kindOf(pool, kind);
  const flags = record.row + pool.rowBytes;
  // A velocity of the kind's own may be 0.
  if (record.setsVelocity) setHeading(bullets, slot, get(bullets.vx, slot), get(bullets.vy, slot));
  mergeRow(pool, slot, record.row, flags);
  if (isNaN(record.speed) && !record.aim) return;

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
  setHeading(bullets, slot, dx, dy);
}
