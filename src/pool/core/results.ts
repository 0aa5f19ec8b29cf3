// The one reader of what the module emits for loops and queries.
//
// Loops run over a copy of their elements, each with a word that changes when it leaves. Comparing that word at
// its turn is all it takes to let a callback do anything. A read starts from the floor, and ends in a `finally` that
// calls nothing, so no exception can leave one half done.

import copies from "copies:./call-site";
import { RECORD_SHIFT } from "../../../assembly/abi/constants";
import type { Handle } from "../../common/handle";
import type { Arena } from "../../wasm/arena";
import type { Kernels, Wasm } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { NO_WORDS } from "../../wasm/words";
import type visitInOrder from "./call-site";
import type { Core } from "./core";

/** More words than these, and four for each slot, were a peak and are not kept. */
const MOST_KEPT = 1 << 20;

/** The module, for a call whose output one of the functions below then reads. It runs in `arena`. */
export function emitting(core: Core, arena: Arena = core.arena): Wasm {
  arena.open(core.results);
  core.results.length = core.floor;
  return arena.wasm;
}

/** The same, for a call that needs more than the pool's part of the module. */
export function emittingKernels(core: Core, arena: Arena = core.arena): Kernels {
  emitting(core, arena);
  return kernelsOf(arena);
}

/** `withEvents`, for a kernel. */
export function releasingKernels(core: Core): Kernels {
  core.withEvents();
  return kernelsOf(core.arena);
}

/** The output, from `core.floor` to `core.results.length`. It lasts until user code runs. */
export function emitted(core: Core, arena: Arena = core.arena): Int32Array {
  arena.close();
  return core.results.data;
}

/** A copy of the output, for a caller that may hold it for any length of time. */
export function takeEmitted(core: Core): Int32Array {
  return emitted(core).slice(core.floor, core.results.length);
}

/** Has the last say in whether an element is visited, at its turn. */
export interface Gate {
  admits(slot: number): boolean;
}

/** Visits entries of a slot and its word, or its stamp if they are list members. Returns how many were still there. */
export function visitEmitted(core: Core, visit: (index: number) => void, members = false, gate?: Gate): number {
  const data = emitted(core);
  const floor = core.floor;
  const end = core.results.length;
  let visited = 0;
  core.floor = end;
  core.loops++;
  try {
    for (let at = floor; at < end; at += 2) {
      const slot = data[at];
      if ((members ? core.stamps : core.words)[slot << RECORD_SHIFT] !== data[at + 1]) continue;
      if (gate !== undefined && !gate.admits(slot)) continue;
      visited++;
      visit(slot);
    }
  } finally {
    core.loops--;
    core.floor = floor;
  }
  return visited;
}

export function visitorOf<T>(objects: readonly T[], visit: (object: T) => void): (index: number) => void {
  return (slot) => visit(objects[slot]);
}

/** A shorter loop gains too little to take a copy. */
const LEAST_FOR_COPY = 256;
const copyByCallback = /* @__PURE__ */ new WeakMap<object, number>();
const copyByText = /* @__PURE__ */ new Map<string, number>();

/** A game makes its arrow functions anew in each frame, so it is their text that tells them apart. The first copy is shared. */
function loopFor(core: Core, visit: object): typeof visitInOrder {
  const copy = core.size < LEAST_FOR_COPY ? 0 : (copyByCallback.get(visit) ?? chooseCopy(visit));
  return copies[copy] as typeof visitInOrder;
}

function chooseCopy(visit: object): number {
  const text = Function.prototype.toString.call(visit);
  if (!copyByText.has(text) && copyByText.size + 1 < copies.length) copyByText.set(text, copyByText.size + 1);
  const copy = copyByText.get(text) ?? 0;
  copyByCallback.set(visit, copy);
  return copy;
}

/** Visits the active elements, oldest first. The outermost such loop needs no copy: the module keeps its place for it. */
export function visitActive<T = number>(core: Core, visit: (element: T) => void, objects?: readonly T[]): void {
  if (core.isInOrder) {
    emitting(core).emitOrdered(core.address, core.active);
    visitEmitted(core, objects ? visitorOf(objects, visit) : (visit as (index: number) => void));
    return;
  }
  core.wasm.beginLoop(core.address);
  core.isInOrder = true;
  core.loops++;
  try {
    loopFor(core, visit)(core, visit, objects);
  } finally {
    core.loops--;
    core.isInOrder = false;
  }
}

/** Visits the pairs of slots that were emitted in `arena`. Returns how many were still both active. */
export function visitPairs(arena: Arena, a: Core, b: Core, visit: (first: number, second: number) => void): number {
  const { results, floor } = a;
  emitted(a, arena);
  const count = results.length - floor;
  results.expect(count);
  const data = results.data;
  const end = floor + count;
  for (let at = floor; at < end; at += 2) {
    data[at + count] = a.wordOf(data[at]);
    data[at + count + 1] = b.wordOf(data[at + 1]);
  }
  let visited = 0;
  results.length = end + count;
  a.floor = end + count;
  a.loops++;
  b.loops++;
  try {
    for (let at = floor; at < end; at += 2) {
      if (a.wordOf(data[at]) !== data[at + count] || b.wordOf(data[at + 1]) !== data[at + count + 1]) continue;
      visited++;
      visit(data[at], data[at + 1]);
    }
  } finally {
    a.loops--;
    b.loops--;
    a.floor = floor;
    results.length = floor;
    if (floor === 0 && results.data.length > MOST_KEPT + 4 * a.capacity) results.data = NO_WORDS;
  }
  return visited;
}

export function* handlesOf(core: Core, entries: Int32Array): Generator<Handle, void> {
  for (let at = 0; at < entries.length; at += 2) {
    if (core.wordOf(entries[at]) === entries[at + 1]) yield core.handleOf(entries[at]);
  }
}
