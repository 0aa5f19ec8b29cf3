// The bullets that the last sweep picked out.
import { NIL } from "../abi";
import { Pool } from "../pool/layout";
import { Bullets, bulletsOf } from "./layout";

/** Some of the 16 slots from `block`. An unused mark lies before the first. */
@unmanaged
class Mark {
  block: i32;
  slots: u32;
}

/**
 * Notes some lanes of one block, counted from the byte offset `at`. Calls must come in ascending order.
 * The flight loop inlines it, since even a call that is rarely made has it spill its registers.
 */
export function mark(bullets: Bullets, at: usize, lanes: u32): void {
  const slot = i32(at >> 2);
  const last = changetype<Mark>(bullets.lastMark);
  const isNew = last.block !== (slot & ~15);
  const entry = changetype<Mark>(changetype<usize>(last) + (usize(isNew) << 3));
  entry.slots = select<u32>(0, last.slots, isNew) | (lanes << (slot & 15));
  entry.block = slot & ~15;
  bullets.lastMark = changetype<usize>(entry);
}

/** The same for those of the lanes that are in `bitmap`. */
export function markLive(bullets: Bullets, bitmap: usize, at: usize, lanes: u32): void {
  const live = lanes & (load<u32>(bitmap + (at >> 5)) >> u32((at >> 2) & 7));
  if (live) mark(bullets, at, live);
}

export function clearMarks(pool: Pool): void {
  const bullets = bulletsOf(pool);
  changetype<Mark>(bullets.marks).block = NIL;
  changetype<Mark>(bullets.marks).slots = 0;
  bullets.lastMark = bullets.marks;
  bullets.nextMark = bullets.marks;
}

/** Takes the next slot that the last sweep marked, in ascending order. NIL ends them. */
export function nextMark(pool: Pool): i32 {
  const bullets = bulletsOf(pool);
  let entry = changetype<Mark>(bullets.nextMark);
  if (entry.slots === 0) {
    if (bullets.nextMark === bullets.lastMark) return NIL;
    bullets.nextMark += 8;
    entry = changetype<Mark>(bullets.nextMark);
  }
  const slots = entry.slots;
  entry.slots = slots & (slots - 1);
  return entry.block + ctz(slots);
}

export function countFound(pool: Pool): i32 {
  let count = 0;
  for (let at = bulletsOf(pool).marks; at <= bulletsOf(pool).lastMark; at += 8)
    count += popcnt(changetype<Mark>(at).slots);
  return count;
}
