// Finding a class's methods and getters, and noticing when one has been replaced.
import { isOwn } from "../objects/own-fields";
import { textOf } from "../program/syntax/parse";

export interface Member {
  readonly descriptor: PropertyDescriptor;
  /** The prototype that has it. */
  readonly home: object;
}

/** A prototype and its bases, but for `Object.prototype`. */
export function* chainOf(prototype: object | null): Generator<object> {
  for (let each = prototype; each && Object.getPrototypeOf(each) !== null; each = Object.getPrototypeOf(each))
    yield each;
}

export function findMember(prototype: object | null, name: string): Member | undefined {
  for (const home of chainOf(prototype)) {
    const descriptor = Object.getOwnPropertyDescriptor(home, name);
    if (descriptor) return { descriptor, home };
  }
  return undefined;
}

export const functionsOf = ({ value, get, set }: PropertyDescriptor = {}): unknown[] =>
  [value, get, set].filter((each) => typeof each === "function");

/** Whether a method was written in the class that has it. One that was copied there keeps the `super` of its first home. */
export function isWrittenIn(home: object, method: unknown): boolean {
  const Class = isOwn(home, "constructor") && home.constructor;
  return typeof Class === "function" && /^class\b/.test(textOf(Class)) && textOf(Class).includes(textOf(method));
}

/** Unlike a descriptor, these make no garbage. */
type Lookups = Record<"__lookupGetter__" | "__lookupSetter__", (this: object, name: string) => unknown>;
const { __lookupGetter__: getterOf, __lookupSetter__: setterOf } = Object.prototype as Lookups;

/** A member that was relied on. */
export class Reliance {
  constructor(
    private readonly prototype: object,
    readonly name: string,
    readonly descriptor: PropertyDescriptor,
  ) {}

  /** Whether it is a method, a getter or a setter, and not a value. */
  get isCode(): boolean {
    return functionsOf(this.descriptor).length > 0;
  }

  isOf(prototype: object, name: string): boolean {
    return this.prototype === prototype && this.name === name;
  }

  holds(): boolean {
    const { prototype, name, descriptor } = this;
    if (getterOf.call(prototype, name) !== descriptor.get) return false;
    if (descriptor.get || descriptor.set) return setterOf.call(prototype, name) === descriptor.set;
    return Object.is((prototype as Record<string, unknown>)[name], descriptor.value);
  }
}

export function firstBroken(reliances: readonly Reliance[]): Reliance | undefined {
  for (let i = 0; i < reliances.length; i++) if (!reliances[i].holds()) return reliances[i];
  return undefined;
}
