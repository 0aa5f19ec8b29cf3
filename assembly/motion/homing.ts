// Steering each bullet toward a target of its own. It runs in a workspace, with a `Bullets` in the inbox.
import { gather, groupsIn, maskOfBits } from "lanes";
import { Bullets } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openScratch, push, pushBytes } from "../memory/scratch";
import { activeSlotOf } from "../pool/handles";
import { Steering } from "./steer";

/** The pool that a handle column points into. It follows the `Bullets` in the inbox. */
@unmanaged
export class TargetColumns {
  records: usize;
  slots: i32;
  salt: u32;
  x: usize;
  y: usize;
}

export function steerTowardTargets(bitmap: usize, slots: i32, handles: usize, angle: f64): void {
  openScratch();
  const bullets = changetype<Bullets>(INBOX);
  const pool = changetype<TargetColumns>(INBOX + offsetof<Bullets>());
  const steering = push<Steering>();
  steering.setRate(angle);
  const targets = pushBytes(64 << 2);
  memory.fill(targets, 0, 64 << 2);
  for (let first = 0; first < slots; first += 64) {
    const word = load<u64>(bitmap + (first >> 3));
    // In a loop of their own, the targets' records are fetched side by side.
    let live: u64 = 0;
    for (let left = word; left; left &= left - 1) {
      const lane = i32(ctz(left));
      const target = activeSlotOf(load<u64>(handles + ((first + lane) << 3)), pool.records, pool.slots, pool.salt);
      store<i32>(targets + (lane << 2), max(target, 0));
      live |= u64(target !== NIL) << lane;
    }
    for (let groups = groupsIn(live); groups; groups &= groups - 1) {
      const lane = i32(ctz(groups));
      const x = gather(pool.x, targets + (lane << 2));
      const y = gather(pool.y, targets + (lane << 2));
      steering.steer(bullets, (first + lane) << 2, x, y, maskOfBits(u32(live >>> lane)));
    }
  }
}
