// A pool's kinds, by number.
import { bulletsOf, KindRecord } from "../abi/bullets";
import { Pool } from "../pool/layout";

/** A memory can't grow, so kinds that found no room in it stay with the wrapper, which copies one here on request. */
export declare function fetchKind(pool: Pool, kind: i32, to: usize, bytes: usize): void;

/** @inline */
export function kindOf(pool: Pool, kind: i32): KindRecord {
  const bullets = bulletsOf(pool);
  assert(kind < bullets.kinds);
  if (kind < bullets.kindRoom) return changetype<KindRecord>(bullets.kindTable + bullets.kindBytes * kind);
  fetchKind(pool, kind, bullets.guestKind, bullets.kindBytes);
  return changetype<KindRecord>(bullets.guestKind);
}

/** Copies a kind's values to the pattern row, where the wrapper may replace some. Returns the row. */
export function preparePattern(pool: Pool, kind: i32): usize {
  memory.copy(bulletsOf(pool).patternRow, kindOf(pool, kind).row, pool.rowBytes);
  return bulletsOf(pool).patternRow;
}
