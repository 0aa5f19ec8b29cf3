// Spawning a batch of bullets that each have their own position and velocity.
import { INBOX } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { Pool } from "../pool/layout";
import { Launch, launch } from "./spawn";
import { kindOf } from "./table";

@unmanaged
export class KindLaunch extends Launch {
  /** As a float, so that the wrapper copies a batch as one array. */
  kind: f32;
}

/** The inbox holds `count` of those, for which the pool must have room. Emits each slot. */
export function spawnMany(pool: Pool, count: i32): void {
  const slots = reserve(count);
  for (let i = 0; i < count; i++) {
    const given = changetype<KindLaunch>(INBOX + i * offsetof<KindLaunch>());
    store<i32>(slots + (i << 2), launch(pool, kindOf(pool, i32(given.kind)).row, given.x, given.y, given.vx, given.vy));
  }
}
