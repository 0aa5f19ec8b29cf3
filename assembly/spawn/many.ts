// Spawning a batch of bullets that each have their own position and velocity.
// The inbox holds a boxful: a run of LAUNCHES for each of x, y, vx and vy, then one of u16 kinds.
import { add, bitsOf, equal, read, sub } from "lanes";
import { bulletsOf } from "../abi/bullets";
import { INBOX, LAUNCHES } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { openScratch, pushBytes } from "../memory/scratch";
import { takeSlots } from "../pool/batch";
import { Pool } from "../pool/layout";
import { ALL_LANES, GROUP } from "../simd/sweep";
import { kindOf } from "./kinds";
import { straightenOne } from "./spawn";

const RUN = LAUNCHES * 4;
const KINDS = INBOX + 4 * RUN;

/** Whether the first `count` are finite, and of known kinds. What follows them, up to a whole group, must be. */
export function areLaunchesSound(count: i32, kinds: i32): bool {
  let finite = ALL_LANES;
  for (let at: usize = INBOX; at < usize(INBOX + (count << 2)); at += GROUP) {
    const positions = add(sub(read(at), read(at)), sub(read(at + RUN), read(at + RUN)));
    const velocities = add(sub(read(at + 2 * RUN), read(at + 2 * RUN)), sub(read(at + 3 * RUN), read(at + 3 * RUN)));
    finite &= bitsOf(equal(positions, velocities));
  }
  let greatest = 0;
  for (let i = 0; i < count; i++) greatest = max(greatest, i32(load<u16>(KINDS + (i << 1))));
  return finite === ALL_LANES && greatest < kinds;
}

function scatter(column: usize, values: usize, slots: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 4)
    store<u32>(column + (load<i32>(slots + at) << 2), load<u32>(values + at));
}

/** Gives each slot its row's values, a column at a time, but for those that a launch sets. */
function fillColumns<T>(pool: Pool, rows: usize, slots: usize, bytes: usize): void {
  const bullets = bulletsOf(pool);
  const group = pool.group(i32(alignof<T>()));
  for (let ordinal = 0; ordinal < group.count; ordinal++) {
    const column = group.start + group.stride * ordinal;
    if (column === bullets.x || column === bullets.y || column === bullets.vx || column === bullets.vy) continue;
    const offset = group.rowOffset + ordinal * sizeof<T>();
    for (let at: usize = 0; at < bytes; at += 4) {
      store<T>(column + load<usize>(slots + at) * sizeof<T>(), load<T>(load<usize>(rows + at) + offset));
    }
  }
}

/** Spawns `count` of them from `first`, for which the pool must have room. Emits each slot. */
export function spawnMany(pool: Pool, first: i32, count: i32): void {
  const bullets = bulletsOf(pool);
  openScratch();
  const bytes = usize(count << 2);
  const rows = pushBytes(bytes);
  const slots = reserve(count);
  for (let i = 0; i < count; i++)
    store<usize>(rows + (i << 2), kindOf(pool, load<u16>(KINDS + ((first + i) << 1))).row);
  takeSlots(pool, slots, slots + bytes, 4);
  fillColumns<u64>(pool, rows, slots, bytes);
  fillColumns<u32>(pool, rows, slots, bytes);
  fillColumns<u16>(pool, rows, slots, bytes);
  fillColumns<u8>(pool, rows, slots, bytes);
  const xs = INBOX + (first << 2);
  scatter(bullets.x, xs, slots, bytes);
  scatter(bullets.y, xs + RUN, slots, bytes);
  scatter(bullets.vx, xs + 2 * RUN, slots, bytes);
  scatter(bullets.vy, xs + 3 * RUN, slots, bytes);
  if (!bullets.prevX) return;
  scatter(bullets.prevX, xs, slots, bytes);
  scatter(bullets.prevY, xs + RUN, slots, bytes);
  for (let at = slots; bullets.hasBends && at < slots + bytes; at += 4) straightenOne(bullets, load<i32>(at));
}
