// findTargets: who seeks, whom it may keep, and what is written. targets.ts finds the nearest, and ranked.ts the best.
import { get } from "../abi/bullets";
import { MAX_CAPACITY, NIL } from "../abi/constants";
import { hasBit } from "../pool/bitmap";
import { handleBits } from "../pool/handles";
import { Slot } from "../pool/layout";
import { exactValueAt } from "../simd/convert";
import { Bodies } from "./bodies";
import { BodyColumns } from "./body-columns";

/** What the wrapper leaves in the inbox after the two `BodyColumns`. */
@unmanaged
export class Seeking {
  handles: usize;
  /** The targets' slot records, how many slots those cover, and their salt. */
  records: usize;
  salt: u32;
  isOnePool: i32;
  keeps: i32;
  /** A column of the seekers and one of the targets, or 0, with their TYPE_ numbers. */
  ranges: usize;
  rangeType: i32;
  ranks: usize;
  rankType: i32;
  /** 1 for the highest, and -1 for the lowest. */
  rankSign: i32;
  found: i32;

  @inline rangeOf(slot: i32, range: f64): f64 {
    return this.ranges ? exactValueAt(this.rangeType, this.ranges, slot) : range;
  }

  /** The higher, the better. */
  @inline rankOf(target: i32): f64 {
    return this.rankSign * exactValueAt(this.rankType, this.ranks, target);
  }

  @inline handleOf(target: i32): u64 {
    const word = changetype<Slot>(this.records + max(target, 0) * offsetof<Slot>()).word;
    return select<u64>(handleBits(target, word + this.salt), 0, target !== NIL);
  }

  @inline write(slot: i32, target: i32): void {
    store<u64>(this.handles + (slot << 3), this.handleOf(target));
    this.found += i32(target !== NIL);
  }

  /** Whether a seeker's handle is that of one of `targets`, and within its range. */
  holds(shots: Bodies, shot: i32, targets: BodyColumns, range: f64): bool {
    const slot = shots.slotAt(shot);
    const handle = load<u64>(this.handles + (slot << 3));
    const target = i32(handle) & (MAX_CAPACITY - 1);
    if (target >= targets.slots || !hasBit(targets.bitmap, target) || handle !== this.handleOf(target)) return false;
    const dx = f64(get(targets.x, target)) - get(shots.x, shot);
    const dy = f64(get(targets.y, target)) - get(shots.y, shot);
    const distance = sqrt(dx * dx + dy * dy);
    return isFinite(distance) && distance <= this.rangeOf(slot, range) && !(this.isOnePool && target === slot);
  }
}
