// Giving an instance, or one of its inner objects, accessors for the fields that live in columns.
//
// Changing an object's fields into accessors makes engines treat it as a slow dictionary. So where the class allows, a
// new instance is copied into a shell that was born with them, and that its slot keeps. Otherwise it is changed in place.
import { fail, show } from "../common/errors";
import { Binding, type Bound, bindingOf, type Layout, type View } from "../objects/binding";
import { isOwn, prototypeOf } from "../objects/own-fields";
import { setField } from "../objects/saving/fields-copy";
import { isObject } from "../objects/slot-tags";
import type { Field } from "./fields";
import { findMember, Survey } from "./survey";

type Instance = Record<string, unknown>;

export class ShapeBinding extends Binding {
  /** For a shell: the keys of the object that it was copied from, whether each is copied, and its own keys. */
  keys: readonly string[] = [];
  isCopied: readonly boolean[] = [];
  ownKeys: readonly string[] | undefined = undefined;
  /** The inner objects, beside their bindings. */
  readonly held: object[] = [];
}

const bindingFor = (object: object): ShapeBinding => (object as Bound).$binding as ShapeBinding;

/** A getter that may give a boolean has to box its numbers, so a field whose type is known gets one for that type. */
function fieldAccessors(field: Field): () => PropertyDescriptor {
  const { ordinal } = field;
  function set(this: Bound, value: unknown): void {
    this.$views[ordinal][this.$row] = field.admit(value);
  }
  function getNumber(this: Bound): number {
    return this.$views[ordinal][this.$row];
  }
  function getBoolean(this: Bound): boolean {
    return this.$views[ordinal][this.$row] !== 0;
  }
  function getEither(this: Bound): number | boolean {
    const value = this.$views[ordinal][this.$row];
    return field.isBoolean ? value !== 0 : value;
  }
  return () => ({
    enumerable: true,
    get: field.isBoolean === undefined ? getEither : field.isBoolean ? getBoolean : getNumber,
    set,
  });
}

export class Shape {
  private readonly parts = new Map<string, Field | Shape>();
  private readonly fields: { readonly key: string; readonly field: Field }[] = [];
  private readonly inners: { readonly key: string; readonly shape: Shape }[] = [];
  private readonly accessors = new Map<string, () => PropertyDescriptor>();
  /** They never change, since shells with different accessors would become dictionaries. */
  private shellAccessors: Map<string, PropertyDescriptor> | undefined = undefined;
  /** For each class met: the prototype of its shells, or nothing if it can't be copied. */
  private readonly shellPrototypes = new Map<object | null, object | undefined>();
  private description: Partial<ShapeBinding> = {};
  /** The class of the latest object. */
  prototype: object | null | undefined = undefined;

  /** `staged` has a value for each column. `guard` sees each object that is about to get accessors. */
  constructor(
    private readonly layout: Layout,
    private readonly staged: Float32Array,
    all: readonly Field[],
    private readonly prefix = "",
    private readonly guard?: (made: object) => PropertyDescriptorMap,
  ) {
    for (const field of all.filter(({ path }) => path.startsWith(prefix))) {
      const [key, ...rest] = field.path.slice(prefix.length).split(".");
      if (this.parts.has(key)) continue;
      const part = rest.length > 0 ? new Shape(layout, staged, all, `${prefix}${key}.`) : field;
      this.parts.set(key, part);
      this.accessors.set(key, part instanceof Shape ? part.innerAccessor(this.inners.length) : fieldAccessors(part));
      if (part instanceof Shape) this.inners.push({ key, shape: part });
      else this.fields.push({ key, field });
    }
  }

  get fieldKeys(): ReadonlySet<string> {
    return new Set(this.fields.map(({ key }) => key));
  }

  get innerShapes(): readonly { readonly key: string; readonly shape: Shape }[] {
    return this.inners;
  }

  /** An object that is assigned takes the columns over, and the former one keeps its values. */
  private innerAccessor(ordinal: number): () => PropertyDescriptor {
    const shape = this;
    const accessor = {
      enumerable: true,
      get(this: Bound) {
        return bindingFor(this).held[ordinal];
      },
      set(this: Bound, value: unknown) {
        const binding = bindingFor(this);
        if (value === binding.held[ordinal]) return;
        shape.stage(value);
        binding.inners[ordinal].detach();
        hold(binding, ordinal, shape.bindInPlace(value as Instance));
        binding.inners[ordinal].point(this.$views, this.$row, binding.isAttached);
        shape.commit(this.$views, this.$row);
      },
    };
    return () => accessor;
  }

  /** Checks an object's values, and keeps them for `commit`. Fields that are undefined go to `unset`, if that is given. */
  stage(made: unknown, unset?: Set<Field>): void {
    const { fields, inners, staged } = this;
    if (this.prefix) this.checkInner(made);
    for (let i = 0; i < fields.length; i++) {
      const { key, field } = fields[i];
      const value = (made as Instance)[key];
      staged[field.ordinal] = value === undefined && unset?.add(field) ? NaN : field.admit(value);
    }
    for (let i = 0; i < inners.length; i++) inners[i].shape.stage((made as Instance)[inners[i].key], unset);
  }

