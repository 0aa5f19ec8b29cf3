// The objects of some pools, and a world's state, at one moment.
import { fail } from "../../common/errors";
import type { ObjectsMoment } from "../../pool/snapshot/timeline";
import type { Store } from "../store";
import { copyData } from "./copy";
import type { Key } from "./outline";
import { Roster } from "./roster";
import type { Rules } from "./rules";
import { Walk } from "./walk";

/** A pool's objects, and how they are saved here. */
export interface SavedPool {
  readonly name: string;
  readonly store: Store<object>;
  readonly rules: Rules;
  readonly references: ReadonlySet<Key>;
}

export interface Scope {
  /** Those that there are now. */
  readonly savedPools: readonly SavedPool[];
  readonly state: object | undefined;
  /** A world's own. */
  readonly rules: Rules;
}

/** While this is above 0, an inner object may be taken from an element that still seems to live. */
export const puttingBack = { depth: 0 };

export class ObjectsCopy implements ObjectsMoment {
  readonly walk = new Walk();
  private readonly rosters = new WeakMap<Store<object>, Roster>();
  /** For a snapshot: what is left to do once the objects are filled. */
  readonly steps: (() => void)[] = [];
  private isCompared = false;

  constructor(private readonly scope: Scope) {}

  /** It is empty for a pool whose objects are newer than this. */
  rosterOf(store: Store<object>): Roster {
    if (!this.rosters.has(store)) this.rosters.set(store, new Roster(store));
    return this.rosters.get(store) as Roster;
  }

  /** Runs all of the user's code that saving takes. */
  private prepare(): void {
    const { savedPools } = this.scope;
    for (let i = 0; i < savedPools.length; i++) savedPools[i].store.settleRetained();
    for (let i = 0; i < savedPools.length; i++) {
      const { store, rules } = savedPools[i];
      const roster = this.rosterOf(store);
      roster.take();
      if (rules.save) this.callSave(roster, rules.save);
    }
  }

  private callSave({ store, members, saved }: Roster, save: (object: object) => unknown): void {
    store.guard(() => {
      saved.length = members.length;
      for (const [slot, member] of members.entries()) saved[slot] = member && { saved: copyData(save(member.object)) };
    });
  }

  /** Walks it all. `rootIds` gets the state's id, and then that of each living object in turn. */
  gather(isLenient: boolean, rootIds?: number[]): void {
    const { walk } = this;
    const { savedPools, state, rules } = this.scope;
    this.prepare();
    walk.begin(isLenient);
    walk.owner = "the world's state";
    walk.references = rules.references;
    if (state) rootIds?.push(walk.length);
    if (state) walk.addRoot(state);
    for (let i = 0; i < savedPools.length; i++) {
      const { store, rules, references } = savedPools[i];
      const { members, saved } = this.rosterOf(store);
      walk.owner = rules.save ? "what save returned" : "a pooled object";
      walk.references = references;
      for (let slot = 0; slot < members.length; slot++) {
        const member = members[slot];
        if (!member) continue;
        rootIds?.push(walk.length);
        if (rules.save) walk.addRoot(saved[slot] as object);
        else walk.addMember(member);
      }
    }
    walk.end();
  }

  save(toUndo?: ObjectsMoment): void {
    const { savedPools } = this.scope;
    this.gather(toUndo !== undefined);
    if (toUndo) this.walk.addTargetsOf((toUndo as ObjectsCopy).walk);
    for (let i = 0; i < savedPools.length; i++) this.rosterOf(savedPools[i].store).keep();
  }

  check(): boolean {
    const { savedPools } = this.scope;
    const { contents, length } = this.walk;
    for (let i = 0; i < length; i++) {
      const problem = contents[i].compare();
      if (problem) refuseChange(contents[i].outline.keys, problem);
    }
    let runsUserCode = this.steps.length > 0;
    for (let i = 0; i < savedPools.length; i++)
      runsUserCode ||= !!savedPools[i].rules.load || this.rosterOf(savedPools[i].store).resets;
    this.isCompared = !runsUserCode;
    return runsUserCode;
  }

  endLives(): void {
    const { savedPools } = this.scope;
    for (let i = 0; i < savedPools.length; i++) this.rosterOf(savedPools[i].store).resetUndone();
  }

  leave(): void {
    const { savedPools } = this.scope;
    for (let i = 0; i < savedPools.length; i++) this.rosterOf(savedPools[i].store).clearOthers();
  }

  arrive(): void {
    const { savedPools } = this.scope;
    const { contents, length } = this.walk;
    const { isCompared } = this;
    this.isCompared = false;
    for (let i = 0; i < savedPools.length; i++) this.rosterOf(savedPools[i].store).revive();
    puttingBack.depth++;
    try {
      // An inner object is filled before its holder, which may check it.
      for (let i = length - 1; i >= 0; i--) if (!isCompared || contents[i].hasChanged) contents[i].putBack();
    } finally {
      puttingBack.depth--;
    }
    for (let i = 0; i < savedPools.length; i++) if (savedPools[i].rules.load) this.callLoad(savedPools[i]);
    for (let i = 0; i < this.steps.length; i++) this.steps[i]();
  }

  private callLoad({ store, rules: { load } }: SavedPool): void {
    const { members, saved } = this.rosterOf(store);
    store.guard(() => {
      for (const [slot, member] of members.entries())
        if (member) load?.(member.object, copyData((saved[slot] as { saved: unknown }).saved));
    });
  }

  drop(): void {
    for (const { store } of this.scope.savedPools) this.rosterOf(store).drop();
  }

  finish(): void {
    const { savedPools } = this.scope;
    for (let i = 0; i < savedPools.length; i++) savedPools[i].store.destroyUnheld();
  }
}

function refuseChange(keys: readonly Key[], problem: string): never {
  const which = keys.length > 0 ? `The object with ${keys.slice(0, 5).map(String).join(", ")}` : "An array";
  fail("INVALID_OBJECT", `${which} can't go back, since it ${problem}. Freeze only what never changes.`);
}
