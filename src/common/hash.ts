// The wrapper's share of a checksum, which is the same on every engine.

export function mixWord(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return (((product << 15) | (product >>> 17)) + 0x7f4a7c15) | 0;
}

const double = /* @__PURE__ */ new Float64Array(1);
const halves = /* @__PURE__ */ new Int32Array(/* @__PURE__ */ (() => double.buffer)());

/** Every NaN counts alike. */
export function mixNumber(hash: number, value: number): number {
  double[0] = value;
  return Number.isNaN(value) ? mixWord(hash, -1) : mixWord(mixWord(hash, halves[0]), halves[1]);
}

export function mixText(hash: number, text: string): number {
  let mixed = mixWord(hash, text.length);
  for (let i = 0; i < text.length; i++) mixed = mixWord(mixed, text.charCodeAt(i));
  return mixed;
}
