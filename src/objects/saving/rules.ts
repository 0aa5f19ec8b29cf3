// The options that say how objects are saved.
import { OPTION, readRecord } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import type { Opened } from "../../pool/core/extension";
import { Origins } from "./origins";

/** How the data in objects is saved. */
export interface DataOptions {
  /** The names of fields that hold something which is not data, such as a sprite. They are not entered. */
  readonly references?: readonly string[];
  /** The classes of the inner instances that a snapshot must make anew, by name, such as `{ Vec }`. */
  readonly classes?: Readonly<Record<string, abstract new (...values: never[]) => object>>;
}

/** How a pool's objects are saved. */
export interface SavingOptions<T> extends DataOptions {
  /** Returns an object's state as data. With `load`, it replaces the saving of its fields. */
  readonly save?: (object: T) => unknown;
  /** Gives an object a copy of what `save` returned. */
  readonly load?: (object: T, saved: never) => void;
}

export const DATA_OPTIONS = { references: "", classes: "" } as const;
export const SAVING_OPTIONS = { references: "", classes: "", save: "function", load: "function" } as const;

/** What a `ClassPool` adds. */
export interface ClassSaving {
  /** Without `init`: throws for an object that a snapshot could not give back, and gives one that was constructed. */
  readonly unconstructed?: { check(object: object): void; sample(): object | undefined };
  /** Returns what gives each living object the fields that have moved into a column, or out of one. It may refuse. */
  planMoves(snapshot: Opened, slots: readonly number[]): (objects: readonly object[]) => void;
}

export class Rules {
  readonly references: ReadonlySet<string>;
  readonly prototypes = new Map<string, object>();
  readonly origins: Origins;
  readonly save: ((object: object) => unknown) | undefined;
  readonly load: ((object: object, saved: unknown) => void) | undefined;
  ofClass: ClassSaving | undefined = undefined;

  constructor({ references = [], classes = {}, save, load }: SavingOptions<never>) {
    if (!save !== !load) fail(OPTION, "Give both save and load, or neither.");
    if (!Array.isArray(references) || references.some((name) => typeof name !== "string"))
      reject("references", references, "an array of names", OPTION);
    for (const [name, Class] of Object.entries(readRecord("classes", classes))) {
      if (typeof Class !== "function" || !Class.prototype) reject(`classes.${name}`, Class, "a class", OPTION);
      this.prototypes.set(name, Class.prototype);
    }
    this.references = new Set(references);
    this.origins = new Origins(this.references);
    this.save = save as never;
    this.load = load as never;
  }
}
