// How a ClassPool's instances are made, and kept as the compiled code assumes.
import { fail } from "../common/errors";
import { type Bound, bindingOf, Layout, type View } from "../objects/binding";
import { isOwn, prototypeOf } from "../objects/own-fields";
import type { Maker, Origin, Origins } from "../objects/saving/origins";
import { isObject } from "../objects/slot-tags";
import type { Store } from "../objects/store";
import type { Field } from "./fields";
import type { Subject } from "./method-names";
import { Shape } from "./shape";
import { findMember } from "./survey";

type Instance = Record<string, unknown>;

export class Instances implements Maker {
  readonly shape: Shape;
  /** The fields that a constructor has left for `init` to set. */
  private readonly unset = new Set<Field>();
  private unsetFields: Field[] = [];
  private readonly staged: Float32Array;
  private readonly guards = new Map<string, PropertyDescriptor>();
  private readonly taken: { readonly name: string; readonly from: object; readonly value: unknown }[] = [];
  private readonly blanks = new WeakSet<object>();
  private isBlanking = false;
  /** The latest instance, which shows the classes of the inner objects. */
  private latest: Instance | undefined = undefined;

  constructor(
    private readonly Class: unknown,
    private readonly subject: Subject,
  ) {
    const { all } = subject.fields;
    this.staged = new Float32Array(all.length);
    this.shape = new Shape(new Layout(all.map(({ name }) => name)), this.staged, all, "", (made) =>
      this.guardsFor(made),
    );
    for (const [name, members] of subject.inlined) {
      for (const { descriptor, home } of members) {
        if (descriptor.get || descriptor.set) continue;
        const isOutermost = findMember(subject.prototype, name)?.home === home;
        this.taken.push({ name, from: isOutermost ? subject.prototype : home, value: descriptor.value });
      }
    }
  }

  private static refuseReplacing(name: string): never {
    fail(
      "INVALID_OBJECT",
      `${name} is compiled, so an instance can't have another. Branch on a field, or list it in defer.`,
    );
  }

  private static guard(name: string, method: unknown, enumerable: boolean): PropertyDescriptor {
    return {
      enumerable,
      get: () => method,
      set: (value) => void (value === method || Instances.refuseReplacing(name)),
    };
  }

  /** Properties that keep an instance from replacing a compiled method. */
  private guardsFor(made: object): PropertyDescriptorMap {
    const { inlined, survey, prototype, fields } = this.subject;
    const guards: PropertyDescriptorMap = {};
    for (const name of inlined.keys()) {
      if (fields.byPath.has(name)) continue;
      const own = survey.ownMethods.get(name)?.parsed;
      const { value } = Object.getOwnPropertyDescriptor(made, name) ?? findMember(prototype, name)?.descriptor ?? {};
      if (own && !this.isBlanking) {
        const [{ start, end }, { text, shift }] = own;
        if (`${value}` !== text.slice(start - shift, end - shift)) Instances.refuseReplacing(name);
        guards[name] = Instances.guard(name, value, true);
      } else if (isOwn(made, name)) {
        Instances.refuseReplacing(name);
      } else if (typeof value === "function") {
        if (!this.guards.has(name)) this.guards.set(name, Instances.guard(name, value, false));
        guards[name] = this.guards.get(name) as PropertyDescriptor;
      }
    }
    return guards;
  }

  checkUnchanged(): void {
    for (let i = 0; i < this.taken.length; i++) {
      const { name, from, value } = this.taken[i];
      if (!Object.is((from as Instance)[name], value))
        fail("INVALID_OBJECT", `The class's ${name} has changed since it was compiled. Make a new ClassPool.`);
    }
  }

  private checkClass(made: object): void {
    if (Object.getPrototypeOf(made) !== this.subject.prototype || bindingOf(made))
      fail(
        "INVALID_OBJECT",
        "The constructor must give a new instance of its own class, with no columns yet. Give a subclass a pool of its own.",
      );
  }

  /** Takes a slot for an object that was just constructed. */
  admit(store: Store<object>, made: object, slot: number): object {
    const { shape } = this;
    if (made.constructor !== this.Class || !this.subject.survey.canBeCopied) this.checkClass(made);
    shape.stage(made);
    if (!shape.refill(store.tags.objects[slot] as object, made as Instance))
      store.put(slot, shape.bind(made as Instance));
    const object = store.take() as Bound;
    shape.commit(object.$views, slot);
    this.latest = made as Instance;
    return object;
  }

  /** For `init`: an object that starts each life with the columns that its constructor left. */
  keep(made: object): object {
    this.checkClass(made);
    this.shape.stage(made, this.unset);
    this.unsetFields = [...this.unset];
    const object = this.shape.bind(made as Instance);
    const { $binding } = object as Bound;
    for (const [ordinal, value] of this.staged.entries()) $binding.preset(ordinal, value);
    $binding.point(this.ownViews(), 0, false);
    return object;
  }

  private ownViews(): View[] {
    return Array.from(this.staged, (value) => Float32Array.of(value));
  }

  checkSet({ $views, $row }: Bound, init: string): void {
    for (let i = 0; i < this.unsetFields.length; i++) {
      const { ordinal, path } = this.unsetFields[i];
      if (Number.isNaN($views[ordinal][$row]))
        fail(
          "INVALID_OBJECT",
          `The field ${path} lives in a column, but neither the constructor nor ${init} gives it a number.`,
        );
    }
  }

  /** For a slot that no constructor has filled. */
  blank(): object {
    this.isBlanking = true;
    try {
      const object = this.shape.bindInPlace(this.shape.blank(this.subject.prototype));
      (object as Bound).$binding.point(this.ownViews(), 0, false);
      this.blanks.add(object);
      return object;
    } finally {
      this.isBlanking = false;
    }
  }

  isBlank(object: object): boolean {
    return this.blanks.has(object);
  }

  /** Without `init`, a snapshot can give an object only the inner objects that its constructor makes. */
  originsOf(): Origins {
    const keys = [...this.subject.survey.madeFields, ...this.shape.innerShapes.map(({ key }) => key)];
    return new Map(keys.map((key) => [key, new MadeOrigin(this.latest?.[key])]));
  }

  isShared(): boolean {
    return false;
  }
}

/** An inner object that is made afresh, in the class of a sample's, and may hold others. */
class MadeOrigin implements Origin {
  readonly prototype: object | null | undefined;
  readonly inner: Origins;

  constructor(sample: unknown) {
    this.prototype = isObject(sample) ? prototypeOf(sample) : undefined;
    this.inner = { size: 1, get: (key) => new MadeOrigin(isObject(sample) ? Reflect.get(sample, key) : undefined) };
  }
}
