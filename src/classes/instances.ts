// Giving an instance accessors for the fields that live in columns, and noticing those that compiled code does not fit.
//
// Changing an object's fields into accessors makes engines treat it as a slow dictionary. So where proof.ts allows, a new
// instance is copied into one that was born with them.
import { fail } from "../common/errors";
import { Binding, bindingOf, Layout } from "../objects/binding";
import { isOwn, setField } from "../objects/own-fields";
import { fieldSetters } from "../objects/saving/outline";
import { textOf } from "../program/syntax/parse";
import type { ClassText } from "./class-text";
import type { Field } from "./fields";
import { bindingOfInner, Shape, Tie } from "./inner";
import { findMember } from "./members";

type Instance = Record<string, unknown>;

class InstanceBinding extends Binding {
  /** If it has inner objects in columns. */
  tie: Tie | undefined = undefined;
}

/** Its accessors never change, and its copies share no hidden class with another's, or they would become dictionaries. */
interface Mould {
  readonly Copy: new () => Instance;
  readonly accessors: ReadonlyMap<string, PropertyDescriptor>;
}

const tieOf = (object: object): Tie => (object as { $binding: InstanceBinding }).$binding.tie as Tie;

/** Engines make a dictionary of an object that is given many fields by computed keys, unless those are defined. */
const MOST_ASSIGNED = 16;

export class Instances {
  readonly shape: Shape;
  readonly layout: Layout;
  /** Whether any object has ever been one that compiled code does not fit, and whether any has had no columns. */
  hasHadMisfit = false;
  hasHadUnbound = false;
  /** By column. It is empty once an object has had none. */
  fieldsInColumns: Readonly<Record<string, string>>;
  private readonly misfits = new WeakSet<object>();
  /** For objects that have a field unset, and for those that have none. */
  private readonly moulds: Mould[] = [];
  /** The fields that `init` is sure to assign. */
  assigned: ReadonlySet<string> = new Set();
  private readonly guards = new Map<string, PropertyDescriptor>();

  /** `inlined` are the members that compiled code takes for granted. `onMisfit` may refuse. */
  constructor(
    readonly prototype: object,
    private readonly text: ClassText,
    readonly fields: readonly Field[],
    private readonly inlined: readonly string[],
    private readonly onMisfit: (reason: string) => void,
  ) {
    this.fieldsInColumns = Object.freeze(Object.fromEntries(fields.map(({ name, path }) => [name, path])));
    this.shape = new Shape(fields);
    this.layout = new Layout(fields.map(({ name }) => name));
    for (const name of inlined)
      if (text.ownMethods.has(name) || typeof findMember(prototype, name)?.descriptor.value === "function")
        this.guards.set(
          name,
          this.guard(name, () => (prototype as Instance)[name], false),
        );
  }

  /** Whether a run changes this object's numbers as it goes. */
  readonly changes = (object: object): boolean =>
    (bindingOf(object) ?? (this.shape.inners.length > 0 ? bindingOfInner(object) : undefined))?.layout === this.layout;

  /** A property that notices when an instance is given another method. */
  private guard(name: string, get: () => unknown, enumerable: boolean): PropertyDescriptor {
    const replace = (object: object, value: unknown): void => {
      if (value === get()) return;
      this.noteMisfit(object, `An object has its own ${name}. Branch on a field instead.`);
      Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
    };
    function set(this: object, value: unknown): void {
      replace(this, value);
    }
    fieldSetters.add(set);
    return { enumerable, configurable: true, get, set };
  }

  private noteMisfit(object: object, reason: string): void {
    this.onMisfit(reason);
    this.misfits.add(object);
    this.hasHadMisfit = true;
  }

  /** A rewind may have taken away the method that made it one. */
  isMisfit(object: object): boolean {
    const { prototype } = this;
    return (
      this.misfits.has(object) &&
      (!bindingOf(object) || Object.getPrototypeOf(object) !== prototype || this.hasOwnMethod(object))
    );
  }

  private hasOwnMethod(object: object): boolean {
    return this.inlined.some((name) => Object.prototype.propertyIsEnumerable.call(object, name));
  }

  private misfitOf(made: Instance): string | undefined {
    const { inlined, text } = this;
    if (Object.getPrototypeOf(made) !== this.prototype)
      return "An object is of another class. Give that a pool of its own.";
    for (let i = 0; i < inlined.length; i++) {
      const name = inlined[i];
      const expected = text.ownMethods.get(name)?.text;
      const isExpected =
        expected === undefined
          ? !isOwn(made, name)
          : typeof made[name] === "function" && textOf(made[name]) === expected;
      if (!isExpected) return `An object has its own ${name}. Write it as a plain method.`;
    }
    return undefined;
  }

