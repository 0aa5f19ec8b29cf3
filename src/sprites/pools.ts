// The pools that sprites draw, and listing their elements in the order of a packer's records.
import type { BulletPool, Filter, List, Packer } from "wasm-bullet-pool";
import { reject } from "../common/errors";
import type { ColumnName } from "../common/fields";

/** Any `BulletPool`, whatever its fields and features. */
export type Bullets = Pick<BulletPool, "size" | "forEach" | "kindAt"> & {
  readonly columns: object;
  createPacker(attributes: never, options: never): Packer;
};

/** Any `ObjectPool` or `ClassPool`. */
export interface Objects {
  readonly size: number;
  toArray(out?: never[]): object[];
  at(index: number): object | undefined;
  forEach(visit: (object: object) => void, filter?: Filter): void;
}

export type Drawn = Bullets | Objects;

/** What a function of the user's gets: an object, or a `BulletPool`'s index. */
export type ElementOf<Pool> = Pool extends { at(index: number): infer T } ? NonNullable<T> : number;

/** The name of one of a pool's columns, or of its objects' fields. */
export type ColumnOf<Pool extends Drawn, Given extends string> = Pool extends Bullets
  ? [keyof Pool["columns"]] extends [never]
    ? Given
    : ColumnName<(keyof Pool["columns"] & string) | "heading", Given>
  : Given;

export const hasObjects = (pool: Drawn): pool is Objects => "toArray" in pool;

export function checkPool(pool: Drawn): void {
  const { createPacker, toArray } = Object(pool);
  if (typeof (createPacker ?? toArray) !== "function")
    reject("bullets", pool, "a BulletPool, a ClassPool or an ObjectPool");
}

export const isList = (filter: unknown): filter is List => typeof filter === "object" && !Array.isArray(filter);

export class Elements {
  readonly all: unknown[] = [];
  private count = 0;

  constructor(private readonly pool: Drawn) {}

  private readonly add = (element: unknown): void => {
    this.all[this.count++] = element;
  };

  private readonly addAt = (index: number): void => this.add(hasObjects(this.pool) ? this.pool.at(index) : index);

  list(filter: Filter | undefined): unknown[] {
    const { pool, all } = this;
    if (filter === undefined && hasObjects(pool)) return pool.toArray(all as never[]);
    this.count = 0;
    if (isList(filter)) filter.forEach(this.addAt);
    else pool.forEach(this.add, filter);
    all.length = this.count;
    return all;
  }
}
