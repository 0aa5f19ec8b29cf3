// What follows a program or a tile map: callbacks for some elements, and then the release of some.
import { FLAG_NOTIFY, FLAG_RELEASE, FLAG_SHIFT, MAX_CAPACITY } from "../../../assembly/abi/constants";
import { BOX_WORDS } from "../../../assembly/abi/memory";
import type { Arena } from "../../wasm/arena";
import type { Core } from "./core";
import { emitted } from "./results";

/** Flags and a slot, room for the slot's word, and a detail. */
const WIDTH = 3;

const slotOf = (entry: number): number => entry & (MAX_CAPACITY - 1);

function isDue(core: Core, entries: Int32Array, at: number, flag: number): boolean {
  return (entries[at] & (1 << (FLAG_SHIFT + flag))) !== 0 && core.wordOf(slotOf(entries[at])) === entries[at + 1];
}

function releaseFlagged(core: Core, entries: Int32Array, start: number, end: number): number {
  const inbox = core.arena.inboxHandles(BOX_WORDS / 2);
  let released = 0;
  for (let at = start; at < end; ) {
    let count = 0;
    for (; at < end && count < inbox.length; at += WIDTH) {
      if (isDue(core, entries, at, FLAG_RELEASE)) inbox[count++] = core.handleOf(slotOf(entries[at]));
    }
    released += core.withEvents().releaseMany(core.address, count);
  }
  return released;
}

/**
 * Takes what was emitted in `arena`, and returns how many it released. `call` gives the user's callback its arguments.
 * As with hooks, the rest still happens if a callback throws, and the first error is rethrown.
 */
export function notifyAndRelease<Callback>(
  core: Core,
  arena: Arena,
  callback: Callback | undefined,
  call: (callback: Callback, slot: number, detail: number) => void,
): number {
  const entries = emitted(core, arena);
  const { floor } = core;
  const end = core.results.length;
  if (end === floor) return 0;
  for (let at = floor; at < end; at += WIDTH) entries[at + 1] = core.wordOf(slotOf(entries[at]));
  let errors: unknown[] | undefined;
  core.floor = end;
  core.loops++;
  for (let at = floor; callback && at < end; at += WIDTH) {
    try {
      if (isDue(core, entries, at, FLAG_NOTIFY)) call(callback, slotOf(entries[at]), entries[at + 2]);
    } catch (error) {
      errors ??= [error];
    }
  }
  core.loops--;
  core.floor = floor;

  const released = releaseFlagged(core, entries, floor, end);
  try {
    core.runHooks();
  } catch (error) {
    errors ??= [error];
  }
  if (errors) throw errors[0];
  return released;
}
