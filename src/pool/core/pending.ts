// What follows a program or a tile map: callbacks for some elements, and then the release of some.
import { MAX_CAPACITY, SIGNAL_RELEASE, SLOT_BITS } from "../../../assembly/abi/constants";
import { BOX_WORDS } from "../../../assembly/abi/memory";
import type { Arena } from "../../wasm/arena";
import type { Core } from "./core";
import { emitted } from "./results";

// An entry is a signal with a slot, room for the slot's word, and then details, `width` words in all.

export const slotOfEntry = (entry: number): number => entry & (MAX_CAPACITY - 1);

/** Gives a user's callback its arguments, from the entry's details at `at`. */
export type Call<Callback> = (callback: Callback, slot: number, entries: Int32Array, at: number) => void;

/** Fills in the word of each entry that has just been emitted. */
export function noteWords(core: Core, entries: Int32Array, width: number): void {
  for (let at = core.floor, end = core.results.length; at < end; at += width)
    entries[at + 1] = core.wordOf(slotOfEntry(entries[at]));
}

function releaseSignalled(core: Core, entries: Int32Array, start: number, end: number, width: number): number {
  const inbox = core.arena.inboxHandles(BOX_WORDS / 2);
  let released = 0;
  for (let at = start; at < end; ) {
    let count = 0;
    for (; at < end && count < inbox.length; at += width) {
      const slot = slotOfEntry(entries[at]);
      if (entries[at] >> SLOT_BITS === SIGNAL_RELEASE && core.wordOf(slot) === entries[at + 1])
        inbox[count++] = core.handleOf(slot);
    }
    released += core.withEvents().releaseMany(core.address, count);
  }
  return released;
}

/**
 * Takes what was emitted in `arena`, calls back, and then releases. Returns how many it released.
 * As with hooks, the rest still happens if a callback throws, and the first error is rethrown.
 */
export function notifyAndRelease<Callback>(
  core: Core,
  arena: Arena,
  width: number,
  callback: Callback | undefined,
  call: Call<Callback>,
): number {
  const entries = emitted(core, arena);
  const { floor } = core;
  const end = core.results.length;
  if (end === floor) return 0;
  noteWords(core, entries, width);
  let errors: unknown[] | undefined;
  core.floor = end;
  core.loops++;
  for (let at = floor; callback && at < end; at += width) {
    const signal = entries[at] >> SLOT_BITS;
    try {
      const slot = slotOfEntry(entries[at]);
      if (signal !== SIGNAL_RELEASE && core.wordOf(slot) === entries[at + 1]) call(callback, slot, entries, at + 2);
    } catch (error) {
      errors ??= [error];
    }
  }
  core.loops--;
  core.floor = floor;

  const released = releaseSignalled(core, entries, floor, end, width);
  try {
    core.runHooks();
  } catch (error) {
    errors ??= [error];
  }
  if (errors) throw errors[0];
  return released;
}
