// Working memory for one call into the module: a stack, from which a kernel takes its arguments and its arrays.
// What it hands out is not cleared.
import { OUTBOX_COUNT, SCRATCH, SCRATCH_END } from "../abi/memory";

let top: usize = SCRATCH;
let end: usize = SCRATCH_END;

/** Each export that needs scratch starts with this, so a call that an exception cut short leaves nothing behind. */
export function openScratch(): void {
  assert(__heap_base <= usize(OUTBOX_COUNT));
  top = SCRATCH;
  end = SCRATCH_END;
}

/** The same, for work that grows with the pool, in room that the wrapper found. */
export function openScratchAt(start: usize, bytes: usize): void {
  assert(start >= usize(SCRATCH_END) && start + bytes <= usize(memory.size()) << 16);
  top = start;
  end = start + bytes;
}

/**
 * The debug build sets every bit that a call has no right to read, so that a test sees it if it does.
 * @inline
 */
export function poison(address: usize, bytes: usize): void {
  if (!ASC_NO_ASSERT) memory.fill(address, 0xff, bytes);
}

/** Takes the next bytes as they are, since the wrapper has filled them. */
export function pushFilled(bytes: usize): usize {
  const address = top;
  top += (bytes + 15) & ~15;
  // In every build: a wrong size must stop the call, and not overwrite a pool.
  if (top > end) unreachable();
  return address;
}

/** @inline */
export function pushBytes(bytes: usize): usize {
  const address = pushFilled(bytes);
  poison(address, top - address);
  return address;
}

/** @inline */
export function push<T>(): T {
  return changetype<T>(pushBytes(offsetof<T>()));
}

/**
 * Gives back `taken`, and all that was pushed after it.
 * @inline
 */
export function pop<T>(taken: T): void {
  assert(changetype<usize>(taken) <= top);
  top = changetype<usize>(taken);
}
