// An ObjectPool's objects: which slot has which, and how a life begins and ends.

import { NIL, STATE_BITS } from "../../assembly/abi/constants";
import { checkSameCopy, fail, reject } from "../common/errors";
import type { Core } from "../pool/core/core";
import type { Extension } from "../pool/core/extension";
import { visitActive } from "../pool/core/results";
import { objectSavings } from "../pool/snapshot/timeline";
import { POOL, SLOT } from "../wasm/exports.generated";
import { type Binding, bindingOf, type Layout, type View } from "./binding";
import type { FirstFields } from "./first-fields";
import type { Sort } from "./saving/kinds";
import type { Outline } from "./saving/outline";
import { isInPool, isObject, SPARE, setTag, slotAmong, tagOf } from "./slot-tags";

/** In no life: as `create` or `reset` left it. */
const CLEAN = -1;

/** All that differs between one kind of pool and another. */
export interface Lifecycle<T extends object> {
  readonly create: (store: Store<T>) => T;
  /** Sees each object once, and may refuse it. Returns what each of its lives starts with. */
  readonly inspect?: (object: T, store: Store<T>) => FirstFields | undefined;
  readonly reset?: (object: T) => void;
  readonly destroy?: (object: T) => void;
  /** Whether an object has only one life. */
  readonly isSingleUse?: boolean;
}

/** An object, and what its pool knows of it. */
export class Member<T extends object> {
  /** The generation of its slot in which it was last handed out, or CLEAN. */
  life: number = CLEAN;
  /** Whether it goes when its slot is freed. */
  isLeaving = false;
  /** How many checkpoints can bring it back, if the pool has a `destroy`. */
  holds = 0;
  /** What saving has found it to be. */
  sort: Sort | undefined = undefined;
  outline: Outline | undefined = undefined;
  readonly binding: Binding | undefined;

  constructor(
    readonly object: T,
    readonly firstFields: FirstFields | undefined,
  ) {
    this.binding = bindingOf(object);
  }
}

export class Store<T extends object> implements Extension {
  /** By slot. After `settle`, each active slot's is ready. */
  readonly objects: T[] = [];
  readonly members: (Member<T> | undefined)[] = [];
  isDisposed = false;
  private readonly spares: Member<T>[] = [];
  /** Those that have been let go of, and wait for `destroy`. */
  private readonly waiting = new Set<Member<T>>();
  /** It owns its checkpoints' holds, which outlive those. */
  readonly holds = new Set<object>();
  /** Each stays the same array when the pool moves. */
  private readonly views = new Map<Layout, View[]>();
  private readonly extensions: Extension[] = [];
  /** What the pool's count of acquisitions is if every element has come through here. */
  private acquisitions = NaN;

  constructor(
    readonly core: Core,
    readonly lifecycle: Lifecycle<T>,
  ) {
    if (lifecycle.reset || lifecycle.isSingleUse) core.observe();
    core.events.afterFree = (slot) => this.endLife(slot);
    this.join(this);
  }

  /** Makes an extension the pool's until this is disposed of. */
  join(extension: Extension): void {
    this.extensions.push(extension);
    this.core.extensions.push(extension);
  }

  checkOpen(): void {
    if (this.isDisposed) fail("DISPOSED", "This ObjectPool is disposed. Make another.");
  }

  /** NIL for a stranger. */
  slotOf(value: unknown): number {
    return slotAmong(this.objects, value);
  }

  /** The slot of the latest element that is active, or NIL. */
  get newest(): number {
    const { core } = this;
    return core.arena.ints[(core.records - SLOT.BYTES + SLOT.prev) >> 2];
  }

  private generationOf(slot: number): number {
    return this.core.wordOf(slot) >>> STATE_BITS;
  }

  // Beginning a life.

  /** Takes a slot whose object has its own fields back, and returns it, or NIL. Presets are left to the caller. */
  acquire(isBeforeInit: boolean): number {
    const next = this.core.header[POOL.freeHead >> 2];
    if (!(next !== NIL && this.refresh(this.members[next], isBeforeInit)) && !this.prepareNext(isBeforeInit))
      return NIL;
    const slot = this.takeSlot();
    (this.members[slot] as Member<T>).life = this.generationOf(slot);
    return slot;
  }

  /** Takes a slot for a member that is in none, with the values that it has. Returns false if there is no room. */
  admit(member: Member<T>): boolean {
    const { core } = this;
    if (!(core.wasm.nextFree(core.address) !== NIL || core.makeRoom(1)) || this.isDisposed) return false;
    const slot = this.takeSlot();
    const { views = [], row = 0 } = member.binding ?? {};
    this.put(slot, member);
    member.binding?.copyFrom(views, row);
    member.life = this.generationOf(slot);
    return true;
  }

  private takeSlot(): number {
    const { core } = this;
    this.acquisitions++;
    return core.wasm.acquire(core.address);
  }

  /** Readies a member for a new life, unless that takes user code. Returns whether it did. */
  private refresh(member: Member<T> | undefined, isBeforeInit = false): boolean {
    if (member === undefined) return false;
    const { firstFields, object } = member;
    return firstFields === undefined || (isBeforeInit ? firstFields.beforeInit : firstFields).restore(object);
  }

