// The loop that every kernel shares. It sweeps the columns under a bitmap, a word of 64 slots at a time:
//
//   bitmap   1111 1111 1111 ...     1101 1111 0111 ...       0000 0110 0000 ...     0000 0000 0000 ...
//            full words: one        well filled: straight    the groups in use,     skipped
//            unmasked loop          through, under masks     one by one
//
// The bullets that a kernel picks out are noted as marks, and handled one by one afterwards.
import { bitsOf, groupsIn, LANES, maskOf } from "lanes";
import { bulletsOf } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { minorAt, sortKeys } from "../memory/sort";
import { bitmapBytes, Pool, sweptSlots } from "../pool/layout";
import { addMark, endMarks, markGroup } from "../pool/marks";
import { refreshOrder } from "../pool/order";

/** The bytes of one column that a group of lanes covers. */
export const GROUP: usize = LANES * 4;
/** The same for a word of the bitmap. */
export const WORD: usize = 64 * 4;
export const ALL_LANES: u32 = (1 << LANES) - 1;
const FULL = u64(-1);
/** Without SIMD a hole costs as much as a bullet. */
const WELL_FILLED: u64 = LANES > 1 ? 12 : 40;

/** The sort of what a walk picks out must fit in the scratch. */
const MOST_WALKED: i32 = 4096;

/** With less than a bullet a word, following `order` is faster than searching the bitmap. */
function walk<K extends Kernel>(pool: Pool, kernel: K): void {
  const bullets = bulletsOf(pool);
  // No filter is in use, so its bitmap is free, and it has eight bytes for each of so few.
  const picks = pool.selection;
  let count = 0;
  refreshOrder(pool);
  for (let entry = pool.order, end = entry + (pool.orderLength << 2); entry < end; entry += 4) {
    const slot = load<i32>(entry);
    if (slot === NIL) continue;
    const lane = u32(1) << (slot & (LANES - 1));
    if (bitsOf(kernel.group(bullets, (slot & -LANES) << 2, maskOf(lane))) & lane)
      store<u64>(picks + (count++ << 3), slot);
  }
  if (count > 1) sortKeys(picks, count);
  pool.nextMark = pool.marks;
  pool.marksEnd = pool.marks;
  for (let i = 0; i < count; i++) markGroup(pool, minorAt(picks, i) << 2, 1);
}

export function sweep<K extends Kernel>(pool: Pool, bitmap: usize, kernel: K): void {
  if (isDefined(kernel.dense) && bitmap === pool.active && pool.size <= min(pool.extent >> 6, MOST_WALKED)) {
    walk<K>(pool, kernel);
    return;
  }
  const bullets = bulletsOf(pool);
  const end = bitmap + bitmapBytes(sweptSlots(pool));
  let mark = pool.marks;
  for (let next = bitmap; next < end; next += 8) {
    const word = load<u64>(next);
    if (!word) continue;
    const first = i32(next - bitmap) << 3;
    if (isDefined(kernel.run)) {
      if (word === FULL && !(LANES > 1 && isDefined(kernel.dense) && bullets.manyDie)) {
        while (next + 8 < end && load<u64>(next + 8) === FULL) next += 8;
        pool.marksEnd = mark;
        kernel.run!(pool, first << 2, ((next - bitmap) << 5) + WORD);
        mark = pool.marksEnd;
        continue;
      }
    }
    // The scalar build has no masks, so there only a kernel that writes nothing can go straight over holes.
    if (isDefined(kernel.dense) && (LANES > 1 || !isDefined(kernel.run))) {
      if (popcnt(word) >= WELL_FILLED) {
        mark = addMark(mark, first, kernel.dense!(pool, first << 2, word) & word);
        continue;
      }
    }
    let picked: u64 = 0;
    for (let groups = groupsIn(word); groups; groups &= groups - 1) {
      const lane = ctz(groups);
      picked |= u64(bitsOf(kernel.group(bullets, (first + i32(lane)) << 2, maskOf(u32(word >>> lane))))) << lane;
    }
    mark = addMark(mark, first, picked & word);
  }
  endMarks(pool, mark);
}