  private checkInner(made: unknown): void {
    const isTaken = isObject(made) && (made as Partial<Bound>).$binding?.isAttached;
    if (isObject(made) && Object.isExtensible(made) && !isTaken) {
      const prototype = prototypeOf(made);
      if (prototype === this.prototype) return;
      const derived = this.fields.find(({ key }) => !isOwn(made, key) && findMember(prototype, key)?.descriptor.get);
      if (derived)
        fail(
          "INVALID_OBJECT",
          `${derived.field.path} is a getter, and a column needs a field. List the field behind it.`,
        );
      this.prototype = prototype;
      return;
    }
    const problem = isTaken ? "is another element's too" : isObject(made) ? "is frozen or sealed" : `is ${show(made)}`;
    fail(
      "INVALID_OBJECT",
      `${this.prefix.slice(0, -1)} has columns, so it must be an object of this element's own, but ${problem}. Give it a copy.`,
    );
  }

  commit(views: readonly View[], row: number): void {
    const { fields, inners, staged } = this;
    for (let i = 0; i < fields.length; i++) views[fields[i].field.ordinal][row] = staged[fields[i].field.ordinal];
    for (let i = 0; i < inners.length; i++) inners[i].shape.commit(views, row);
  }

  /** Copies an object's other fields into a shell. Returns false if the two have different keys. */
  refill(shell: object, made: Instance): boolean {
    const { keys, isCopied, ownKeys, held } = bindingFor(shell);
    if (!ownKeys || (this.prefix && prototypeOf(shell) !== this.prototype)) return false;
    let at = 0;
    for (const key in shell) if (ownKeys[at++] !== key) return false;
    if (at !== ownKeys.length) return false;
    at = 0;
    for (const key in made) {
      if (keys[at] !== key) return false;
      if (isCopied[at++]) (shell as Instance)[key] = made[key];
    }
    for (let i = 0; i < held.length; i++)
      if (!this.inners[i].shape.refill(held[i], made[this.inners[i].key] as Instance)) return false;
    return at === keys.length;
  }

  /** Returns the object that stands for `made` from now on. */
  bind(made: Instance): object {
    const prototype = prototypeOf(made);
    if (!this.shellPrototypes.has(prototype)) {
      const { canBeCopied } = new Survey(prototype);
      this.shellPrototypes.set(
        prototype,
        canBeCopied ? Object.create(prototype, { $isShell: { value: true } }) : undefined,
      );
    }
    const shellPrototype = this.shellPrototypes.get(prototype);
    if (!shellPrototype || bindingOf(made)) return this.bindInPlace(made);
    const guards = this.guard?.(made);
    this.shellAccessors ??= new Map(Array.from(this.accessors, ([key, accessor]) => [key, accessor()]));
    const shell = Object.create(shellPrototype);
    const binding = new ShapeBinding(shell, this.layout, []);
    for (const key of new Set([...Object.keys(made), ...this.parts.keys()])) {
      const descriptor = this.shellAccessors.get(key) ?? guards?.[key];
      if (descriptor) Object.defineProperty(shell, key, descriptor);
      else setField(shell, key, made[key]);
    }
    if (guards) Object.defineProperties(shell, guards);
    // A shell with a method of its own is never refilled, so that each new one is checked.
    if (!Object.keys(made).some((key) => guards && isOwn(guards, key))) this.describe(binding, shell, made);
    for (const [i, { key, shape }] of this.inners.entries()) hold(binding, i, shape.bind(made[key] as Instance));
    return shell;
  }

  /** Shells that are alike share one description, which then stays in the cache. */
  private describe(binding: ShapeBinding, shell: object, made: object): void {
    const [keys, ownKeys] = [keysIn(made), keysIn(shell)];
    const isCopied = keys.map((key) => isOwn(made, key) && !this.parts.has(key));
    const description = { keys, ownKeys, isCopied };
    if (JSON.stringify(description) !== JSON.stringify(this.description)) this.description = description;
    Object.assign(binding, this.description);
  }

  bindInPlace(made: Instance): object {
    const guards = this.guard?.(made) ?? {};
    const inners = this.inners.map(({ key }) => made[key] as Instance);
    const known = bindingOf(made);
    if (known && known.layout !== this.layout)
      fail("INVALID_OBJECT", "This object has had another pool's columns. Give it a copy.");
    if (known) return made;
    if (!Object.isExtensible(made))
      fail("INVALID_OBJECT", "The constructor seals its object, which then can't be given columns. Remove that.");
    const binding = new ShapeBinding(made, this.layout, []);
    for (const [key, accessor] of this.accessors) Object.defineProperty(made, key, accessor());
    Object.defineProperties(made, guards);
    for (const [i, { shape }] of this.inners.entries()) hold(binding, i, shape.bindInPlace(inners[i]));
    return made;
  }

  /** An object of a class, with its columns and no other field. */
  blank(prototype: object | null): Instance {
    const made = Object.create(prototype);
    for (const { key, shape } of this.inners) made[key] = shape.blank(shape.prototype ?? Object.prototype);
    return made;
  }
}

function keysIn(object: object): string[] {
  const keys = [];
  for (const key in object) keys.push(key);
  return keys;
}

function hold(binding: ShapeBinding, ordinal: number, inner: object): void {
  binding.held[ordinal] = inner;
  binding.inners[ordinal] = bindingFor(inner);
}
