// A merge sort of u64 keys, which takes linear time on what is nearly in order.
import { openScratchAt, pop, pushBytes, pushFilled } from "./scratch";

const SHORT_RUN: usize = 8 * 8;

function insertionSort(start: usize, end: usize): void {
  for (let next = start + 8; next < end; next += 8) {
    const key = load<u64>(next);
    let at = next;
    for (; at > start && load<u64>(at - 8) > key; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, key);
  }
}

function mergeSort(start: usize, end: usize, spare: usize): void {
  if (end - start <= SHORT_RUN) {
    insertionSort(start, end);
    return;
  }
  const middle = start + (((end - start) >> 4) << 3);
  mergeSort(start, middle, spare);
  mergeSort(middle, end, spare);

  // Keys of the first half that precede all of the second are in place already.
  let to = middle;
  while (to > start && load<u64>(to - 8) > load<u64>(middle)) to -= 8;
  const spareEnd = spare + (middle - to);
  for (let at: usize = 0; to + at < middle; at += 8) store<u64>(spare + at, load<u64>(to + at));
  let left = spare;
  for (let right = middle; left < spareEnd && right < end; to += 8) {
    const a = load<u64>(left);
    const b = load<u64>(right);
    const step = usize(b < a) << 3;
    store<u64>(to, select<u64>(b, a, b < a));
    right += step;
    left += 8 - step;
  }
  for (; left < spareEnd; left += 8, to += 8) store<u64>(to, load<u64>(left));
}

/** Takes four bytes of scratch for each key. */
export function sortKeys(keys: usize, count: i32): void {
  const spare = pushBytes(count << 2);
  mergeSort(keys, keys + (count << 3), spare);
  pop(spare);
}

export function sortingBytes(count: i32): f64 {
  return 12.0 * count + 32.0;
}

/** Sorts the keys that the wrapper has put at the start of a workspace. */
export function sortInWorkspace(start: usize, count: i32): void {
  openScratchAt(start, usize(sortingBytes(count)));
  sortKeys(pushFilled(count << 3), count);
}

/** @inline */
export function keyOf(major: u32, minor: u32): u64 {
  return (u64(major) << 32) | minor;
}

/** @inline */
export function majorAt(keys: usize, index: i32): i32 {
  return load<i32>(keys + (index << 3), 4);
}

/** @inline */
export function minorAt(keys: usize, index: i32): i32 {
  return load<i32>(keys + (index << 3));
}
