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
  floats: Float32Array = Float32Array.from(BULLET_COLUMNS.slice(0, FLOATS), (column) => column[2]);
  stride = 1;
  slot = 0;
  kinds: Uint16Array | number[] = [0];
  /** What the constructor assigned: a column and its value for each that is not the default, and the kind. */
  private presets: (readonly [number, number])[] | undefined = undefined;
  private presetKind = 0;
  /** The object's own fields as constructed, if they are to be put back for each new life. */
  private fields: Record<string, unknown> | undefined = undefined;
  /** The generation of the life that the object was last handed out for. */
  private generation = -1;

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
    this.floats.forEach((value, column) => {
      if (value !== BULLET_COLUMNS[column][2]) this.presets = [...(this.presets ?? []), [column, value]];
    });
    this.presetKind = this.kinds[0];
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
    if (this.presets) for (const preset of this.presets) this.floats[preset[0] * this.stride + this.slot] = preset[1];
    if (this.presetKind) this.kinds[this.slot] = this.presetKind;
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
