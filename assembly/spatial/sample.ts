// What is typical of some bodies, from a sample, so that no outlier has a say. A poor guess costs only time.
import { get, put } from "../abi/bullets";
import { pop, pushBytes } from "../memory/scratch";

const FEW: i32 = 7;
const MANY: i32 = 24;

/** Sorts by counting what precedes each value, which has no branch to mispredict. */
function pushSorted(values: usize, count: i32): usize {
  const sorted = pushBytes(count << 2);
  for (let i = 0; i < count; i++) {
    const value = get(values, i);
    let rank = 0;
    for (let j = 0; j < i; j++) rank += i32(get(values, j) <= value);
    for (let j = i + 1; j < count; j++) rank += i32(get(values, j) < value);
    put(sorted, rank, value);
  }
  return sorted;
}

/** Picks by the golden ratio, which falls in step with no lattice. */
function pushSample(values: usize, count: i32, size: i32): usize {
  const sample = pushBytes(size << 2);
  for (let i = 0; i < size; i++) {
    put(sample, i, get(values, size === count ? i : i32((u64(u32(i) * 0x9e3779b9) * u64(count)) >>> 32)));
  }
  return sample;
}

/** There must be at least one value, and no NaN. */
export function typical(values: usize, count: i32): f32 {
  const size = min(count, FEW);
  const sample = pushSample(values, count, size);
  const median = get(pushSorted(sample, size), size >> 1);
  pop(sample);
  return median;
}

/** How much of an axis the values cover, leaving out the wide gaps between clusters. */
export function coveredLength(values: usize, count: i32): f64 {
  const size = min(count, MANY);
  const sample = pushSample(values, count, size);
  const sorted = pushSorted(sample, size);
  let gaps = 0;
  for (let i = 1; i < size; i++) {
    put(sample, gaps, get(sorted, i) - get(sorted, i - 1));
    gaps += i32(get(sample, gaps) > 0);
  }
  const widest = gaps ? min(get(pushSorted(sample, gaps), (gaps - 1) >> 1) * 10, f32.MAX_VALUE) : f32(0);
  let length = 0.0;
  for (let i = 0; i < gaps; i++) length += get(sample, i) <= widest ? get(sample, i) : 0;
  pop(sample);
  return length * (1.0 + 2.0 / f64(size));
}
