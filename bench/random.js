/** A repeatable stream of numbers in [0, 1), or in [low, high), from a xorshift generator. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (low = 0, high = 1) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) / 2 ** 32) * (high - low);
  };
}
