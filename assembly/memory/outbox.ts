// Results of any length leave through a small fixed buffer, because a memory that holds pools can never grow.
import { EVENT_BITS } from "../abi/constants";
import { BOX_WORDS, OUTBOX, OUTBOX_COUNT } from "../abi/memory";

/** The wrapper takes what the outbox holds and sets its count to zero. It runs no user code. */
export declare function flush(): void;

/** The most that changing one element reports: released, left its list, unreferenced. */
const EVENT_WORDS = 6;

/** @inline */
function claim(words: i32): usize {
  const count = load<i32>(OUTBOX_COUNT);
  assert(count + words <= BOX_WORDS);
  store<i32>(OUTBOX_COUNT, count + words);
  return OUTBOX + (count << 2);
}

/** Where to write the next `words` words, at most `BOX_WORDS`. */
export function reserve(words: i32): usize {
  if (load<i32>(OUTBOX_COUNT) + words > BOX_WORDS) flush();
  return claim(words);
}

/** Gives back the end of what was reserved. */
export function giveBack(words: i32): void {
  store<i32>(OUTBOX_COUNT, load<i32>(OUTBOX_COUNT) - words);
}

export function emit(word: i32): void {
  store<i32>(reserve(1), word);
}

export function emitPair(first: i32, second: i32): void {
  const at = reserve(2);
  store<i32>(at, first);
  store<i32>(at, second, 4);
}

/**
 * Any call can overflow the stack, and a flush can run out of memory. So a change to an element makes room for its
 * events first, and calls nothing from then on: it happens whole or not at all.
 * @inline
 */
export function expectEvents(): void {
  if (load<i32>(OUTBOX_COUNT) + EVENT_WORDS > BOX_WORDS) flush();
}

/** @inline */
export function emitEvent(type: i32, slot: i32, detail: i32): void {
  const at = claim(2);
  store<i32>(at, (slot << EVENT_BITS) | type);
  store<i32>(at, detail, 4);
}
