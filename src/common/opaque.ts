// Users' tools walk, print, freeze and wrap whatever they are given. So a public object keeps its state behind a
// function, which none of them looks into, under a symbol, which no subclass or caller can collide with.
import { PoolError } from "./pool-error";

/** Engines inline the call. */
export function hide<State>(state: State): () => State {
  return () => state;
}

export const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");
/** Every copy of the package marks its objects with this key, and a value of its own. */
const COPY = /* @__PURE__ */ Symbol.for("wasm-bullet-pool.copy");

export type Inspect = (value: unknown, options: object) => string;

/** A base class. It has no members for you to use. */
export class FromThisCopy {
  /** @internal */
  get [COPY](): unknown {
    return FromThisCopy;
  }
}

/** The base of the public classes. It has no members for you to use. */
export class Opaque {
  /** @internal */
  get [COPY](): unknown {
    return FromThisCopy;
  }

  /** @internal Vue and its like wrap only plain objects, and tell them by this. */
  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  }

  /** @internal lodash takes the tag off to look beneath it. If it can't, its "copy" is the object itself. */
  set [Symbol.toStringTag](value: string) {
    Reflect.defineProperty(this, Symbol.toStringTag, { value, writable: true, configurable: true });
  }

  /** @internal */
  [INSPECT](depth: number, options: object, inspect: Inspect): string {
    const shown: Record<string, unknown> = {};
    for (const name of ["size", "capacity", "handle", "stride", ...Object.keys(this)]) {
      try {
        if (name in this) shown[name] = Reflect.get(this, name);
      } catch {
        shown.disposed = true;
      }
    }
    return `${this.constructor.name} ${inspect(shown, { ...options, depth })}`;
  }
}

/** What tells two objects apart to a tool that compares their keys. */
const IDENTITY = /* @__PURE__ */ Symbol("identity");

function refuseCopy(this: object): never {
  throw new PoolError(
    "INVALID_ARGUMENT",
    `This ${this.constructor.name} is a copy, which holds nothing. To copy a pool, restore its snapshot() into another.`,
  );
}

/** Gives an object its `state` under a key that a copy does not get. A copy finds the prototype's, and refuses. */
export function attachState(object: Opaque, key: symbol, state: () => unknown): void {
  if (!(key in Opaque.prototype)) Reflect.defineProperty(Opaque.prototype, key, { value: refuseCopy, writable: true });
  Object.defineProperty(object, key, { value: state });
  Reflect.set(object, IDENTITY, state);
}

export function isFromAnotherCopy(value: unknown): boolean {
  return typeof value === "object" && value !== null && COPY in value && Reflect.get(value, COPY) !== FromThisCopy;
}
