import type { Words } from "../wasm/words";

/**
 * Sorts the latest output's entries in place, by their words from first to last: time of impact, then index.
 * A Shell sort: it is quick on what is nearly in order, and the built-in one would need an array of its own.
 */
export function sortImpacts({ data, floor, length }: Words, width: number): void {
  for (let gap = (length - floor) / width; gap > 1; ) {
    gap = gap < 8 ? 1 : (gap / 3.3) | 1;
    const step = gap * width;
    for (let next = floor + step; next < length; next += width) {
      for (let at = next; at - step >= floor && precedes(data, at, at - step, width); at -= step) {
        swap(data, at, at - step, width);
      }
    }
  }
}

function precedes(data: Int32Array, a: number, b: number, width: number): boolean {
  let i = 0;
  while (i < width - 1 && data[a + i] === data[b + i]) i++;
  return data[a + i] < data[b + i];
}

function swap(data: Int32Array, a: number, b: number, width: number): void {
  for (let i = 0; i < width; i++) {
    const kept = data[a + i];
    data[a + i] = data[b + i];
    data[b + i] = kept;
  }
}
