// How an ObjectPool's living objects go back in time with their pool.
import { fail } from "../../common/errors";
import { mixText, mixWord } from "../../common/hash";
import type { Extension, Extras, Opened } from "../../pool/core/extension";
import { damaged } from "../../pool/snapshot/format";
import type { Member, Store } from "../store";
import { areEntries, EntryReader, EntryWriter } from "./entries";
import { FieldsCopy } from "./fields-copy";
import { hashFields } from "./hash-fields";
import type { Maker } from "./origins";
import { type State, Walk } from "./walk";

/** The options that replace the saving of an object's fields. */
export interface Saving<T> {
  /** Returns an object's state as something that JSON can hold. With `load`, it replaces the saving of its fields. */
  readonly save?: (object: T) => unknown;
  /** Gives an object the state that `save` returned. */
  readonly load?: (object: T, saved: never) => void;
}

/** The fields that a `ClassPool` keeps in columns. */
export interface ColumnFields {
  readonly keys: ReadonlySet<string>;
  /** Returns what gives the object of each of `slots` the fields that have moved into a column, or out of one. */
  plan(snapshot: Opened, slots: readonly number[]): (object: object, rank: number) => void;
}

class ObjectsCopy<T extends object> {
  count = 0;
  /** A discarded object's is inverted. */
  readonly slots: number[] = [];
  readonly objects: (Member<T> | undefined)[] = [];
  readonly texts: string[] = [];
  readonly fields = new FieldsCopy();
}

export class Saver<T extends object> implements Extension<ObjectsCopy<T>> {
  private readonly walk: Walk;
  private readonly save: Saving<T>["save"];
  private readonly load: Saving<T>["load"];
  private lacking = 0;

  constructor(
    private readonly store: Store<T>,
    { save, load }: Saving<T>,
    private readonly maker: Maker & { readonly count?: number },
    private readonly columnFields?: ColumnFields,
  ) {
    this.save = save;
    this.load = load;
    this.walk = new Walk("a pooled object", ", or give the pool save and load", columnFields?.keys);
  }

  get mayFail(): boolean {
    return this.load !== undefined;
  }

  private textOf(object: T): string {
    const { save } = this;
    return JSON.stringify([save?.(object)]);
  }

  /** An element that was spawned straight into the pool gets its object now, or peers would differ by who had asked. */
  beforeSaving(): void {
    const { store } = this;
    for (let slot = 0; slot < store.core.extent; slot++) if (store.core.exists(slot)) store.objectAt(slot);
  }

  checkpoint(copy = new ObjectsCopy<T>()): ObjectsCopy<T> {
    const { store, walk } = this;
    const { core } = store;
    let count = 0;
    copy.fields.clear();
    walk.restart();
    for (let slot = 0, { extent } = core; slot < extent; slot++) {
      if (!core.exists(slot)) continue;
      const member = store.members[slot] as Member<T>;
      const { object } = member;
      if (this.save) copy.texts[count] = this.textOf(object);
      else copy.fields.add(object as State, walk);
      copy.slots[count] = member.isLeaving ? ~slot : slot;
      copy.objects[count++] = member;
    }
    if (count < copy.count) copy.objects.fill(undefined, count);
    copy.count = count;
    copy.fields.trim();
    return copy;
  }

  rewind(copy: ObjectsCopy<T> | undefined): void {
    if (!copy) return;
    const { store, load } = this;
    const { slots, objects, count } = copy;
    for (let i = 0; i < count; i++)
      store.revive(slots[i] < 0 ? ~slots[i] : slots[i], objects[i] as Member<T>, slots[i] < 0);
    copy.fields.putBack();
    for (let i = 0; load && i < count; i++) load(objects[i]?.object as T, JSON.parse(copy.texts[i])[0] as never);
  }

  write({ notes }: Extras): void {
    const { store } = this;
    const writer = new EntryWriter(this.walk, this.maker);
    const written = (object: T): unknown => (this.save ? JSON.parse(this.textOf(object))[0] : writer.write(object));
    notes[this.save ? "saved" : "objects"] = store.objects.flatMap((object, slot) =>
      object && store.core.exists(slot) ? [[slot, written(object)]] : [],
    );
  }

  read(opened: Opened): (() => void) | undefined {
    const { notes, living, adapt } = opened;
    const { store, load } = this;
    const [ours, theirs] = load ? [notes.saved, notes.objects] : [notes.objects, notes.saved];
    this.lacking = 0;
    if (theirs !== undefined && !adapt)
      fail(
        "SNAPSHOT_MISMATCH",
        `The snapshot's objects were written ${load ? "without" : "by"} save. Pass { adapt: true } to leave them out.`,
      );
    if (ours === undefined) return undefined;
    const slots = Array.from(living).sort((a, b) => a - b);
    const isSound = (each: unknown, i: number): boolean =>
      Array.isArray(each) && each[0] === slots[i] && (!!load || areEntries(each[1]));
    if (!(Array.isArray(ours) && ours.length === slots.length && ours.every(isSound))) damaged("has wrong objects");

    const objects = store.foresee(slots);
    // Only a second object can tell whether an inner one is shared.
    const needsTwin =
      typeof objects !== "number" &&
      this.maker.count === 1 &&
      objects.some((each) => this.maker.originsOf(each.object).size > 0);
    if (typeof objects === "number" || needsTwin) {
      this.lacking = needsTwin ? 1 : (objects as number);
      return undefined;
    }
    const reader = new EntryReader(this.walk, this.maker, adapt);
    const steps = objects.map(({ object }, i) =>
      load ? () => load(object, ours[i][1] as never) : reader.plan(object, ours[i][1]),
    );
    const moveFields = this.columnFields?.plan(opened, slots);
    return () => {
      for (const [i, object] of objects.entries()) store.revive(slots[i], object, false);
      for (const step of steps) step();
      for (const [i, { object }] of objects.entries()) moveFields?.(object, i);
    };
  }

  provide(): boolean {
    const { lacking } = this;
    this.store.addSpares(lacking);
    return lacking > 0;
  }

  hash(hash: number): number {
    const { store, walk } = this;
    let mixed = hash;
    walk.restart();
    for (let slot = 0; slot < store.core.extent; slot++) {
      if (!store.core.exists(slot)) continue;
      const object = store.objects[slot] as T;
      mixed = this.save ? mixText(mixed, this.textOf(object)) : mixWord(mixed, hashFields(object as State, walk));
    }
    return mixed;
  }
}
