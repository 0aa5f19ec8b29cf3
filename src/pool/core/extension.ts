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
}

/** How whatever builds on a pool, and has state of its own, takes part in its growing and saving. */
export interface Extension<Saved = unknown> {
  /** The bytes to leave free beside a new place. */
  roomBeside?(capacity: number): number;
  /** Fills in a new place. It may fail. */
  beforeMove?(to: Place): void;
  afterMove?(): void;
  /** Precedes a checkpoint, a snapshot or a checksum, and may change the pool. */
  beforeSaving?(): void;
  /** Whether going back runs user code, which may throw. */
  readonly mayFail?: boolean;
  /** `into` is what it returned for the same checkpoint before. */
  checkpoint?(into: Saved | undefined): Saved;
  /** The pool has gone back already. `saved` is missing if the extension is newer than the checkpoint. */
  rewind?(saved: Saved | undefined): void;
  write?(extras: Extras): void;
  /** It may refuse, and must change nothing. What it returns is called once the pool has gone back. */
  read?(snapshot: Opened): (() => void) | undefined;
  /** Makes what `read` found lacking, and returns whether there was any. The snapshot is then read again. */
  provide?(): boolean;
  hash?(hash: number): number;
}

/** The filters that are not lists. */
export interface KindSelector {
  check(kind: unknown): asserts kind is number;
  /** Adds to the pool's selection. */
  select(kind: number): void;
}