  /** Makes sure that there is a next slot, with a usable object. No slot is held while user code runs. */
  private prepareNext(isBeforeInit: boolean): boolean {
    const { core } = this;
    for (;;) {
      this.checkOpen();
      const slot = core.wasm.nextFree(core.address);
      if (slot === NIL && !core.makeRoom(1)) return false;
      if (slot === NIL) continue;
      if (this.refresh(this.members[slot], isBeforeInit)) return true;
      this.prepare(slot);
    }
  }

  /** Takes one step toward giving a slot a usable object. */
  private prepare(slot: number): void {
    if (this.members[slot]) {
      this.letGo(slot);
    } else {
      const spare = this.takeSpare();
      if (this.members[slot]) this.keep(spare);
      else this.put(slot, spare);
    }
  }

  /** An element that was spawned straight into the pool gets its object here, and keeps its columns. */
  objectAt(slot: number): T {
    for (;;) {
      const member = this.members[slot];
      // An element that is being freed has had its `reset`, or is about to.
      if (member && (member.life === this.generationOf(slot) || (member.life === CLEAN && this.isResetting(slot))))
        return member.object;
      if (member && this.refresh(member)) member.life = this.generationOf(slot);
      else this.prepare(slot);
    }
  }

  private isResetting(slot: number): boolean {
    return !!this.lifecycle.reset && !this.core.exists(slot);
  }

  /** Gives every active element its object. */
  settle(): void {
    if (this.acquisitions !== this.core.header[POOL.acquisitions >> 2]) this.meetNewcomers();
  }

  private meetNewcomers(): void {
    const { core } = this;
    do {
      const before = core.header[POOL.acquisitions >> 2];
      this.acquisitions = NaN;
      visitActive(core, (slot) => void this.objectAt(slot));
      this.acquisitions = before;
    } while (this.acquisitions !== core.header[POOL.acquisitions >> 2]);
  }

  // Ending a life.

  private endLife(slot: number): void {
    const member = this.members[slot];
    if (!member) return;
    try {
      if (!member.isLeaving) this.reset(member);
    } finally {
      if (member.isLeaving || this.lifecycle.isSingleUse) this.letGo(slot);
    }
  }

  reset(member: Member<T>): void {
    const { reset } = this.lifecycle;
    const { binding } = member;
    member.life = CLEAN;
    if (!reset) return;
    binding?.beginReset();
    this.core.loops++;
    try {
      reset(member.object);
    } finally {
      this.core.loops--;
      if (binding) binding.isRecording = false;
    }
  }

  discard(slot: number): boolean {
    const member = slot !== NIL && this.core.exists(slot) && this.members[slot];
    if (!member || member.isLeaving) return false;
    member.isLeaving = true;
    this.core.observe();
    this.core.release(slot);
    return true;
  }

  private letGo(slot: number): void {
    const member = this.vacate(slot);
    if (member) this.destroy(member);
  }

  destroy(member: Member<T>): void {
    const { destroy } = this.lifecycle;
    if (member.holds > 0 && !this.isDisposed) {
      this.waiting.add(member);
      return;
    }
    this.waiting.delete(member);
    setTag(member.object, NIL);
    if (destroy) this.guard(destroy, member.object);
  }

  destroyUnheld(): void {
    if (this.waiting.size > 0) for (const member of this.waiting) this.destroy(member);
  }

  /** Runs the user's code, inside which the pool can't go back in time. */
  guard<Given, Result>(action: (given: Given) => Result, given?: Given): Result {
    this.core.loops++;
    try {
      return action(given as Given);
    } finally {
      this.core.loops--;
    }
  }

  /** Does it all whatever throws, and then throws the first error. */
  dispose(releaseAll: () => void): void {
    const { core } = this;
    const errors: unknown[] = [];
    const attempt = (action: () => void): void => {
      try {
        action();
      } catch (error) {
        errors.push(error);
      }
    };
    this.isDisposed = true;
    attempt(releaseAll);
    core.events.afterFree = undefined;
    objectSavings.delete(core);
    for (const each of this.extensions) core.extensions.splice(core.extensions.indexOf(each), 1);
    for (let slot = 0; slot < this.members.length; slot++) attempt(() => this.letGo(slot));
    for (const member of [...this.spares.splice(0), ...this.waiting]) attempt(() => this.destroy(member));
    if (errors.length) throw errors[0];
  }

  // Slots and spares.

  checkNew(object: T): void {
    if (!isObject(object)) reject("create()", object, "an object", "INVALID_OBJECT");
    checkSameCopy("What create returned", object, "INVALID_OBJECT");
    if (isInPool(object)) fail("INVALID_OBJECT", "This object is in a pool already. Make a new one each time.");
  }

  /** For an object that has passed `checkNew`. */
  enrol(object: T): Member<T> {
    const { inspect, destroy } = this.lifecycle;
    try {
      this.checkOpen();
      bindingOf(object)?.adopt(object, this.core);
      return new Member(object, inspect?.(object, this));
    } catch (error) {
      destroy?.(object);
      throw error;
    }
  }

