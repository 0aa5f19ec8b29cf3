// Loops run over a copy of their elements, each with a word that changes when it leaves. Comparing that word at
// its turn is all it takes to let a callback do anything.
import { RECORD_SHIFT } from "../../assembly/abi";
import type { Handle } from "../handle";
import type { Core } from "./core";

/**
 * Visits what the latest call emitted, and returns how many were still there. Each entry is `width` words and
 * ends with a slot and its word, or its stamp if they are list members.
 */
export function visitEmitted(core: Core, visit: (index: number) => void, width = 2, members = false): number {
  const stack = core.arena.collect();
  const { data, floor, length } = stack;
  let visited = 0;
  stack.floor = length;
  core.loops++;
  try {
    for (let at = floor + width - 2; at < length; at += width) {
      const slot = data[at];
      if ((members ? core.stamps : core.words)[slot << RECORD_SHIFT] !== data[at + 1]) continue;
      visited++;
      visit(slot);
    }
  } finally {
    core.loops--;
    stack.drop(floor);
  }
  return visited;
}

/** Takes the latest call's output away, for a caller that may hold it for any length of time. */
export function takeEmitted(core: Core): Int32Array {
  const stack = core.arena.collect();
  const words = stack.data.slice(stack.floor, stack.length);
  stack.drop(stack.floor);
  return words;
}

export function* handlesOf(core: Core, entries: Int32Array): Generator<Handle, void> {
  for (let at = 0; at < entries.length; at += 2) {
    if (core.wordOf(entries[at]) === entries[at + 1]) yield core.handleOf(entries[at]);
  }
}
