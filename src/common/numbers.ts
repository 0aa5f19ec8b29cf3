// Reading a user's array can run a getter, and a getter can do anything. So a call copies what it was given before it
// changes the pool, into an array that is its own until it gives it back.
import { allocate } from "./errors";

const MOST_KEPT = 1 << 18;
const spares: Float64Array[] = [];

export function takeNumbers(length: number): Float64Array {
  const spare = spares.pop();
  return spare && spare.length >= length ? spare : allocate(Float64Array, Math.max(64, Math.ceil(length * 1.5)));
}

export function giveBackNumbers(numbers: Float64Array): void {
  if (numbers.length <= MOST_KEPT) spares.push(numbers);
}