  /** Returns the object that stands for `made` from now on. If it throws, nothing has changed. */
  bind(made: object, mayCopy: boolean, mayLackInners = false): object {
    if (this.fields.length === 0 && this.inlined.length === 0) return made;
    const misfit = this.inlined.length > 0 ? this.misfitOf(made as Instance) : undefined;
    const hindrance = mayCopy ? undefined : bindingOf(made) ? "has had columns before" : this.shape.hindranceOf(made);
    if (!misfit && !hindrance) return this.giveColumns(made as Instance, mayCopy, mayLackInners, true);

    const isListed = this.fields.some((field) => field.isListed);
    if (isListed && hindrance)
      fail("INVALID_OBJECT", `This object ${hindrance}, so it can't have columns. Remove that, or the option columns.`);
    this.noteMisfit(made, misfit ?? `An object ${hindrance}, so it can't have columns. Remove that.`);
    if (isListed) return this.giveColumns(made as Instance, false, mayLackInners, false);
    if (!this.hasHadUnbound) this.fieldsInColumns = Object.freeze({});
    this.hasHadUnbound = true;
    return made;
  }

  /** For a slot that no constructor has filled. Compiled code needs only its columns. */
  blank(): object {
    const made = this.shape.blank(this.prototype);
    return this.fields.length > 0 ? this.giveColumns(made, true, false, true) : made;
  }

  private giveColumns(made: Instance, isCopied: boolean, mayLackInners: boolean, isGuarded: boolean): object {
    const { inners } = this.shape;
    const binding = this.readValues(made, mayLackInners);
    const held = inners.length > 0 ? inners.map(({ key }) => made[key] as Instance) : [];
    const { Copy, accessors } = this.mouldFor(made);
    const object = isCopied ? new Copy() : made;
    binding.install(object);
    const copied = isCopied ? this.copyFields(made, object, accessors) : 0;
    if (copied < accessors.size)
      for (const [key, accessor] of accessors)
        if (!isCopied || !isOwn(made, key)) Object.defineProperty(object, key, accessor);
    if (isGuarded) this.addGuards(made, object);
    if (inners.length > 0) binding.tie = new Tie(object, this.shape, binding);
    for (let rank = 0; rank < held.length; rank++) if (held[rank]) binding.tie?.hold(rank, held[rank]);
    return object;
  }

  private readValues(made: Instance, mayLackInners: boolean): InstanceBinding {
    const { fields, inners } = this.shape;
    const untyped = this.fields.filter((field) => field.isBoolean === undefined);
    const binding = new InstanceBinding(this.layout);
    try {
      for (let i = 0; i < fields.length; i++) fields[i].field.write(binding, made[fields[i].key]);
      const seen = inners.length > 0 ? new Set<unknown>([made]) : undefined;
      for (const { key, shape } of inners)
        if (!mayLackInners || made[key] !== undefined) Tie.check(made[key], shape, undefined, seen as Set<unknown>);
    } catch (error) {
      for (const field of untyped) field.isBoolean = undefined;
      throw error;
    }
    return binding;
  }

  private mouldFor(made: Instance): Mould {
    const { fields, inners } = this.shape;
    // Compiled code can copy an inner object's field to any other.
    const isComplete =
      inners.length === 0 && fields.every(({ key }) => made[key] !== undefined || this.assigned.has(key));
    this.moulds[+isComplete] ??= {
      Copy: Object.assign(function Copy() {}, { prototype: this.prototype }) as never,
      accessors: this.createAccessors(isComplete),
    };
    return this.moulds[+isComplete];
  }

  private createAccessors(isComplete: boolean): Map<string, PropertyDescriptor> {
    const { fields, inners } = this.shape;
    const accessors = new Map(fields.map(({ key, field }) => [key, field.accessors(isComplete)]));
    for (const [rank, { key }] of inners.entries())
      accessors.set(key, {
        enumerable: true,
        get(this: object) {
          return tieOf(this).innerAt(rank);
        },
        set(this: object, value: unknown) {
          tieOf(this).assign(rank, value);
        },
      });
    for (const { key } of inners) fieldSetters.add(accessors.get(key)?.set as object);
    return accessors;
  }

  /** Returns how many of them got accessors. */
  private copyFields(made: Instance, copy: Instance, accessors: ReadonlyMap<string, PropertyDescriptor>): number {
    let count = 0;
    let bound = 0;
    for (const key in made) {
      if (!isOwn(made, key)) continue;
      const accessor = accessors.get(key);
      if (accessor && ++bound) Object.defineProperty(copy, key, accessor);
      else if (count++ < MOST_ASSIGNED && !(key in copy)) copy[key] = made[key];
      else setField(copy, key, made[key]);
    }
    return bound;
  }

  private addGuards(made: Instance, object: Instance): void {
    for (const [name, shared] of this.guards) {
      const own = isOwn(made, name) && made[name];
      Object.defineProperty(object, name, own ? this.guard(name, () => own, true) : shared);
    }
  }

  /** After `init`. */
  reclaimInners(object: object): void {
    if (this.shape.inners.length > 0) tieOf(object).reclaim();
  }
}
