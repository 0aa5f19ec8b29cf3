// The references and inner objects that each object was made with. A snapshot has only values, so it can rely on no others.
import { bindingOf } from "../binding";
import { isInner, isOwn, prototypeOf } from "../own-fields";
import { isObject } from "../slot-tags";

export interface Origin {
  /** Missing for an inner object that `restore` makes, from `prototype`. */
  readonly value?: unknown;
  readonly prototype?: object | null;
  /** Those of an inner object. */
  readonly inner?: Origins;
}

export type Origins = Pick<ReadonlyMap<string, Origin>, "get" | "size">;

export const NO_ORIGINS: Origins = /* @__PURE__ */ new Map();

export const isReference = (value: unknown): boolean => isObject(value) || typeof value === "symbol";

/** Where a pool's objects get their references. */
export interface Maker {
  originsOf(object: object): Origins;
  /** Whether several objects were made with this inner object, which is then a reference. */
  isShared(inner: unknown): boolean;
}

export class OriginLog implements Maker {
  /** How many objects it has seen made. */
  count = 0;
  private readonly byObject = new WeakMap<object, Origins>();
  private readonly timesSeen = new WeakMap<object, number>();

  note<T>(object: T): T {
    const origins = isObject(object) && this.read(object, 0);
    if (origins && origins !== NO_ORIGINS) this.byObject.set(object, origins);
    this.count++;
    return object;
  }

  private read(object: object, depth: number): Origins {
    let origins: Map<string, Origin> | undefined;
    for (const key in object) {
      // An accessor that is not a column's may not expect to be read yet.
      const { value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      const held = value ?? (isOwn(object, key) && bindingOf(object) ? Reflect.get(object, key) : undefined);
      if (!isReference(held)) continue;
      const times = depth < 100 && isInner(held) ? (this.timesSeen.get(held) ?? 0) + 1 : 0;
      if (times) this.timesSeen.set(held, times);
      origins ??= new Map();
      origins.set(
        key,
        times === 1
          ? { value: held, prototype: prototypeOf(held), inner: this.read(held, depth + 1) }
          : { value: held },
      );
    }
    return origins ?? NO_ORIGINS;
  }

  originsOf(object: object): Origins {
    return this.byObject.get(object) ?? NO_ORIGINS;
  }

  isShared(inner: unknown): boolean {
    return isObject(inner) && (this.timesSeen.get(inner) ?? 0) > 1;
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

/** Without `init`, a snapshot can give an object only the inner objects that its constructor makes. */
export class MadeOrigins implements Maker {
  constructor(
    private readonly keys: readonly string[],
    private readonly sample: () => object | undefined,
  ) {}

  originsOf(): Origins {
    return new Map(this.keys.map((key) => [key, new MadeOrigin(Reflect.get(this.sample() ?? {}, key))]));
  }

  isShared(): boolean {
    return false;
  }
}
