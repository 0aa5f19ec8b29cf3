// Steering each bullet toward a target of its own. It runs on columns that the wrapper has lent: see `Bullets`.
import { gather, groupsIn, LANES, maskOfBits } from "lanes";
import { Bullets } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openScratch, push, pushBytes } from "../memory/scratch";
import { activeSlotOf } from "../pool/handles";
import { ALL_LANES } from "../simd/sweep";
import { Steering } from "./steer";

/** The pool that a handle column points into. It follows the `Bullets` in the inbox. */
@unmanaged
export class Quarry {
  records: usize;
  slots: i32;
  salt: u32;
  x: usize;
  y: usize;
}

export function steerTowardTargets(bitmap: usize, slots: i32, handles: usize, angle: f64): void {
  openScratch();
  const bullets = changetype<Bullets>(INBOX);
  const quarry = changetype<Quarry>(INBOX + offsetof<Bullets>());
  const steering = push<Steering>();
  steering.setRate(angle);
  const targets = pushBytes(LANES << 2);
  for (let first = 0; first < slots; first += 64) {
    const word = load<u64>(bitmap + (first >> 3));
    for (let groups = groupsIn(word); groups; groups &= groups - 1) {
      const slot = first + i32(ctz(groups));
      let live = u32(word >>> ctz(groups)) & ALL_LANES;
      for (let lane = 0; lane < LANES; lane++) {
        const target = activeSlotOf(
          load<u64>(handles + ((slot + lane) << 3)),
          quarry.records,
          quarry.slots,
          quarry.salt,
        );
        store<i32>(targets + (lane << 2), max(target, 0));
        live &= ~(u32(target === NIL) << lane);
      }
      if (live)
        steering.steer(bullets, slot << 2, gather(quarry.x, targets), gather(quarry.y, targets), maskOfBits(live));
    }
  }
}
