// Which of an object's fields are saved, and which can't be. docs/snapshots.md gives the rule.
import { fail, type PoolErrorCode, shorten } from "../../common/errors";
import { bindingOf } from "../binding";
import { isCollection, isInner, privateFieldOf } from "../own-fields";

export type State = Record<PropertyKey, unknown>;

const MAX_DEPTH = 100;
const NO_SYMBOLS: readonly symbol[] = [];

/** The way down from a pooled object, or a world's state, to an inner object. */
export class Walk {
  private readonly holders: (object | undefined)[] = [];
  private readonly keys: PropertyKey[] = [];
  private depth = 0;
  private latestClass: unknown = null;
  private latestSymbols = NO_SYMBOLS;
  private readonly symbolsByPrototype = new WeakMap<object, readonly symbol[]>();

  /** `columnKeys` are the fields of the outermost object that the pool saves itself. */
  constructor(
    private readonly owner: string,
    private readonly remedy: string,
    private readonly columnKeys?: ReadonlySet<string>,
  ) {}

  refuse(key: PropertyKey, problem: string, code: PoolErrorCode = "INVALID_OBJECT"): never {
    const path = shorten([...this.keys.slice(1, this.depth), key].map(String).join("."), 200);
    fail(code, `The field ${path} of ${this.owner} ${problem}${code === "INVALID_OBJECT" ? this.remedy : ""}.`);
  }

  /** Starts from an outermost object. */
  restart(): void {
    this.depth = 0;
  }

  /** Returns the object's symbol keys. Listing those makes garbage, so the first object of a class speaks for all. */
  enter(object: object, key: PropertyKey = ""): readonly symbol[] {
    if (this.depth === MAX_DEPTH) this.refuse(key, `is nested more than ${MAX_DEPTH} deep. Freeze it`);
    this.holders[this.depth] = object;
    this.keys[this.depth++] = key;
    if (object.constructor === this.latestClass) return this.latestSymbols;
    const prototype = Object.getPrototypeOf(object) ?? NO_SYMBOLS;
    this.latestSymbols = this.symbolsByPrototype.get(prototype) ?? this.meet(object, prototype);
    this.latestClass = object.constructor;
    return this.latestSymbols;
  }

  private meet(object: object, prototype: object): readonly symbol[] {
    const hidden = privateFieldOf(object);
    if (hidden) this.refuse(hidden, "is private, so it can't be saved. Make it public");
    const symbols = Object.getOwnPropertySymbols({ ...object });
    this.symbolsByPrototype.set(prototype, symbols);
    return symbols;
  }

  leave(): void {
    this.holders[--this.depth] = undefined;
  }

  /** The keys to leave out of the object that was last entered. */
  get skipped(): ReadonlySet<string> | undefined {
    return this.depth === 1 && this.columnKeys && bindingOf(this.holders[0] as object) ? this.columnKeys : undefined;
  }

  /** Whether a value's own fields are saved too. It refuses one that can't go back. */
  descendsTo(value: unknown, key: PropertyKey): value is State {
    if (typeof value !== "object" || value === null) return false;
    if (isCollection(value) && (ArrayBuffer.isView(value) || !Object.isFrozen(value)))
      this.refuse(key, "is an array, a Set or a Map, which can't be saved. Freeze it if it never changes");
    for (let i = 0; i < this.depth; i++) if (this.holders[i] === value) return false;
    return isInner(value);
  }
}
