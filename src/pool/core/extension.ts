import type { Place } from "./place";
import type { Schema } from "./schema";

/** What a snapshot holds beyond the pool itself. */
export interface Extras {
  /** Written as JSON. */
  readonly notes: Record<string, unknown>;
  /** For some slots: the slot, and a record of words. */
  readonly records: ArrayLike<number>[];
}

/** A snapshot that has been checked, and is about to be restored. */
export interface Opened extends Extras {
  readonly version: number;
  readonly adapt: boolean;
  readonly schema: Schema;
  /** The slots that are not free. */
  readonly living: Uint32Array;
  /** Changing it changes what is restored. */
  u16Column(name: string): Uint16Array;
  /** A column of 32 bits, as it lies in the snapshot until `read` returns. */
  bitsOf(name: string): Int32Array;
}

/** How whatever builds on a pool, and has state of its own, takes part in its growing and saving. */
export interface Extension<Saved = unknown> {
  /** The bytes to leave free beside a new place. */
  roomBeside?(capacity: number): number;
  /** Fills in a new place. It may fail. */
  beforeMove?(to: Place): void;
  afterMove?(): void;
  /** `into` is what it returned for the same checkpoint before. */
  checkpoint?(into: Saved | undefined): Saved;
  /** The pool has gone back already. `saved` is missing if the extension is newer than the checkpoint. */
  rewind?(saved: Saved | undefined): void;
  write?(extras: Extras): void;
  /** It may refuse, and must change nothing. What it returns is called once the pool has gone back. */
  read?(snapshot: Opened): (() => void) | undefined;
  hash?(hash: number): number;
  /** The pool is about to be in a `World`. It may refuse. */
  joinWorld?(): void;
  /** Whether a column, ours or the snapshot's, may be missing from the other, since this moves its values itself. */
  movesColumn?(name: string, notes: Extras["notes"]): boolean;
}

/** For a pool of objects, which may keep a number to themselves that has the name of a column. */
export interface ColumnGuard {
  /** Throws if the column would be used in place of such a number. It runs getters, and so comes first in a call. */
  check(name: string | undefined): void;
  /** The columns as users get them, each checked when it is asked for. */
  wrap(views: object): object;
}
