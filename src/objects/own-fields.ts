// Putting an object's own fields back to what its constructor left, and telling when that can't be done.

type Fields = Record<string | symbol, unknown>;

/** Whether an object is state that a life can change, and not a reference to something else, such as a sprite. */
function holdsState(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (ArrayBuffer.isView(value) || /^\[object (Weak)?(Set|Map)]$/.test(Object.prototype.toString.call(value)))
    return true;
  if (Object.isFrozen(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  if (Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null) return true;
  const parts = Object.values(value);
  return parts.length > 0 && parts.every((part) => typeof part === "number");
}

const privateFields = /* @__PURE__ */ new WeakMap<object, string | undefined>();

/** The first `#private` field that the text of an object's class, or of a base class, shows. */
export function privateFieldOf(object: object): string | undefined {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return undefined;
  if (!privateFields.has(prototype)) {
    const text =
      typeof prototype.constructor === "function" ? Function.prototype.toString.call(prototype.constructor) : "";
    const isMethod = (name: string): boolean => text.includes(`${name}(`) || text.includes(`${name} (`);
    const names: string[] = text.match(/\bthis\.#[\p{ID_Continue}$]+/gu) ?? [];
    privateFields.set(
      prototype,
      names.map((name) => name.slice(5)).find((name) => !isMethod(name)) ?? privateFieldOf(prototype),
    );
  }
  return privateFields.get(prototype);
}

export class OwnFields {
  private readonly values: Fields;
  private readonly symbols: readonly symbol[];

  constructor(object: object) {
    this.values = { ...object };
    this.symbols = Object.getOwnPropertySymbols(this.values);
  }

  /** The fields whose contents a life could change, unless those are shared. */
  get containers(): (string | symbol)[] {
    return Reflect.ownKeys(this.values).filter((key) => holdsState(this.values[key]));
  }

  restore(object: Fields): void {
    const { values, symbols } = this;
    for (const name in object) if (!(name in values)) Reflect.deleteProperty(object, name);
    for (const name in values) if (!Object.is(object[name], values[name])) Reflect.set(object, name, values[name]);
    for (let i = 0; i < symbols.length; i++) Reflect.set(object, symbols[i], values[symbols[i]]);
  }
}
