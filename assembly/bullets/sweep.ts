// The loop that every kernel shares. It sweeps the columns under a bitmap, in blocks of 16 slots:
//
//   bitmap   1111 1111 1111 1111   0000 0110 0000 1000   0000 0000 0000 0000
//            full: unrolled,       partial: the groups   empty: skipped, 64 slots
//            with no masks         in use, masked        at a time
//
// A kernel makes no calls and takes no branch on a result. It returns a mask, and the bullets picked out
// are noted as marks, which the caller then handles one by one.
import { bitsOf, choose, LANES, Lanes, Mask, maskOf, read, write } from "lanes";
import { NIL } from "../abi";
import { Pool } from "../pool/layout";
import { bulletsOf } from "./layout";

/** The bytes of one column that a group of lanes covers. */
export const GROUP: usize = LANES * 4;

export function writeWhere(live: Mask, at: usize, value: Lanes): void {
  write(at, choose(live, value, read(at)));
}

/** Marks the bullets in `bitmap` for which the kernel's result is `wanted`. */
export function sweep<K extends Kernel>(pool: Pool, bitmap: usize, kernel: K, wanted: bool): void {
  const flip: u32 = wanted ? 0 : 0xffff;
  const extent = pool.size + pool.retained ? pool.extent : 0;
  let mark = bulletsOf(pool).marks;
  for (let first = 0; first < extent; first += 64) {
    let word = load<u64>(bitmap + (first >> 3));
    while (word) {
      const shift = ctz(word) & 48;
      const live = u32(word >>> shift) & 0xffff;
      word ^= u64(live) << shift;
      const block = first + i32(shift);
      const picked = (inline.always(sweepBlock<K>(kernel, block << 2, live)) ^ flip) & live;
      store<i32>(mark, block);
      store<u32>(mark, picked, 4);
      mark += usize(picked !== 0) << 3;
    }
  }
  bulletsOf(pool).marksEnd = mark;
  nextMarkAt = bulletsOf(pool).marks;
}

function sweepBlock<K extends Kernel>(kernel: K, at: usize, live: u32): u32 {
  let result: u32 = 0;
  if (isDefined(kernel.fourGroups)) {
    if (live === 0xffff) {
      if (LANES === 4) return kernel.fourGroups!(at);
      for (let lane = 0; lane < 16; lane += 4) result |= kernel.fourGroups!(at + (lane << 2)) << lane;
      return result;
    }
  }
  do {
    const lane = ctz(live) & -LANES;
    result |= bitsOf(kernel.group(at + (lane << 2), maskOf(live >>> lane))) << lane;
    live &= ~(((1 << LANES) - 1) << lane);
  } while (live);
  return result;
}

let nextMarkAt: usize = 0;

/** Takes the next slot that the last sweep marked, in ascending order. NIL ends them. */
export function nextMark(pool: Pool): i32 {
  const at = nextMarkAt;
  if (at === bulletsOf(pool).marksEnd) return NIL;
  const picked = load<u32>(at, 4);
  const rest = picked & (picked - 1);
  store<u32>(at, rest, 4);
  nextMarkAt = at + (usize(rest === 0) << 3);
  return load<i32>(at) + ctz(picked);
}
