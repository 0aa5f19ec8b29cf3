import { ACTIVE, NIL } from "../assembly/abi";
import { checkFunction, checkOptions } from "./checks";
import type { Core } from "./core/core";
import { visitEmitted } from "./core/visit";
import { fail, reject } from "./errors";
import { type Handle, NONE } from "./handle";

/** How to make a `List`. */
export interface ListOptions {
  /** Whether the list holds a reference to each member, so that a released member stays until it is removed. */
  readonly counted?: boolean;
  /** Runs for each member that leaves, with its columns readable. */
  readonly onRemove?: (index: number) => void;
  /** Runs after the last member has left. */
  readonly onEmpty?: () => void;
}

/** An ordered list of a pool's elements, from `createList`. An element is in at most one. */
export class List {
  /** Whether the list holds a reference to each member. */
  readonly counted: boolean;
  /** @internal */
  readonly onRemove: ListOptions["onRemove"];
  /** @internal */
  readonly onEmpty: ListOptions["onEmpty"];
  /** @internal Its number in the module, or NIL while it is empty. */
  header: number = NIL;
  /** @internal Members that have left, and whose hooks have not finished. */
  departures = 0;
  /** @internal */
  disposed = false;
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly id: number;
  private readonly registry: ListRegistry;

  /** @internal */
  constructor(registry: ListRegistry, id: number, options: ListOptions) {
    this.registry = registry;
    this.core = registry.core;
    this.id = id;
    this.counted = options.counted ?? false;
    this.onRemove = options.onRemove;
    this.onEmpty = options.onEmpty;
  }

  /** How many members it has. */
  get size(): number {
    return this.isEmpty() ? 0 : this.core.wasm.listSize(this.core.address, this.header);
  }

  /** The first member, or `NONE`. */
  get first(): Handle {
    return this.isEmpty() ? NONE : this.neighbour(NIL, 1);
  }

  /** The last member, or `NONE`. */
  get last(): Handle {
    return this.isEmpty() ? NONE : this.neighbour(NIL, 0);
  }

  /** Adds an element at the end, taking it from any list that it is in. */
  push(handle: Handle): void {
    this.insert(this.admit(handle), NIL, this.push);
  }

  /** Adds an element after a member, taking it from any list that it is in. */
  insertAfter(anchor: Handle, handle: Handle): void {
    const slot = this.admit(handle);
    const after = this.find(anchor);
    if (after === NIL) fail("NOT_A_MEMBER", `The anchor ${anchor} is not in this list. Check has(anchor) first.`);
    if (after === slot) reject("anchor", anchor, "another element");
    this.insert(slot, after, this.insertAfter);
  }

  /** Takes a member off the list, without releasing it. Returns false if it was not one. */
  remove(handle: Handle): boolean {
    const slot = this.find(handle);
    if (slot === NIL) return false;
    this.core.wasm.listRemove(this.core.address, slot);
    this.core.settle();
    return true;
  }

  /** Whether the element is a member. */
  has(handle: Handle): boolean {
    return this.find(handle) !== NIL;
  }

  /** The member after this one, or `NONE`. */
  next(handle: Handle): Handle {
    const slot = this.find(handle);
    return slot === NIL ? NONE : this.neighbour(slot, 1);
  }

  /** The member before this one, or `NONE`. */
  prev(handle: Handle): Handle {
    const slot = this.find(handle);
    return slot === NIL ? NONE : this.neighbour(slot, 0);
  }

  /** Visits each member in order. The callback may do anything; what it adds is not visited. */
  forEach(visit: (index: number) => void): void {
    checkFunction("visit", visit);
    if (this.isEmpty()) return;
    this.core.wasm.emitMembers(this.core.address, this.header);
    visitEmitted(this.core, visit, 2, true);
  }

  /** Removes every member, without releasing any. */
  clear(): void {
    if (!this.isEmpty()) this.removeAll();
  }

  /** Removes every member and ends the list. A second call does nothing; any other use throws. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.registry.live.delete(this.id);
    if (this.header !== NIL) this.removeAll();
  }

  /** @internal The hooks that `dispose` runs may still read the list. */
  isEmpty(): boolean {
    if (this.departures === 0) this.checkOpen();
    return this.header === NIL;
  }

  /** @internal */
  checkOpen(): void {
    if (this.disposed) fail("DISPOSED", "This list is disposed. Use createList().");
  }

  /** @internal Its header, for a caller that is about to add a member. */
  open(): number {
    if (this.header === NIL) this.adopt(this.core.wasm.openList(this.core.address));
    return this.header;
  }

  /** @internal */
  adopt(header: number): void {
    this.header = header;
    if (header !== NIL) this.core.events.listsByHeader[header] = this;
  }

  private find(handle: Handle): number {
    const core = this.core;
    const slot = core.find(handle);
    return !this.isEmpty() && slot !== NIL && core.wasm.listOf(core.address, slot) === this.header ? slot : NIL;
  }

  private neighbour(slot: number, forward: 0 | 1): Handle {
    const core = this.core;
    const neighbour = core.wasm.listNeighbour(core.address, this.header, slot, forward);
    return neighbour === NIL ? NONE : core.handleOf(neighbour);
  }

  private admit(handle: Handle): number {
    this.checkOpen();
    const slot = this.core.findOrThrow(handle);
    if (!this.counted && this.core.stateOf(slot) !== ACTIVE) {
      fail("NOT_ACTIVE", `Handle ${handle} is released. Use a list with counted: true.`);
    }
    return slot;
  }

  private insert(slot: number, anchor: number, caller: (...handles: Handle[]) => void): void {
    const core = this.core;
    core.wasm.listInsert(core.address, this.open(), +this.counted, slot, anchor);
    if (this.counted) core.leakLog?.note(slot, caller, this);
    core.settle();
  }

  private removeAll(): void {
    this.core.wasm.listClear(this.core.address, this.header);
    this.core.settle();
  }
}

export function checkList(core: Core, list: List): void {
  if (!(list instanceof List && list.core === core)) reject("list", list, "one of this pool's lists");
  list.checkOpen();
}

/** A pool's lists. Snapshots know each by its id. */
export class ListRegistry {
  readonly live = new Map<number, List>();
  nextId = 0;

  constructor(readonly core: Core) {}

  create(options: ListOptions): List {
    checkOptions(options, { counted: "boolean", onRemove: "function", onEmpty: "function" });
    const list = new List(this, this.nextId++, options);
    this.add(list);
    return list;
  }

  add(list: List): void {
    this.core.observe();
    this.live.set(list.id, list);
  }
}
