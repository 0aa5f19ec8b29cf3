import { headerWord } from "../core/place";
import type { Region } from "../wasm/arena";
import { POOL } from "../wasm/exports.generated";

/** A word of the module's `Bullets` record, by its offset in `BULLETS`. */
export function bulletsWord(pool: Region, field: number): number {
  return pool.arena.ints[(headerWord(pool, POOL.extension) + field) >> 2];
}

export function setBulletsWord(pool: Region, field: number, value: number): void {
  pool.arena.ints[(headerWord(pool, POOL.extension) + field) >> 2] = value;
}
