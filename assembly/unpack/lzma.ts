// A module of its own, which decodes the LZMA stream (lc 3, lp 0, pb 2) that the two builds are embedded as.
// It is WebAssembly because it runs once, cold, where JavaScript would still be in the interpreter.
import { PACKED_AT, UNPACKED_AT } from "../abi";

// Tables of 16-bit probabilities, by index. Each is stored XOR 1024, so that zeroed memory means even odds.
const IS_MATCH = 512;
const IS_REPEAT = IS_MATCH + 48;
const IS_OLDER = IS_REPEAT + 12;
const IS_LONG = IS_OLDER + 36;
const LENGTHS = IS_LONG + 48;
const REPEAT_LENGTHS = LENGTHS + 384;
const DISTANCE_SLOTS = REPEAT_LENGTHS + 384;
const DISTANCE_BITS = DISTANCE_SLOTS + 256;
const ALIGN_BITS = DISTANCE_BITS + 128;
const LITERALS = ALIGN_BITS + 16;
/** The address of the last four distances, newest first. */
const DISTANCES = PACKED_AT - 16;

let input: usize = PACKED_AT;
let range: u32 = 1;
let code: u32 = 0;

function refill(): void {
  while (range < 1 << 24) {
    range <<= 8;
    code = (code << 8) | load<u8>(input++);
  }
}

function bit(index: i32): i32 {
  const odds = u32(load<u16>(index << 1)) ^ 1024;
  const bound = (range >>> 11) * odds;
  // Selects, because no branch on a well-compressed bit can be predicted.
  const isSet = code >= bound;
  code -= select<u32>(bound, 0, isSet);
  range = select<u32>(range - bound, bound, isSet);
  store<u16>(index << 1, select<u32>(odds - (odds >>> 5), odds + ((2048 - odds) >>> 5), isSet) ^ 1024);
  if (range < 1 << 24) refill();
  return i32(isSet);
}

function tree(table: i32, bits: i32, reversed: bool): i32 {
  let node = 1;
  let mirrored = 0;
  for (let i = 0; i < bits; i++) {
    node = (node << 1) | bit(table + node);
    mirrored |= (node & 1) << i;
  }
  return reversed ? mirrored : node - (1 << bits);
}

function matchLength(table: i32, phase: i32): i32 {
  if (!bit(table)) return 2 + tree(table + 8 + phase * 8, 3, false);
  if (!bit(table + 1)) return 10 + tree(table + 40 + phase * 8, 3, false);
  return 18 + tree(table + 72, 8, false);
}

function newDistance(length: i32): i32 {
  const slot = tree(DISTANCE_SLOTS + min(length - 2, 3) * 64, 6, false);
  if (slot < 4) return slot;
  let bits = (slot >> 1) - 1;
  let distance = (2 | (slot & 1)) << bits;
  if (slot < 14) return distance + tree(DISTANCE_BITS + distance - slot, bits, true);
  while (bits-- > 4) {
    range >>>= 1;
    if (code >= range) {
      code -= range;
      distance += 1 << bits;
    }
    refill();
  }
  return distance + tree(ALIGN_BITS, 4, true);
}

/** While its bits agree with `predicted`, a literal that follows a match uses tables of their own. */
function literal(previous: i32, predicted: i32, followsMatch: bool): i32 {
  let agreeing = followsMatch ? 256 : 0;
  let node = 1;
  while (node < 256) {
    predicted <<= 1;
    const expected = predicted & agreeing;
    const index = LITERALS + 768 * (previous >> 5) + agreeing + expected + node;
    node = (node << 1) | inline.always(bit(index));
    agreeing &= expected ^ ((node & 1) - 1);
  }
  return node;
}

/** Decodes the first `size` bytes. */
export function unpack(size: i32): void {
  input += 2;
  code = load<u8>(PACKED_AT + 1);
  refill();
  range = u32.MAX_VALUE;
  let state = 0;
  for (let out = UNPACKED_AT; out < UNPACKED_AT + size; ) {
    const phase = out & 3;
    let distance = load<i32>(DISTANCES);
    if (!bit(IS_MATCH + state * 4 + phase)) {
      store<u8>(out, literal(load<u8>(out - 1), load<u8>(out - distance - 1), state >= 7));
      out++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }

    let length = 1;
    let age = 0;
    if (bit(IS_REPEAT + state)) {
      while (age < 3 && bit(IS_OLDER + age * 12 + state)) age++;
      distance = load<i32>(DISTANCES + age * 4);
      if (age || bit(IS_LONG + state * 4 + phase)) length = matchLength(REPEAT_LENGTHS, phase);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = matchLength(LENGTHS, phase);
      distance = newDistance(length);
      age = 3;
      state = state >= 7 ? 10 : 7;
    }
    for (; age; age--) store<i32>(DISTANCES + age * 4, load<i32>(DISTANCES + age * 4 - 4));
    store<i32>(DISTANCES, distance);
    for (; length; length--, out++) store<u8>(out, load<u8>(out - distance - 1));
  }
}
