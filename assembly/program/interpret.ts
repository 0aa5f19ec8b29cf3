// Runs a routine's instructions where it can't be compiled. Each takes a block of groups, so dispatch costs little.
import { copyQuad, LANES, splatAt, write } from "lanes";
import { TYPE_F64, TYPE_I16, TYPE_U8, TYPE_U16, TYPE_U32 } from "../abi/constants";
import {
  BLOCK_GROUPS,
  FIRST_OPERATION,
  INSTRUCTION_WORDS,
  OP_ENTRY,
  OP_GATHER,
  OP_INPUT,
  OP_LANE_BITS,
  OP_LOAD,
  OP_PAYLOAD,
  OP_SIGNAL,
  OP_SKIP,
  OP_STORE,
  OPERAND_BYTES,
} from "../abi/instructions";
import { shiftOf } from "../simd/convert";
import { operate } from "./operations.generated";

@unmanaged
class Instruction {
  op: i32;
  n: i32;
  type: i32;
  /** Operands, in bytes from the first. */
  to: usize;
  a: usize;
  b: usize;
  c: usize;
}

/** @inline */
function slotOf(list: usize, group: i32): usize {
  return usize(load<i32>(list + (group << 2)) >> 4) << 2;
}

function storeGroups<Lane>(column: usize, list: usize, count: i32, from: usize): void {
  for (let group = 0; group < count; group++, from += 16) {
    const to = column + slotOf(list, group) * sizeof<Lane>();
    if (sizeof<Lane>() === 4) copyQuad(from, to);
    else
      for (let lane: usize = 0; lane < 4; lane++)
        store<Lane>(to + lane * sizeof<Lane>(), load<Lane>(from + (lane << 2)));
  }
}

function loadColumn(type: i32, column: usize, list: usize, count: i32, to: usize): void {
  if (type === TYPE_F64) {
    for (let group = 0; group < count; group++) memory.copy(to + (group << 5), column + (slotOf(list, group) << 3), 32);
  } else if (type <= TYPE_U32) {
    for (let group = 0; group < count; group++) copyQuad(column + (slotOf(list, group) << 2), to + (group << 4));
  } else {
    if (type === TYPE_U16) loadNarrow<u16>(column, list, count, to);
    else if (type === TYPE_I16) loadNarrow<i16>(column, list, count, to);
    else if (type === TYPE_U8) loadNarrow<u8>(column, list, count, to);
    else loadNarrow<i8>(column, list, count, to);
  }
}

function loadNarrow<Lane extends number>(column: usize, list: usize, count: i32, to: usize): void {
  for (let group = 0; group < count; group++, to += 16) {
    const from = column + slotOf(list, group) * sizeof<Lane>();
    store<i32>(to, load<Lane>(from));
    store<i32>(to, load<Lane>(from, sizeof<Lane>()), 4);
    store<i32>(to, load<Lane>(from, 2 * sizeof<Lane>()), 8);
    store<i32>(to, load<Lane>(from, 3 * sizeof<Lane>()), 12);
  }
}

function bitsAt(mask: usize): i32 {
  if (ASC_FEATURE_SIMD) return i32x4.bitmask(v128.load(mask));
  return (load<i32>(mask) & 1) | (load<i32>(mask, 4) & 2) | (load<i32>(mask, 8) & 4) | (load<i32>(mask, 12) & 8);
}

function isEmpty(mask: usize, count: i32): bool {
  for (const end = mask + (count << 4); mask < end; mask += 8) if (load<u64>(mask)) return false;
  return true;
}

/** `first` is the block's place in the whole list. */
function runBlock(
  code: usize,
  end: usize,
  operands: usize,
  frame: usize,
  list: usize,
  first: i32,
  count: i32,
  output: usize,
): void {
  const lanes = count << 2;
  list += first << 2;
  for (; code < end; code += offsetof<Instruction>()) {
    const instruction = changetype<Instruction>(code);
    const op = instruction.op;
    const n = instruction.n;
    const to = operands + instruction.to;
    const a = operands + instruction.a;
    if (op >= FIRST_OPERATION) {
      operate(op - FIRST_OPERATION, n, to, a, operands + instruction.b, operands + instruction.c, lanes);
    } else if (op === OP_INPUT) {
      const word = u64(load<u32>(frame + (n << 2)));
      const isWide = instruction.type === TYPE_F64;
      const pair = isWide ? load<u64>(frame + (n << 2)) : word | (word << 32);
      for (let at = 0; at < lanes << (isWide ? 3 : 2); at += 8) store<u64>(to + at, pair);
    } else if (op === OP_ENTRY) {
      for (let lane = 0; lane < lanes; lane += LANES) write(to + (lane << 2), splatAt(list + (lane & ~3)));
    } else if (op === OP_LANE_BITS) {
      for (let lane = 0; lane < lanes; lane++) store<i32>(to + (lane << 2), 1 << (lane & 3));
    } else if (op === OP_LOAD) {
      loadColumn(instruction.type, load<usize>(frame + (n << 2)), list, count, to);
    } else if (op === OP_STORE) {
      const column = load<usize>(frame + (n << 2));
      const shift = shiftOf(instruction.type);
      if (shift === 2) storeGroups<u32>(column, list, count, a);
      else if (shift === 1) storeGroups<u16>(column, list, count, a);
      else storeGroups<u8>(column, list, count, a);
    } else if (op === OP_GATHER) {
      const array = load<usize>(frame + (n << 2));
      for (let at = 0; at < lanes << 2; at += 4) store<u32>(to + at, load<u32>(array + load<usize>(a + at)));
    } else if (op === OP_SIGNAL) {
      for (let group = 0; group < count; group++) store<u8>(output + n + first + group, bitsAt(a + (group << 4)));
    } else if (op === OP_PAYLOAD) {
      memory.copy(output + n + (first << 5), a, count << 5);
    } else if (isEmpty(a, count)) {
      assert(op === OP_SKIP);
      code += n * offsetof<Instruction>();
    }
  }
}

/** The code is a prelude of `once` instructions, which are the same for every element, and then the rest up to `total`. */
export function interpret(
  frame: usize,
  list: usize,
  count: i32,
  output: usize,
  code: usize,
  once: i32,
  total: i32,
  operands: usize,
): void {
  assert(offsetof<Instruction>() === INSTRUCTION_WORDS * 4 && OPERAND_BYTES >= BLOCK_GROUPS * 32);
  const body = code + once * offsetof<Instruction>();
  const end = code + total * offsetof<Instruction>();
  runBlock(code, body, operands, frame, list, 0, min(count, BLOCK_GROUPS), output);
  for (let first = 0; first < count; first += BLOCK_GROUPS)
    runBlock(body, end, operands, frame, list, first, min(count - first, BLOCK_GROUPS), output);
}

/** Compiled routines use SIMD, so they go only with the SIMD build. */
export function usesSimd(): bool {
  return ASC_FEATURE_SIMD;
}
