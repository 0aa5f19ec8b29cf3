// Runs instructions over one block of elements. Each instruction takes the whole block, so dispatch costs little.
//
// Operands are numbered:   scalars │ registers, the first of which is the mask of live lanes │ columns │ linked arrays
import { bitsOf, LANES, read, readMask } from "lanes";
import { NIL, TYPE_F32 } from "../abi/constants";
import {
  INSTRUCTION_WORDS,
  OP_FLAG,
  OP_FOLLOW,
  OP_INDEX,
  OP_LOAD,
  OP_RESOLVE,
  OP_SKIP,
  OP_STORE,
  OP_SUBTRACT_WHERE,
} from "../abi/instructions";
import { activeSlotOf } from "../pool/handles";
import { narrow, shiftOf, valueAt, widen } from "../simd/convert";
import { GROUP } from "../simd/sweep";
import { calculate, Operand } from "./operations";

/** A column of the pool or of a linked one, or a linked pool's slots. The wrapper fills it in for each run. */
@unmanaged
export class Resource {
  address: usize;
  type: i32;
  isWritten: i32;
  /** For a linked pool. */
  slots: i32;
  salt: u32;
}

@unmanaged
export class Machine {
  code: usize;
  operands: usize;
  /** Indexed by operand, from the first column. */
  resources: usize;
  firstColumn: i32;
  /** The block's slots run from `first`, unless they are gathered, and so listed at `slots`. */
  first: i32;
  slots: usize;
  /** A bitmap of the block for each flag, `flagBytes` apart. */
  flags: usize;
  flagBytes: usize;

  @inline operand(index: i32): Operand {
    return changetype<Operand>(this.operands + index * offsetof<Operand>());
  }

  @inline resource(operand: i32): Resource {
    return changetype<Resource>(this.resources + (operand - this.firstColumn) * offsetof<Resource>());
  }

  @inline slotAt(lane: i32): i32 {
    return this.slots ? load<i32>(this.slots + (lane << 2)) : this.first + lane;
  }
}

function storeWholes(type: i32, to: usize, bytes: usize, mask: usize, value: Operand): void {
  const step = usize(LANES << shiftOf(type));
  const valueStep = value.step >> 2;
  for (let from = value.at, end = mask + bytes; mask < end; mask += GROUP, to += step, from += valueStep) {
    narrow(type, to, read(from), readMask(mask));
  }
}

/** The slots are floats, so that a program can compare them. */
function resolve(to: usize, bytes: usize, handles: usize, pool: Resource): void {
  let lastHandle: u64 = 0;
  let found = f32(NIL);
  for (const end = to + bytes; to < end; to += 4, handles += 8) {
    const handle = load<u64>(handles);
    // Neighbours often have one owner.
    if (handle !== lastHandle) {
      found = f32(activeSlotOf(handle, pool.address, pool.slots, pool.salt));
      lastHandle = handle;
    }
    store<f32>(to, found);
  }
}

function follow(to: usize, bytes: usize, slots: usize, column: Resource): void {
  const type = column.type;
  const shift = shiftOf(type);
  let lastSlot = reinterpret<u32>(f32(NIL));
  let value: f32 = 0;
  for (const end = to + bytes; to < end; to += 4, slots += 4) {
    if (load<u32>(slots) !== lastSlot) {
      lastSlot = load<u32>(slots);
      const slot = i32(load<f32>(slots));
      if (slot === NIL) value = 0;
      else
        value =
          type === TYPE_F32 ? load<f32>(column.address + (slot << 2)) : valueAt(type, shift, column.address, slot);
    }
    store<f32>(to, value);
  }
}

function raise(flags: usize, bytes: usize, mask: usize): void {
  for (let at: usize = 0; at < bytes; at += GROUP) {
    const lanes = bitsOf(readMask(mask + at));
    if (lanes) store<u8>(flags + (at >> 5), load<u8>(flags + (at >> 5)) | u8(lanes << u32((at >> 2) & 7)));
  }
}

function hasAny(bytes: usize, mask: usize): bool {
  for (const end = mask + bytes; mask < end; mask += 16) if (load<u64>(mask) | load<u64>(mask, 8)) return true;
  return false;
}

/** Runs the instructions from `start` up to `end`, over `bytes` of each operand. */
export function execute(machine: Machine, start: i32, end: i32, bytes: usize): void {
  for (let next = start; next < end; ) {
    const instruction = machine.code + next++ * INSTRUCTION_WORDS * 2;
    const op = i32(load<u16>(instruction));
    const target = i32(load<u16>(instruction, 2));
    const first = i32(load<u16>(instruction, 4));
    const second = i32(load<u16>(instruction, 6));
    const a = machine.operand(first);
    if (op === OP_SKIP) {
      if (!hasAny(bytes, a.at)) next = target;
    } else if (op === OP_FLAG) {
      raise(machine.flags + machine.flagBytes * target, bytes, a.at);
    } else {
      const to = machine.operand(target).at;
      const b = machine.operand(second);
      if (op <= OP_SUBTRACT_WHERE) calculate(op, to, bytes, a, b, machine.operand(load<u16>(instruction, 8)));
      else if (op === OP_LOAD) widen(machine.resource(first).type, a.at, 0, i32(bytes >> 2), to);
      else if (op === OP_STORE) storeWholes(machine.resource(target).type, to, bytes, a.at, b);
      else if (op === OP_RESOLVE) resolve(to, bytes, a.at, machine.resource(second));
      else if (op === OP_FOLLOW) follow(to, bytes, a.at, machine.resource(second));
      else if (op === OP_INDEX)
        for (let lane = 0; lane < i32(bytes >> 2); lane++) store<f32>(to + (lane << 2), f32(machine.slotAt(lane)));
      else assert(false);
    }
  }
}
