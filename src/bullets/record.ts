import { INBOX } from "../../assembly/abi/memory";
import type { Core } from "../pool/core/core";
import { headerWord } from "../pool/core/place";
import type { Region } from "../wasm/arena";
import { BULLETS, POOL } from "../wasm/exports.generated";
import type { Workspace } from "../wasm/workspace";

/** A word of the module's `Bullets` record, by its offset in `BULLETS`. */
export function bulletsWord(pool: Region, field: number): number {
  return pool.arena.ints[(headerWord(pool, POOL.extension) + field) >> 2];
}

export function setBulletsWord(pool: Region, field: number, value: number): void {
  pool.arena.ints[(headerWord(pool, POOL.extension) + field) >> 2] = value;
}

export function kindAt(pool: Region, slot: number): number {
  return pool.arena.view.getUint16(bulletsWord(pool, BULLETS.kind) + 2 * slot, true);
}

/** Declares some `f32` columns, by their offsets in `BULLETS`, for a kernel that takes a `Bullets` in the inbox. */
export function declareColumns(work: Workspace, core: Core, use: "reads" | "changes", fields: readonly number[]): void {
  for (let i = 0; i < fields.length; i++) work[use](core, bulletsWord(core, fields[i]), 4, INBOX + fields[i]);
}