  make(): Member<T> {
    const { create } = this.lifecycle;
    this.checkOpen();
    const object = this.guard(create, this);
    this.checkNew(object);
    return this.enrol(object);
  }

  takeSpare(): Member<T> {
    for (;;) {
      const spare = this.spares.pop();
      if (!spare) return this.make();
      if (this.refresh(spare)) return spare;
      this.destroy(spare);
    }
  }

  /** For a spare that has been used after all. */
  giveBack(spare: Member<T>): void {
    if (this.isDisposed) this.destroy(spare);
    else this.keep(spare);
    this.reset(spare);
  }

  keep(spare: Member<T>): void {
    setTag(spare.object, SPARE);
    this.spares.push(spare);
  }

  private put(slot: number, member: Member<T>): void {
    // Filled in order, so that the engine keeps them as plain arrays.
    while (this.members.length <= slot) {
      this.members.push(undefined);
      this.objects.push(undefined as never);
    }
    const former = this.vacate(slot);
    if (former) this.retire(former);
    this.members[slot] = member;
    this.objects[slot] = member.object;
    setTag(member.object, slot);
    this.attach(member, slot);
  }

  /** For a member that has lost its slot. It runs no user code. */
  private retire(member: Member<T>): void {
    const { destroy } = this.lifecycle;
    if (this.isReusable(member)) this.keep(member);
    else if (destroy) this.waiting.add(member);
    else setTag(member.object, NIL);
    member.life = CLEAN;
  }

  private isReusable({ isLeaving, life }: Member<T>): boolean {
    const { isSingleUse, reset } = this.lifecycle;
    return !isLeaving && !isSingleUse && (life === CLEAN || !reset);
  }

  private vacate(slot: number): Member<T> | undefined {
    const member = this.members[slot];
    this.members[slot] = undefined;
    this.objects[slot] = undefined as never;
    member?.binding?.detach();
    return member;
  }

  private attach({ binding }: Member<T>, slot: number): void {
    if (!binding) return;
    const { core, views } = this;
    if (!views.has(binding.layout)) views.set(binding.layout, binding.layout.viewsIn(core));
    binding.attach(core, views.get(binding.layout) as View[], slot);
  }

  afterMove(): void {
    for (const [layout, views] of this.views) Object.assign(views, layout.viewsIn(this.core));
  }

  prewarm(count: number): void {
    const { core } = this;
    this.checkOpen();
    core.growFor(count);
    if (this.lifecycle.isSingleUse) return;
    // The next acquires take the free list, and then the slots from the extent up.
    let missing = 0;
    let listed = core.header[POOL.freeHead >> 2];
    let fresh = core.extent;
    for (let left = Math.min(count, core.wasm.freeSlots(core.address)); left > 0; left--) {
      if (!this.members[listed === NIL ? fresh++ : listed]) missing++;
      if (listed !== NIL) listed = core.arena.ints[(core.records + listed * SLOT.BYTES + SLOT.next) >> 2];
    }
    this.addSpares(missing - this.spares.length);
  }

  addSpares(count: number): void {
    for (let left = count; left > 0; left--) this.keep(this.make());
  }

  // Going back in time.

  /** The same as `settle`, for the elements that are only retained too. */
  settleRetained(): void {
    const { core } = this;
    this.settle();
    for (let slot = 0; core.header[POOL.retained >> 2] > 0 && slot < core.extent; slot++)
      if (core.exists(slot)) this.objectAt(slot);
  }

  /** Any other element is a newcomer. */
  noteRevived(count: number): void {
    const { header, size } = this.core;
    this.acquisitions = count === size + header[POOL.retained >> 2] ? header[POOL.acquisitions >> 2] : NaN;
  }

  /** The members that a snapshot's elements are to have. It makes any that are lacking, and changes no slot. */
  membersFor(slots: readonly number[], generations: readonly number[]): Member<T>[] {
    for (;;) {
      let left = this.spares.length;
      const members = slots.map((slot, i) => {
        const member = this.members[slot];
        return member && (!this.lifecycle.isSingleUse || member.life === generations[i]) ? member : this.spares[--left];
      });
      if (left >= 0) return members;
      this.addSpares(-left);
    }
  }

  /** For a slot whose member is not the one that it had, at the moment to which the pool is going. */
  undoLife(slot: number, isNeeded: boolean): void {
    const member = this.members[slot] as Member<T>;
    if (isNeeded || !this.isReusable(member)) this.retire(this.vacate(slot) as Member<T>);
    else member.life = CLEAN;
  }

  /** Makes a member that of the slot's present life, as it is. */
  revive(slot: number, member: Member<T>, isLeaving: boolean): void {
    if (this.members[slot] !== member) {
      const at = tagOf(member.object) === SPARE ? this.spares.lastIndexOf(member) : -1;
      const elsewhere = this.slotOf(member.object);
      if (at >= 0) this.spares.splice(at, 1);
      if (elsewhere !== NIL) this.vacate(elsewhere);
      this.waiting.delete(member);
      this.put(slot, member);
    }
    member.life = this.generationOf(slot);
    member.isLeaving = isLeaving;
  }
}
