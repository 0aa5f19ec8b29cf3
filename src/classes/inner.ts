// Inner objects that `columns` lists fields of, such as `pos`. Nothing proves who else holds one, so it is never copied:
// it gets accessors in place, which follow the binding of the element that holds it.
import { fail, show } from "../common/errors";
import { Binding, bindingOf } from "../objects/binding";
import { puttingBack } from "../objects/saving/objects-copy";
import { fieldSetters } from "../objects/saving/outline";
import { isObject } from "../objects/slot-tags";
import type { Field } from "./fields";
import { findMember } from "./members";

type Instance = Record<string, unknown>;

/** The fields in columns of an instance, or of one of its inner objects, and the inner objects beyond. */
export class Shape {
  readonly fields: { readonly key: string; readonly field: Field }[] = [];
  readonly inners: { readonly key: string; readonly shape: Shape }[] = [];
  readonly keys = new Set<string>();
  /** The class of the latest object. */
  prototype: object | null = Object.prototype;

  constructor(
    all: readonly Field[],
    readonly prefix = "",
  ) {
    for (const field of all.filter(({ path }) => path.startsWith(prefix))) {
      const [key, ...rest] = field.path.slice(prefix.length).split(".");
      if (this.keys.has(key)) continue;
      this.keys.add(key);
      if (rest.length > 0) this.inners.push({ key, shape: new Shape(all, `${prefix}${key}.`) });
      else this.fields.push({ key, field });
    }
  }

  /** Why an object can't be given accessors in place, if it can't. */
  hindranceOf(object: object): string | undefined {
    if (!Object.isExtensible(object)) return "is frozen or sealed";
    for (const key of this.keys) {
      const own = Object.getOwnPropertyDescriptor(object, key);
      const { get, set, writable } = own ?? findMember(Object.getPrototypeOf(object), key)?.descriptor ?? {};
      if (set && ties.has(object) && fieldSetters.has(set)) continue;
      if (get || set || writable === false || own?.configurable === false)
        return `has a ${key} that is not a plain field`;
    }
    return undefined;
  }

  /** An object of a class, with its inner objects and no other field. */
  blank(prototype = this.prototype): Instance {
    const made = Object.create(prototype);
    for (const { key, shape } of this.inners) made[key] = shape.blank();
    return made;
  }
}

const ties = /* @__PURE__ */ new WeakMap<object, Tie>();

/** The binding whose columns an inner object's fields are in. */
export const bindingOfInner = (object: object): Binding | undefined => ties.get(object)?.binding;

/** An object, the binding that its fields are in, and its inner objects. */
export class Tie {
  /** One is missing until it is first assigned. */
  private readonly held: (Tie | undefined)[] = [];

  constructor(
    readonly object: object,
    private readonly shape: Shape,
    public binding: Binding,
  ) {}

  /** Throws unless a value can be this element's inner object. `seen` has its others. */
  static check(value: unknown, shape: Shape, owner: Binding | undefined, seen: Set<unknown>): void {
    const holder = isObject(value) ? (ties.get(value)?.binding ?? bindingOf(value)) : undefined;
    const isTaken =
      seen.has(value) || (holder && puttingBack.depth === 0 && (holder === owner || holder.core?.exists(holder.row)));
    const problem = !isObject(value)
      ? `is ${show(value)}`
      : isTaken
        ? "is another element's too, or another field's"
        : shape.hindranceOf(value);
    if (problem)
      fail(
        "INVALID_OBJECT",
        `${shape.prefix.slice(0, -1)} is in columns, so it must be an object of this element's own, but ${problem}. A shared object can't be listed: take it out of columns, or give each element a copy.`,
      );
    seen.add(value);
    for (const { key, field } of shape.fields) field.check((value as Instance)[key]);
    for (const { key, shape: inner } of shape.inners) Tie.check((value as Instance)[key], inner, owner, seen);
  }

  innerAt(rank: number): object | undefined {
    return this.held[rank]?.object;
  }

  /** An object that is assigned takes the columns over, and the former one keeps its values. */
  assign(rank: number, value: unknown): void {
    const former = this.held[rank];
    if (former && value === former.object && ties.get(former.object) === former) return;
    Tie.check(value, this.shape.inners[rank].shape, this.binding, new Set());
    if (former?.binding === this.binding) former.moveTo(copyOf(this.binding));
    this.hold(rank, value as Instance);
  }

  /** Takes back the inner objects that others have used while this element was free. Each must be there by now. */
  reclaim(): void {
    for (let rank = 0; rank < this.shape.inners.length; rank++) {
      this.assign(rank, this.innerAt(rank));
      this.held[rank]?.reclaim();
    }
  }

  private moveTo(binding: Binding): void {
    for (const inner of this.held) if (inner?.binding === this.binding) inner.moveTo(binding);
    this.binding = binding;
  }

  /** The object has passed `check`. */
  hold(rank: number, object: Instance): void {
    const { shape } = this.shape.inners[rank];
    const tie = new Tie(object, shape, this.binding);
    const define = (key: string, get: () => unknown, set: (value: unknown) => void): void => {
      fieldSetters.add(set);
      Object.defineProperty(object, key, { get, set, enumerable: true, configurable: true });
    };
    const earlier = ties.get(object);
    earlier?.moveTo(copyOf(earlier.binding));
    for (const { key, field } of shape.fields) {
      field.write(this.binding, object[key]);
      define(
        key,
        () => field.read(tie.binding),
        (value) => field.write(tie.binding, value),
      );
    }
    for (const [i, { key }] of shape.inners.entries()) {
      tie.hold(i, object[key] as Instance);
      define(
        key,
        () => tie.innerAt(i),
        (value) => tie.assign(i, value),
      );
    }
    shape.prototype = Object.getPrototypeOf(object);
    ties.set(object, tie);
    this.held[rank] = tie;
  }
}

function copyOf({ layout, views, row }: Binding): Binding {
  const copy = new Binding(layout);
  copy.copyFrom(views, row);
  return copy;
}
