// What writing and restoring a snapshot share. docs/format.md describes the format.
import { fail } from "../../common/errors";
import type { Core } from "../core/core";
import type { Schema } from "../core/schema";
import type { ListState } from "../lists/table";

/** "WBPS" */
export const MAGIC = 0x53504257;
/** "WBPW" */
export const WORLD_MAGIC = 0x57504257;
/** The one that is written. Every earlier one is read. */
export const VERSION = 4;
export const DIGEST_AT = 8;
/** The integrity check covers everything from here. */
export const BODY_AT = 16;
/** The words from there to the description of the columns. */
export const HEADER = [
  "length",
  "capacity",
  "salt",
  "nextListId",
  "touched",
  "extent",
  "size",
  "retained",
  "listCount",
  "descriptionLength",
] as const;
export type Header = Record<(typeof HEADER)[number], number>;
export const FIXED_WORDS = 14;
export const LIST_WORDS = 3;
/** The words of a slot's record, the slot included, in each version. */
export const RECORD_WORDS: readonly number[] = [0, 0, 8, 10, 10];

/** The lists that were saved in each snapshot that is still held. */
export const savedLists = /* @__PURE__ */ new WeakMap<Uint8Array, readonly ListState[]>();

export function damaged(reason: string): never {
  fail("SNAPSHOT_DAMAGED", `The snapshot ${reason}. Pass what snapshot() returned.`);
}

export function columnBytes(extent: number, shift: number): number {
  return ((extent << shift) + 3) & ~3;
}

/** The whole length, given how many words come before the columns. */
export function snapshotBytes(schema: Schema, words: number, extent: number): number {
  let bytes = words * 4;
  for (const { shift } of schema.columns) bytes += columnBytes(extent, shift);
  return BODY_AT + Math.ceil((bytes - BODY_AT) / 32) * 32;
}

export function checkRewindable(core: Core): void {
  if (core.loops || core.events.running) fail("BUSY", "A callback can't be rewound. Call this outside it.");
  // A call that overflowed the stack may have left hooks to run.
  core.runHooks();
  if (core.refs) fail("BUSY", `A Ref can't be rewound. Dispose of all ${core.refs} first.`);
}

export function finishRewind(core: Core, salt: number, seed: number, luck: number): void {
  core.luck = luck;
  core.seed = seed;
  core.rewinds++;
  core.setSalt(salt);
  core.leakLog?.sites.clear();
}

/** JSON has no NaN, -0 or Infinity. `Number` reads this back. */
export const textOf = (value: number): string => (Object.is(value, -0) ? "-0" : `${value}`);
