// Spawning a batch of bullets that each have their own position and velocity.
// The inbox holds a boxful: a run of LAUNCHES for each of x, y, vx and vy, then one of u16 kinds.
import { add, bitsOf, equal, read, sub } from "lanes";
import { bulletsOf, get } from "../abi/bullets";
import { INBOX, LAUNCHES } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { Pool } from "../pool/layout";
import { ALL_LANES, GROUP } from "../simd/sweep";
import { launch } from "./spawn";
import { kindOf } from "./table";

const RUN: usize = LAUNCHES * 4;
const KINDS: usize = INBOX + 4 * RUN;

/** Whether the first `count` are finite, and of known kinds. What follows them, up to a whole group, must be. */
export function areLaunchesSound(pool: Pool, count: i32): bool {
  let finite = ALL_LANES;
  for (let at: usize = INBOX; at < usize(INBOX + (count << 2)); at += GROUP) {
    const positions = add(sub(read(at), read(at)), sub(read(at + RUN), read(at + RUN)));
    const velocities = add(sub(read(at + 2 * RUN), read(at + 2 * RUN)), sub(read(at + 3 * RUN), read(at + 3 * RUN)));
    finite &= bitsOf(equal(positions, velocities));
  }
  let greatest = 0;
  for (let i = 0; i < count; i++) greatest = max(greatest, i32(load<u16>(KINDS + (i << 1))));
  return finite === ALL_LANES && greatest < bulletsOf(pool).kinds;
}

/** Spawns `count` of them from `first`, for which the pool must have room. Emits each slot. */
export function spawnMany(pool: Pool, first: i32, count: i32): void {
  let slots = reserve(count);
  for (let i = first; i < first + count; i++, slots += 4) {
    const row = kindOf(pool, load<u16>(KINDS + (i << 1))).row;
    store<i32>(
      slots,
      launch(pool, row, get(INBOX, i), get(INBOX + RUN, i), get(INBOX + 2 * RUN, i), get(INBOX + 3 * RUN, i)),
    );
  }
}
