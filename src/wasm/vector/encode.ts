// WebAssembly's binary format, as far as a routine needs it.

// biome-ignore format: a table
export const Opcode = {
  loop: 3, if: 4, else: 5, end: 11, branchIf: 13, get: 32, set: 33, tee: 34,
  load: 40, store8: 58, constant: 65, less: 72, add: 106, subtract: 107, multiply: 108, and: 113, shiftLeft: 116, shiftRight: 118,
} as const;

// biome-ignore format: a table
export const Simd = {
  load: 0, loadI8: 1, loadU8: 2, loadI16: 3, loadU16: 4, splat32: 9, splat64: 10, store: 11, constant: 12, shuffle: 13,
  extractLane: 27, or: 80, loadLane: 86, store32: 90, store64: 91, loadFirstLane: 92, bitmask: 164, extendI16: 167,
} as const;

export const NO_RESULT = 0x40;
const I32 = 0x7f;
const V128 = 0x7b;

export class Code {
  readonly bytes: number[] = [];

  /** An opcode, or anything else below 128, and then numbers. */
  put(opcode: number, ...numbers: number[]): this {
    this.bytes.push(opcode);
    for (const number of numbers) this.number(number);
    return this;
  }

  number(value: number): this {
    for (; value > 127; value >>>= 7) this.bytes.push((value & 127) | 128);
    this.bytes.push(value);
    return this;
  }

  simd(opcode: number, ...numbers: number[]): this {
    return this.put(0xfd, opcode, ...numbers);
  }

  get(local: number): this {
    this.bytes.push(Opcode.get);
    return this.number(local);
  }

  set(local: number): this {
    this.bytes.push(Opcode.set);
    return this.number(local);
  }

  constant(value: number): this {
    this.bytes.push(Opcode.constant);
    for (; value < -64 || value > 63; value >>= 7) this.bytes.push((value & 127) | 128);
    this.bytes.push(value & 127);
    return this;
  }

  /** The operation on the top of the stack and a constant. */
  with(opcode: number, value: number): this {
    return this.constant(value).put(opcode);
  }

  /** Picks 32-bit lanes from the two vectors on the stack, which are numbered from 0 to 7. */
  shuffle(...lanes: number[]): this {
    this.simd(Simd.shuffle);
    for (const lane of lanes) this.bytes.push(4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3);
    return this;
  }
}

const nameOf = (text: string): number[] => [text.length, ...Array.from(text, (letter) => letter.charCodeAt(0))];

/** A module that imports `env.memory`, and exports `run`: a function of four i32, with further locals, that gives an i32. */
export function encodeModule(ints: number, vectors: number, { bytes }: Code): Uint8Array<ArrayBuffer> {
  const locals = new Code().put(2, ints, I32, vectors, V128).bytes;
  const count = new Code().put(1, locals.length + bytes.length).bytes;
  const head = new Code().put(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  const section = (id: number, content: number[]) => head.put(id, content.length, ...content);
  section(1, [1, 0x60, 4, I32, I32, I32, I32, 1, I32]);
  section(2, [1, ...nameOf("env"), ...nameOf("memory"), 2, 0, 1]);
  section(3, [1, 0]);
  section(7, [1, ...nameOf("run"), 0, 0]);
  head.put(10, count.length + locals.length + bytes.length).bytes.push(...count, ...locals);
  const module = new Uint8Array(head.bytes.length + bytes.length);
  module.set(head.bytes);
  module.set(bytes, head.bytes.length);
  return module;
}
