import { matchSixteen } from "lanes";
import { bulletsOf } from "../abi/bullets";
import { Pool, sweptSlots } from "../pool/layout";

/** Adds the active bullets of a kind to the selection. */
export function selectKind(pool: Pool, kind: i32): void {
  const selection = pool.selection;
  const active = pool.active;
  let kinds = bulletsOf(pool).kind;
  for (let byte = 0, end = (sweptSlots(pool) + 7) >> 3; byte < end; byte += 8, kinds += 128) {
    const live = load<u64>(active + byte);
    if (!live) continue;
    const low = matchSixteen(kinds, kind) | (matchSixteen(kinds + 32, kind) << 16);
    const high = matchSixteen(kinds + 64, kind) | (matchSixteen(kinds + 96, kind) << 16);
    store<u64>(selection + byte, load<u64>(selection + byte) | (live & ((u64(high) << 32) | low)));
  }
}
