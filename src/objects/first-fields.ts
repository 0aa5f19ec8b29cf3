// Putting an object's own fields back to what its constructor left.
import { isOwn } from "./own-fields";
import { isFrozenSinceTagged, isObject } from "./slot-tags";

type Fields = Record<string | symbol, unknown>;

const NONE: ReadonlySet<string> = /* @__PURE__ */ new Set();

/** Objects that were made alike can share one. */
export class FirstFields {
  /** The same, less what the caller is about to assign. */
  readonly beforeInit: FirstFields = this;
  private readonly values: Fields = {};
  private readonly keys: (string | symbol)[] = [];
  /** For each place in an object's keys, one that was found there and that stays. It saves looking that up. */
  private readonly staying: string[] = [];
  private readonly wasOpen: boolean;

  /** `which` go back, but for those that are `skipped`. */
  constructor(
    object: object,
    private readonly which: "all" | "primitives" | "none",
    private readonly skipped = NONE,
    assigned?: ReadonlySet<string>,
  ) {
    this.wasOpen = Object.isExtensible(object);
    if (which === "none") return;
    for (const key of this.ownKeysOf(object))
      Object.defineProperty(this.values, key, { value: this.firstValue(object, key), enumerable: true });
    this.keys = Reflect.ownKeys(this.values).filter((key) => this.goesBack((object as Fields)[key]));
    if (assigned) this.beforeInit = new FirstFields(object, which, new Set([...skipped, ...assigned]));
  }

  private ownKeysOf(object: object): (string | symbol)[] {
    const isListed = (key: PropertyKey): boolean => Object.prototype.propertyIsEnumerable.call(object, key);
    return Reflect.ownKeys(object).filter((key) => isListed(key) && !this.skipped.has(key as string));
  }

  /** One that does not go back counts only by its name. */
  private firstValue(object: object, key: string | symbol): unknown {
    return this.goesBack((object as Fields)[key]) ? (object as Fields)[key] : NONE;
  }

  private goesBack(value: unknown): boolean {
    return this.which === "all" || !isObject(value);
  }

  /** Whether it would do for another new object too. */
  suits(object: object): boolean {
    const keys = this.which === "none" ? [] : this.ownKeysOf(object);
    return (
      this.wasOpen === Object.isExtensible(object) &&
      keys.length === Reflect.ownKeys(this.values).length &&
      keys.every((key) => isOwn(this.values, key) && Object.is(this.values[key], this.firstValue(object, key)))
    );
  }

  /** Returns false if a life has frozen or sealed the object, so that it can't have another. */
  restore(object: object): boolean {
    const { values, keys, staying, wasOpen } = this;
    const fields = object as Fields;
    if (wasOpen && isFrozenSinceTagged(object)) return false;
    if (this.which === "none") return true;
    let at = 0;
    for (const key in fields) {
      if (at < staying.length && staying[at] === key) at++;
      else if (this.skipped.has(key) || isOwn(values, key)) staying[at++] = key;
      else if (this.goesBack(fields[key]) && !Reflect.deleteProperty(fields, key)) return false;
    }
    for (let i = 0; i < keys.length; i++) {
      const value = fields[keys[i]];
      if (!Object.is(value, values[keys[i]]) && this.goesBack(value)) Reflect.set(fields, keys[i], values[keys[i]]);
    }
    return true;
  }
}
