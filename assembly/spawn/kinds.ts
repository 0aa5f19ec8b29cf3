// The kinds that the wrapper has put in the pool.
import { bulletsOf, KindRecord } from "../abi/bullets";
import { Pool } from "../pool/layout";

/** @inline */
export function kindOf(pool: Pool, kind: i32): KindRecord {
  const bullets = bulletsOf(pool);
  return changetype<KindRecord>(bullets.kinds + bullets.kindBytes * (kind & bullets.kindMask));
}

/** Copies a kind's values to the pattern row, where the wrapper may replace some. Returns the row. */
export function preparePattern(pool: Pool, kind: i32): usize {
  memory.copy(bulletsOf(pool).patternRow, kindOf(pool, kind).row, pool.rowBytes);
  return bulletsOf(pool).patternRow;
}
