// Every operation on lanes, for both back ends. The compiler reads this table, and the build makes the interpreter's
// loops from it. All that is more than one operation, such as a sine, is built from these: see src/program/lower/maths.ts.
//
// A row is:   name: [shape, WebAssembly's SIMD opcode, one lane in AssemblyScript, four lanes if that is worth having]
//
// A shape gives the inputs and the result: f is f32, i is i32, u is u32, d is f64 and l is u64. A mask is an i of -1 or
// 0, and m is a result that WebAssembly leaves in 64-bit lanes. `n` is a count that is the same in every lane.
// Only operations that IEEE 754 defines exactly may be here, so that every engine gives the same bits.

// biome-ignore format: a table
export const OPERATIONS = {
  add:           ["ff:f", 228, "a + b", "f32x4.add(a, b)"],
  subtract:      ["ff:f", 229, "a - b", "f32x4.sub(a, b)"],
  multiply:      ["ff:f", 230, "a * b", "f32x4.mul(a, b)"],
  divide:        ["ff:f", 231, "a / b", "f32x4.div(a, b)"],
  min:           ["ff:f", 232, "min(a, b)", "f32x4.min(a, b)"],
  max:           ["ff:f", 233, "max(a, b)", "f32x4.max(a, b)"],
  lesser:        ["ff:f", 234, "b < a ? b : a", "f32x4.pmin(a, b)"],
  greater:       ["ff:f", 235, "a < b ? b : a", "f32x4.pmax(a, b)"],
  abs:           ["f:f", 224, "abs(a)", "f32x4.abs(a)"],
  negate:        ["f:f", 225, "-a", "f32x4.neg(a)"],
  sqrt:          ["f:f", 227, "sqrt(a)", "f32x4.sqrt(a)"],
  ceil:          ["f:f", 103, "ceil(a)", "f32x4.ceil(a)"],
  floor:         ["f:f", 104, "floor(a)", "f32x4.floor(a)"],
  trunc:         ["f:f", 105, "trunc(a)", "f32x4.trunc(a)"],
  equal:         ["ff:i", 65, "-i32(a === b)", "f32x4.eq(a, b)"],
  less:          ["ff:i", 67, "-i32(a < b)", "f32x4.lt(a, b)"],
  atMost:        ["ff:i", 69, "-i32(a <= b)", "f32x4.le(a, b)"],

  not:           ["i:i", 77, "~a", "v128.not(a)"],
  and:           ["ii:i", 78, "a & b", "v128.and(a, b)"],
  or:            ["ii:i", 80, "a | b", "v128.or(a, b)"],
  xor:           ["ii:i", 81, "a ^ b", "v128.xor(a, b)"],
  select:        ["iii:i", 82, "(a & c) | (b & ~c)", "v128.bitselect(a, b, c)"],
  shiftLeft:     ["i:i", 171, "a << n", "i32x4.shl(a, n)"],
  shiftRight:    ["i:i", 172, "a >> n", "i32x4.shr_s(a, n)"],
  shiftUnsigned: ["u:u", 173, "a >>> n", "i32x4.shr_u(a, n)"],
  addInts:       ["ii:i", 174, "a + b", "i32x4.add(a, b)"],
  subtractInts:  ["ii:i", 177, "a - b", "i32x4.sub(a, b)"],
  multiplyInts:  ["ii:i", 181, "a * b", "i32x4.mul(a, b)"],
  minInts:       ["ii:i", 182, "min(a, b)"],
  minUnsigned:   ["uu:u", 183, "min(a, b)"],
  maxInts:       ["ii:i", 184, "max(a, b)"],
  equalInts:     ["ii:i", 55, "-i32(a === b)", "i32x4.eq(a, b)"],
  lessInts:      ["ii:i", 57, "-i32(a < b)"],
  lessUnsigned:  ["uu:i", 58, "-i32(a < b)"],

  // A float becomes an integer by truncating and clamping, with NaN as 0.
  floatToInt:    ["f:i", 248, "i32(a)"],
  floatToUint:   ["f:u", 249, "u32(a)"],
  intToFloat:    ["i:f", 250, "f32(a)", "f32x4.convert_i32x4_s(a)"],
  uintToFloat:   ["u:f", 251, "f32(a)"],
  floatToWide:   ["f:d", 95, "f64(a)"],
  intToWide:     ["i:d", 254, "f64(a)"],
  uintToWide:    ["u:d", 255, "f64(a)"],
  maskToWide:    ["i:l", 199, "u64(i64(a))"],
  wideToFloat:   ["d:f", 94, "f32(a)"],
  wideToInt:     ["d:i", 252, "i32(a)"],
  wideToUint:    ["d:u", 253, "u32(a)"],

  addWide:       ["dd:d", 240, "a + b", "f64x2.add(a, b)"],
  subtractWide:  ["dd:d", 241, "a - b", "f64x2.sub(a, b)"],
  multiplyWide:  ["dd:d", 242, "a * b", "f64x2.mul(a, b)"],
  divideWide:    ["dd:d", 243, "a / b", "f64x2.div(a, b)"],
  sqrtWide:      ["d:d", 239, "sqrt(a)", "f64x2.sqrt(a)"],
  truncWide:     ["d:d", 122, "trunc(a)"],
  nearestWide:   ["d:d", 148, "nearest(a)"],
  equalWide:     ["dd:m", 71, "-i32(a === b)"],
  lessWide:      ["dd:m", 73, "-i32(a < b)"],
  atMostWide:    ["dd:m", 75, "-i32(a <= b)"],
  selectWide:    ["lll:l", 82, "(a & c) | (b & ~c)", "v128.bitselect(a, b, c)"],
  /** The low 32 bits of what is left. */
  wordOfWide:    ["l:m", 205, "i32(a >>> n)"],
} as const;
