// What `List`, and the calls that take one, do with a list's state.
import { ACTIVE, NIL } from "../../../assembly/abi/constants";
import { fail } from "../../common/errors";
import { type Handle, NONE } from "../../common/handle";
import type { Core } from "../core/core";
import type { ListState } from "./table";

export function checkOpen(list: ListState): void {
  if (list.disposed) fail("DISPOSED", "This list is disposed. Use createList().");
}

/** NIL while it is empty. The hooks that `dispose` runs may still read the list. */
export function headerOf(core: Core, list: ListState): number {
  core.events.catchUp();
  if (list.departures === 0) checkOpen(list);
  return list.header;
}

export function sizeOf(core: Core, list: ListState): number {
  const header = headerOf(core, list);
  return header === NIL ? 0 : core.wasm.listSize(core.address, header);
}

export function findMember(core: Core, list: ListState, handle: Handle): number {
  const slot = core.find(handle);
  const header = headerOf(core, list);
  return header !== NIL && slot !== NIL && core.wasm.listOf(core.address, slot) === header ? slot : NIL;
}

/** NIL stands before the first member and after the last. */
export function neighbour(core: Core, list: ListState, slot: number, forward: boolean): Handle {
  const header = headerOf(core, list);
  const found = header === NIL ? NIL : core.wasm.listNeighbour(core.address, header, slot, forward);
  return found === NIL ? NONE : core.handleOf(found);
}

/** The slot of an element that may join. */
export function admit(core: Core, list: ListState, handle: Handle): number {
  checkOpen(list);
  const slot = core.findOrThrow(handle);
  if (!list.counted && core.stateOf(slot) !== ACTIVE) {
    fail("NOT_ACTIVE", `Handle ${handle} is released. Use a list with counted: true.`);
  }
  return slot;
}

/** `caller` is the public method, for the leak log. The caller runs the hooks. */
export function insert(
  core: Core,
  list: ListState,
  slot: number,
  anchor: number,
  caller: (...values: never[]) => unknown,
): void {
  if (list.id === NIL) core.lists.add(list);
  list.header = core.withEvents().listInsert(core.address, list.header, list.counted, slot, anchor);
  core.lists.byHeader[list.header] = list;
  if (list.counted) core.leakLog?.note(slot, caller, list);
}

export function removeAll(core: Core, list: ListState): void {
  const wasm = core.withEvents();
  if (list.header !== NIL) wasm.listClear(core.address, list.header);
}
