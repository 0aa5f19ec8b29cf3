import { allocate } from "../common/errors";

export const NO_WORDS: Int32Array = /* @__PURE__ */ new Int32Array(0);

/** A growing array of 32-bit words, which the module's outbox is emptied into. */
export class Words {
  length = 0;
  /** Whether its words still matter after the call that made them has failed, as events do. */
  losesNothing = false;

  constructor(public data = NO_WORDS) {}

  /** Makes room for `count` more, which may replace `data`. */
  expect(count: number): void {
    if (this.length + count <= this.data.length) return;
    const larger = allocate(Int32Array, Math.ceil(1.5 * (this.length + count)));
    larger.set(this.data);
    this.data = larger;
  }

  append(source: Int32Array, count: number): void {
    this.expect(count);
    const { data, length } = this;
    // Copying the whole source is faster than a loop over much of it, and a subarray would be garbage.
    if (count > 96 && length + source.length <= data.length) data.set(source, length);
    else for (let i = 0; i < count; i++) data[length + i] = source[i];
    this.length = length + count;
  }

  push(...words: number[]): void {
    for (const word of words) this.data[this.length++] = word;
  }
}
