// Results of any length leave through a small fixed buffer, because a memory that holds pools can never grow.
import { BOX_WORDS, EVENT_BITS, OUTBOX, OUTBOX_COUNT } from "./abi";

/** The wrapper takes what the outbox holds and sets its count to zero. It runs no user code. */
export declare function flush(): void;

/** Where to write the next `words` words, at most `BOX_WORDS`. */
export function reserve(words: i32): usize {
  if (load<i32>(OUTBOX_COUNT) + words > BOX_WORDS) flush();
  const count = load<i32>(OUTBOX_COUNT);
  store<i32>(OUTBOX_COUNT, count + words);
  return OUTBOX + (count << 2);
}

export function emit(word: i32): void {
  store<i32>(reserve(1), word);
}

export function emitPair(first: i32, second: i32): void {
  const at = reserve(2);
  store<i32>(at, first);
  store<i32>(at, second, 4);
}

export function emitEvent(type: i32, slot: i32, detail: i32): void {
  emitPair((slot << EVENT_BITS) | type, detail);
}
