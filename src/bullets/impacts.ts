import type { Words } from "../wasm/words";

/**
 * Sorts the latest output's entries in place, by their words from first to last: time of impact, then index.
 * A heapsort, because the built-in sort would need an array of its own each time.
 */
export function sortImpacts({ data, floor, length }: Words, width: number): void {
  const count = (length - floor) / width;
  for (let root = (count >> 1) - 1; root >= 0; root--) sink(data, floor, width, root, count);
  for (let last = count - 1; last > 0; last--) {
    swap(data, floor, floor + last * width, width);
    sink(data, floor, width, 0, last);
  }
}

function sink(data: Int32Array, base: number, width: number, root: number, count: number): void {
  for (let parent = root, child = 2 * root + 1; child < count; parent = child, child = 2 * child + 1) {
    if (child + 1 < count && precedes(data, base + child * width, base + (child + 1) * width, width)) child++;
    if (!precedes(data, base + parent * width, base + child * width, width)) return;
    swap(data, base + parent * width, base + child * width, width);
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
