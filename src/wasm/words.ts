/** A growing array of 32-bit words, which the module's outbox is emptied into. */
export class Words {
  length = 0;
  /** Words below this belong to loops that are still running. Those above are the latest call's output. */
  floor = 0;

  constructor(public data: Int32Array = new Int32Array(0)) {}

  append(source: Int32Array, count: number): void {
    const at = this.length;
    if (at + count > this.data.length) {
      const larger = new Int32Array(2 * (at + count));
      larger.set(this.data);
      this.data = larger;
    }
    const data = this.data;
    // Copying the whole source is faster than a loop over much of it, and a subarray would be garbage.
    if (count > 96 && at + source.length <= data.length) data.set(source, at);
    else for (let i = 0; i < count; i++) data[at + i] = source[i];
    this.length = at + count;
  }

  push(...words: number[]): void {
    for (const word of words) this.data[this.length++] = word;
  }

  /** Gives up everything from `start`. */
  drop(start: number): void {
    this.length = start;
    this.floor = start;
  }
}
