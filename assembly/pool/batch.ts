// Acquiring and releasing an inbox of handles in one call.
import { ACTIVE, INBOX, REASON_RELEASED } from "../abi";
import { handleBits, saltedWordOfHandle, slotOfHandle } from "./handles";
import { Pool } from "./layout";
import { release } from "./release";
import { acquire } from "./slots";

/** The pool must have room. Leaves the handles in the inbox. */
export function acquireMany(pool: Pool, count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = acquire(pool);
    store<u64>(i << 3, handleBits(slot, pool.slot(slot).word + pool.salt), INBOX);
  }
}

/** Releases those of the inbox's handles that are active. Returns how many. */
export function releaseMany(pool: Pool, count: i32): i32 {
  const before = pool.size;
  for (let i = 0; i < count; i++) {
    const bits = load<u64>(i << 3, INBOX);
    const slot = slotOfHandle(bits);
    if (bits && slot < pool.extent && pool.slot(slot).word + pool.salt === saltedWordOfHandle(bits, ACTIVE)) {
      release(pool, slot, REASON_RELEASED);
    }
  }
  return before - pool.size;
}
