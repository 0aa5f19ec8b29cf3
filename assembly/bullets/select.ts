// Narrows a kernel to some of the bullets, by building the bitmap that it sweeps.
import { matchSixteen } from "lanes";
import { flipBit } from "../pool/bitmap";
import { bitmapBytes, Pool } from "../pool/layout";
import { bulletsOf } from "./layout";

export function bitmapOf(pool: Pool, selected: bool): usize {
  return selected ? bulletsOf(pool).selection : pool.active;
}

export function selectNone(pool: Pool): void {
  memory.fill(bulletsOf(pool).selection, 0, bitmapBytes(pool.extent));
}

/** Adds the active bullets of a kind to the selection. */
export function selectKind(pool: Pool, kind: i32): void {
  const selection = bulletsOf(pool).selection;
  const kinds = bulletsOf(pool).kind;
  const active = pool.active;
  for (let byte = 0, end = (pool.extent + 7) >> 3; byte < end; byte += 2) {
    const live = load<u16>(active + byte);
    if (!live) continue;
    store<u16>(selection + byte, load<u16>(selection + byte) | (live & matchSixteen(kinds + (byte << 4), kind)));
  }
}

/** Selects a list's members, retained ones too. */
export function selectList(pool: Pool, list: i32): void {
  selectNone(pool);
  let slot = pool.list(list).first;
  for (let left = pool.list(list).size; left; left--) {
    flipBit(bulletsOf(pool).selection, slot);
    slot = pool.member(slot).next;
  }
}
