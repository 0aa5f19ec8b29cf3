// Which object lived in which slot at one moment, and making that so again.
import type { Member, Store } from "../store";

type AnyMember = Member<object>;

/** The members that a checkpoint can bring back, and whose `destroy` therefore waits. */
export class Hold {
  members: AnyMember[] = [];

  constructor(private readonly store: Store<object>) {
    store.holds.add(this);
  }

  replace(members: readonly (AnyMember | undefined)[]): void {
    for (let i = 0; i < this.members.length; i++) this.members[i].holds--;
    let count = 0;
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot];
      if (!member) continue;
      member.holds++;
      this.members[count++] = member;
    }
    this.members.length = count;
  }

  end(): void {
    this.replace([]);
    this.store.holds.delete(this);
    this.store.destroyUnheld();
  }
}

/** It refers to a hold weakly, since a held object may lead to the checkpoint. */
let registry: FinalizationRegistry<WeakRef<Hold>> | undefined;

export class Roster {
  /** By slot. */
  readonly members: (AnyMember | undefined)[] = [];
  private readonly leaving: boolean[] = [];
  /** With `save`, by slot: a copy of what that returned. */
  readonly saved: unknown[] = [];
  private hold: Hold | undefined = undefined;

  constructor(readonly store: Store<object>) {}

  /** Every living element must have its object. */
  take(): void {
    const { store, members, leaving } = this;
    const { core } = store;
    const { extent } = core;
    for (let slot = 0; slot < extent; slot++) {
      const member = core.exists(slot) ? store.members[slot] : undefined;
      members[slot] = member;
      leaving[slot] = member?.isLeaving === true;
    }
    if (members.length > extent) members.length = extent;
  }

  /** Has `destroy` wait for its members, until this is taken again, dropped or collected. */
  keep(): void {
    if (!this.store.lifecycle.destroy) return;
    if (!this.hold) {
      this.hold = new Hold(this.store);
      registry ??= new FinalizationRegistry((hold) => hold.deref()?.end());
      registry.register(this, new WeakRef(this.hold));
    }
    this.hold.replace(this.members);
  }

  drop(): void {
    this.members.length = 0;
    this.saved.length = 0;
    this.hold?.replace(this.members);
  }

  private isUndone(member: AnyMember | undefined, slot: number): member is AnyMember {
    return member !== undefined && member.life >= 0 && (slot >= this.members.length || this.members[slot] !== member);
  }

  /** Whether going back would run `reset`. */
  get resets(): boolean {
    const { members, lifecycle } = this.store;
    for (let slot = 0; lifecycle.reset && slot < members.length; slot++)
      if (this.isUndone(members[slot], slot)) return true;
    return false;
  }

  /** Ends the lives that are about to be undone, while all that they refer to is still what they knew. */
  resetUndone(): void {
    const { store } = this;
    for (let slot = 0; store.lifecycle.reset && slot < store.members.length; slot++) {
      const member = store.members[slot];
      if (this.isUndone(member, slot) && !member.isLeaving) store.reset(member);
    }
  }

  /** Takes out those that can't stay in their slots, while the columns still have their values. */
  clearOthers(): void {
    const { store, members } = this;
    for (let slot = 0; slot < store.members.length; slot++) {
      const member = store.members[slot];
      const wanted = slot < members.length ? members[slot] : undefined;
      if (member && member !== wanted) store.undoLife(slot, wanted !== undefined);
    }
  }

  revive(): void {
    const { store, members, leaving } = this;
    let count = 0;
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot];
      if (member && ++count) store.revive(slot, member, slot < leaving.length && leaving[slot]);
    }
    store.noteRevived(count);
  }
}
