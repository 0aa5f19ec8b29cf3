import { bulletsOf } from "../abi/bullets";
import { Pool, sweptSlots } from "../pool/layout";
import { matchWord } from "../simd/vectors";

/** Adds the active bullets of a kind to the selection. */
export function selectKind(pool: Pool, kind: i32): void {
  const selection = pool.selection;
  const active = pool.active;
  let kinds = bulletsOf(pool).kind;
  for (let byte = 0, end = (sweptSlots(pool) + 7) >> 3; byte < end; byte += 8, kinds += 128) {
    const live = load<u64>(active + byte);
    if (!live) continue;
    store<u64>(selection + byte, load<u64>(selection + byte) | (live & matchWord(kinds, kind)));
  }
}
