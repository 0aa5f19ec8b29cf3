// A wall that releases a bullet only stops it, so that it can still hit what lay before the wall. It goes afterwards.
import { bulletsOf } from "../abi/bullets";
import { NIL, REASON_RELEASED } from "../abi/constants";
import { flipBit, hasBit } from "../pool/bitmap";
import { mix } from "../pool/checksum";
import { Pool } from "../pool/layout";
import { filterMarks, markAll, nextMark } from "../pool/marks";
import { release } from "../pool/release";
import { bendAt } from "../spatial/path";

@unmanaged
class Spent {
  keeps(pool: Pool, slot: i32): bool {
    const word = bendAt(bulletsOf(pool).bends, slot).spent;
    return word !== 0 && word === pool.slot(slot).word;
  }
}

function markSpent(pool: Pool): void {
  markAll(pool, bulletsOf(pool).bent);
  filterMarks<Spent>(pool, changetype<Spent>(0));
}

/** Releases those in `bitmap`, and takes them out of it. Returns how many. */
export function releaseSpent(pool: Pool, bitmap: usize): i32 {
  if (!bulletsOf(pool).hasSpent) return 0;
  const before = pool.size;
  markSpent(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    if (!hasBit(bitmap, slot) || !hasBit(pool.active, slot)) continue;
    release(pool, slot, REASON_RELEASED);
    if (bitmap !== pool.active) flipBit(bitmap, slot);
  }
  if (bitmap === pool.active) bulletsOf(pool).hasSpent = 0;
  return before - pool.size;
}

export function hashSpent(pool: Pool, hash: u32): u32 {
  if (!bulletsOf(pool).hasSpent) return hash;
  markSpent(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) hash = mix(hash, slot);
  return hash;
}
