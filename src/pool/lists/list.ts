import { NIL } from "../../../assembly/abi/constants";
import { checkFunction, checkName, OPTION, readOptions, refuseArgument } from "../../common/checks";
import { fail, reject, show } from "../../common/errors";
import { type Handle, NONE } from "../../common/handle";
import { attachState, hide, Opaque } from "../../common/opaque";
import { CORE, type Core } from "../core/core";
import { emitting, visitEmitted } from "../core/results";
import { admit, checkOpen, findMember, headerOf, insert, neighbour, removeAll, sizeOf } from "./members";
import { ListState } from "./table";

const STATE = /* @__PURE__ */ Symbol("list");

/** How to make a `List`. */
export interface ListOptions {
  /** What `restore` finds it by, whatever the order in which lists are made. */
  readonly name?: string;
  /** Whether the list holds a reference to each member, so that a released member stays until it is removed. */
  readonly counted?: boolean;
  /** Runs for each member that leaves, with its columns readable. */
  readonly onRemove?: (index: number) => void;
  /** Runs after the last member has left. */
  readonly onEmpty?: () => void;
}

/** An ordered list of a pool's elements, from `createList`. An element is in at most one. */
export class List extends Opaque {
  /** Whether the list holds a reference to each member. */
  readonly counted: boolean;
  /** The name that it was made with, if any. */
  declare readonly name?: string;
  /** @internal */
  declare readonly [CORE]: () => Core;
  /** @internal */
  declare readonly [STATE]: () => ListState;

  /** @internal */
  constructor(core: Core, state: ListState) {
    super();
    this.counted = state.counted;
    if (state.name !== undefined) this.name = state.name;
    attachState(this, CORE, core.hidden);
    attachState(this, STATE, hide(state));
  }

  /** How many members it has. */
  get size(): number {
    return sizeOf(this[CORE](), this[STATE]());
  }

  /** The first member, or `NONE`. */
  get first(): Handle {
    return neighbour(this[CORE](), this[STATE](), NIL, true);
  }

  /** The last member, or `NONE`. */
  get last(): Handle {
    return neighbour(this[CORE](), this[STATE](), NIL, false);
  }

  /** Adds an element at the end, taking it from any list that it is in. */
  push(handle: Handle): void {
    const core = this[CORE]();
    const list = this[STATE]();
    insert(core, list, admit(core, list, handle), NIL, List.prototype.push);
    core.runHooks();
  }

  /** Adds an element after a member, taking it from any list that it is in. */
  insertAfter(anchor: Handle, handle: Handle): void {
    const core = this[CORE]();
    const list = this[STATE]();
    const slot = admit(core, list, handle);
    const after = findMember(core, list, anchor);
    if (after === NIL) fail("NOT_A_MEMBER", `The anchor ${anchor} is not in this list. Check has(anchor) first.`);
    if (after === slot) reject("anchor", anchor, "another element");
    insert(core, list, slot, after, List.prototype.insertAfter);
    core.runHooks();
  }

  /** Takes a member off the list, without releasing it. Returns false if it was not one. */
  remove(handle: Handle): boolean {
    const core = this[CORE]();
    const slot = findMember(core, this[STATE](), handle);
    if (slot === NIL) return false;
    core.withEvents().listRemove(core.address, slot);
    core.runHooks();
    return true;
  }

  /** Whether the element is a member. */
  has(handle: Handle): boolean {
    return findMember(this[CORE](), this[STATE](), handle) !== NIL;
  }

  /** The member after this one, or `NONE`. */
  next(handle: Handle): Handle {
    return beside(this[CORE](), this[STATE](), handle, true);
  }

  /** The member before this one, or `NONE`. */
  prev(handle: Handle): Handle {
    return beside(this[CORE](), this[STATE](), handle, false);
  }

  /** Visits each member in order. The callback may do anything; what it adds is not visited. */
  forEach(visit: (index: number) => void): void;
  forEach(visit: (index: number) => void, filter?: unknown): void {
    if (filter !== undefined) refuseArgument("A list's forEach", "Test each member in the callback.");
    checkFunction("visit", visit);
    const core = this[CORE]();
    const header = headerOf(core, this[STATE]());
    if (header === NIL) return;
    emitting(core).emitMembers(core.address, header);
    visitEmitted(core, visit, true);
  }

  /** Removes every member, without releasing any. */
  clear(): void;
  clear(filter?: unknown): void {
    if (filter !== undefined) refuseArgument("A list's clear", "Call remove for the members that must go.");
    const core = this[CORE]();
    if (headerOf(core, this[STATE]()) === NIL) return;
    removeAll(core, this[STATE]());
    core.runHooks();
  }

  /** Removes every member and ends the list. A second call does nothing; any other use throws. */
  dispose(): void {
    const core = this[CORE]();
    const list = this[STATE]();
    if (list.disposed) return;
    removeAll(core, list);
    core.lists.delete(list);
    core.runHooks();
  }
}

function beside(core: Core, list: ListState, handle: Handle, forward: boolean): Handle {
  const slot = findMember(core, list, handle);
  return slot === NIL ? NONE : neighbour(core, list, slot, forward);
}

/** The state of a list that a user gave, which must be this pool's and open. */
export function readList(core: Core, list: unknown): ListState {
  const state = list instanceof List ? list[STATE]() : undefined;
  if (state?.table !== core.lists) reject("list", list, "one of this pool's lists");
  checkOpen(state);
  return state;
}

export function publicListOf(core: Core, list: ListState): List {
  list.publicList ??= new List(core, list);
  return list.publicList as List;
}

export function createList(core: Core, options: ListOptions): List {
  const {
    name,
    counted = false,
    onRemove,
    onEmpty,
  } = readOptions(options, { counted: "boolean", onRemove: "function", onEmpty: "function", name: "" });
  const { lists } = core;
  checkName(name, (name) => !!lists.byName.get(name)?.isClaimed, OPTION);
  let list = name === undefined ? undefined : lists.byName.get(name);
  if (list && list.counted !== counted) {
    if (list.id !== NIL)
      fail(OPTION, `The restored list ${show(name)} has counted: ${list.counted}. Ask for the same.`);
    lists.delete(list);
    list = undefined;
  }
  list ??= new ListState(lists, NIL, counted, name);
  Object.assign(list, { isClaimed: true, onRemove, onEmpty });
  core.observe();
  if (list.id === NIL) lists.add(list);
  return publicListOf(core, list);
}
