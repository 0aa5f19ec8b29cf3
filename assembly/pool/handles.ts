// Between 2^52 and 2^53 an f64's mantissa is its integer value, so a handle is made and read without conversion:
//
//   0x433 │ salted generation (30 bits) │ slot (22 bits)
import { ACTIVE, MAX_CAPACITY, NIL, SLOT_BITS, STATE_BITS } from "../abi/constants";
import { Slot } from "./layout";

/** @inline */
export function handleBits(slot: i32, saltedWord: u32): u64 {
  return (u64(0x433) << 52) | (u64(saltedWord >>> STATE_BITS) << SLOT_BITS) | u64(u32(slot));
}

/** @inline */
export function couldBeHandle(bits: u64): bool {
  return bits >>> 52 === 0x433;
}

/** @inline */
export function slotOfHandle(bits: u64): i32 {
  return i32(bits) & (MAX_CAPACITY - 1);
}

/** @inline */
export function saltedWordOfHandle(bits: u64, state: i32): u32 {
  return (u32(bits >>> SLOT_BITS) << STATE_BITS) | state;
}

/**
 * The slot of an active element, or NIL, in a pool of which there are only the first `slots` slot records.
 * @inline
 */
export function activeSlotOf(handle: u64, records: usize, slots: i32, salt: u32): i32 {
  const slot = slotOfHandle(handle);
  const word = slot < slots ? changetype<Slot>(records + slot * offsetof<Slot>()).word : 0;
  return select<i32>(slot, NIL, i32(couldBeHandle(handle)) & i32(word + salt === saltedWordOfHandle(handle, ACTIVE)));
}
