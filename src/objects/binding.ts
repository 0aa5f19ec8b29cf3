import { BULLET_COLUMNS, type StandardColumns } from "../bullets/columns";
import type { Core } from "../core/core";
import { fail } from "../errors";

/** The f32 columns that have accessors come first in BULLET_COLUMNS, and `kind` after them. */
const FLOATS = 8;

/** The standard f32 columns as one array, since they lie at even distances, and the `kind` column. */
export interface BulletViews {
  readonly floats: Float32Array;
  readonly stride: number;
  readonly kinds: Uint16Array;
}

export function bulletViews(core: Core, standard: StandardColumns): BulletViews {
  const [x, y, kind] = ["x", "y", "kind"].map((name) => core.addressOf(standard.find(core, name)));
  const stride = (y - x) >> 2;
  const buffer = core.arena.buffer;
  return {
    floats: new Float32Array(buffer, x, stride * FLOATS),
    stride,
    kinds: new Uint16Array(buffer, kind, core.capacity),
  };
}

/** Where a PooledBullet's accessors point: at values of its own while it is constructed, then at its slot. */
export class Binding {
  /** What the constructor assigned, `kind` last. */
  private readonly initial = new Float32Array(FLOATS + 1);
  private floats: Float32Array = this.initial;
  private stride = 1;
  private slot = 0;
  private kinds: Uint16Array | undefined = undefined;
  /** The object's own fields as constructed, if they are to be put back for each new life. */
  private fields: Record<string, unknown> | undefined = undefined;
  /** The generation of the life that the object was last handed out for. */
  private generation = -1;

  constructor() {
    for (let column = 0; column < FLOATS; column++) this.initial[column] = BULLET_COLUMNS[column][2];
  }

  read(column: number): number {
    return this.floats[column * this.stride + this.slot];
  }

  write(column: number, value: number): void {
    this.floats[column * this.stride + this.slot] = value;
  }

  get kind(): number {
    return this.kinds ? this.kinds[this.slot] : this.initial[FLOATS];
  }

  set kind(value: number) {
    if (this.kinds) this.kinds[this.slot] = value;
    else this.initial[FLOATS] = value;
  }

  /** Checks a newly made object, and notes its own fields unless the pool has a `reset` for them. */
  adopt(object: object, restoreFields: boolean): void {
    for (const [name] of BULLET_COLUMNS.slice(0, FLOATS + 1)) {
      if (Object.getOwnPropertyDescriptor(object, name)) {
        fail(
          "INVALID_OBJECT",
          `The field ${name} hides PooledBullet's accessor. Remove it, and assign this.${name} in the constructor.`,
        );
      }
    }
    if (restoreFields) this.fields = { ...object };
  }

  attach({ floats, stride, kinds }: BulletViews, slot: number): void {
    this.floats = floats;
    this.stride = stride;
    this.kinds = kinds;
    this.slot = slot;
  }

  /** Writes what the constructor assigned into a newly acquired slot. */
  applyInitial(): void {
    for (let column = 0; column < FLOATS; column++) this.write(column, this.initial[column]);
    this.kind = this.initial[FLOATS];
  }

  /** Puts the object's own fields back, the first time that it is handed out for a life. */
  freshen(object: Record<string, unknown>, generation: number): void {
    const fields = this.fields;
    if (!fields || generation === this.generation) return;
    this.generation = generation;
    for (const name in object) if (!(name in fields)) Reflect.deleteProperty(object, name);
    for (const name in fields) if (object[name] !== fields[name]) Reflect.set(object, name, fields[name]);
  }
}
