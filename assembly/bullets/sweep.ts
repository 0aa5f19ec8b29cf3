// The loop that every kernel shares. It sweeps the columns under a bitmap:
//
//   bitmap   1111 1111 1111 1111 ...     0000 0110 0000 1000     0000 0000 0000 0000 ...
//            a run of full blocks of     the groups in use,      skipped, 64 slots
//            16: a tight, unmasked loop  each under a mask       at a time
//
// The bullets that a kernel picks out are noted as marks, and handled one by one afterwards.
import { bitsOf, choose, LANES, Lanes, Mask, maskOf, read, write } from "lanes";
import { Pool } from "../pool/layout";
import { Bullets } from "./layout";
import { clearMarks, mark } from "./marks";

/** The bytes of one column that a group of lanes covers. */
export const GROUP: usize = LANES * 4;
export const ALL_LANES: u32 = (1 << LANES) - 1;

export function writeWhere(live: Mask, at: usize, value: Lanes): void {
  write(at, choose(live, value, read(at)));
}

/** In a dense pool, a kernel that writes nothing can `scan` straight over the holes, and mark with `markLive`. */
export function isDense(pool: Pool): bool {
  return pool.size * 8 > pool.extent;
}

/** Forgets the marks, and returns how many slots there are to sweep. */
export function beginSweep(pool: Pool): i32 {
  clearMarks(pool);
  return pool.size + pool.retained ? pool.extent : 0;
}

/** Where the full blocks from `slot` end. */
function endOfRun(bitmap: usize, slot: i32, extent: i32): i32 {
  while (slot + 64 <= extent && load<i64>(bitmap + (slot >> 3)) === -1) slot += 64;
  while (slot < extent && load<u16>(bitmap + (slot >> 3)) === 0xffff) slot += 16;
  return slot;
}

/** Marks the bullets in `bitmap` for which the kernel's result is `wanted`. */
export function sweep<K extends Kernel>(pool: Pool, bitmap: usize, kernel: K, wanted: bool): void {
  const flip = wanted ? 0 : ALL_LANES;
  const extent = beginSweep(pool);
  for (let first = 0; first < extent; first += 64) {
    let word = load<u64>(bitmap + (first >> 3));
    while (word) {
      const lane = i32(ctz(word)) & -LANES;
      if (isDefined(kernel.run)) {
        if (u16(word >>> lane) === 0xffff && !(lane & 15)) {
          const end = endOfRun(bitmap, first + lane, extent);
          kernel.run!((first + lane) << 2, end << 2);
          first = (end - 1) & ~63;
          word = load<u64>(bitmap + (first >> 3)) & (u64(-2) << (end - 1));
          continue;
        }
      }
      const live = u32(word >>> lane) & ALL_LANES;
      word ^= u64(live) << lane;
      const at = usize(first + lane) << 2;
      const picked = (bitsOf(kernel.group(at, maskOf(live))) ^ flip) & live;
      if (picked) mark(changetype<Bullets>(kernel), at, picked);
    }
  }
}
