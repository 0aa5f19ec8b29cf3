import { BULLET_COLUMNS } from "../../assembly/abi/columns";
import { fail } from "../common/errors";
import type { Core } from "../core/core";
import { addressOf } from "../core/place";

/** The columns that every `PooledBullet` has accessors for. */
export const NAMES = ["x", "y", "vx", "vy", "ax", "ay", "life", "radius", "kind"] as const;

type View = Float32Array | Float64Array | Uint16Array;
type Views = Readonly<Record<string, View>>;

/** The usual columns have one shape in every pool, which keeps their accessors fast. `all` has the others too. */
export type BulletViews = Readonly<Record<(typeof NAMES)[number], View>> & { readonly all: Views };

function viewsFrom(entries: readonly (readonly [string, View])[]): BulletViews {
  const all = Object.fromEntries(entries);
  const { x, y, vx, vy, ax, ay, life, radius, kind } = all;
  return { x, y, vx, vy, ax, ay, life, radius, kind, all };
}

export function bulletViews(core: Core): BulletViews {
  return viewsFrom(
    core.schema.columns.map((column) => [
      column.name,
      new column.array(core.arena.buffer, addressOf(core, column), core.capacity) as View,
    ]),
  );
}

const initialOf = (name: string): number => BULLET_COLUMNS[name as "x"]?.initial ?? 0;

function ownViews(names: readonly string[]): BulletViews {
  const arrayOf = (name: string) =>
    name === "kind" ? Uint16Array : NAMES.includes(name as "x") ? Float32Array : Float64Array;
  return viewsFrom(names.map((name) => [name, arrayOf(name).of(initialOf(name))]));
}

/** Where a PooledBullet's accessors point: at values of its own while it is constructed, then at its slot. */
export class Binding {
  views: BulletViews;
  slot = 0;
  /** What the constructor assigned: a column and its value for each that is not the default. */
  private presets: (readonly [string, number])[] | undefined = undefined;
  /** The object's own fields as constructed, if they are to be put back for each new life. */
  private fields: Record<string, unknown> | undefined = undefined;

  /** `names` are the columns that the object has accessors for. */
  constructor(readonly names: readonly string[]) {
    this.views = ownViews(names);
  }

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "Binding";
  }

  /** Checks a newly made object, and notes its own fields unless the pool has a `reset` for them. */
  adopt(object: object, core: Core, restoreFields: boolean): void {
    for (const name of this.names) {
      if (Object.getOwnPropertyDescriptor(object, name)) {
        fail(
          "INVALID_OBJECT",
          `The field ${name} hides PooledBullet's accessor. Remove it, and assign this.${name} in the constructor.`,
        );
      }
      if (!core.schema.byName.has(name))
        fail("INVALID_OBJECT", `withColumns names ${name}, which the pool lacks. Add it to its fields or features.`);
      const value = this.views.all[name][this.slot];
      if (!Object.is(value, initialOf(name)) && value !== initialOf(name))
        this.presets = [...(this.presets ?? []), [name, value]];
    }
    if (restoreFields) this.fields = { ...object };
  }

  attach(views: BulletViews, slot: number): void {
    this.views = views;
    this.slot = slot;
  }

  detach(): void {
    this.attach(ownViews(this.names), 0);
  }

  /** Writes what the constructor assigned into a newly acquired slot. */
  applyPresets(): void {
    if (this.presets) for (const preset of this.presets) this.views.all[preset[0]][this.slot] = preset[1];
  }

  restoreFields(object: Record<string, unknown>): void {
    const fields = this.fields;
    if (!fields) return;
    for (const name in object) if (!(name in fields)) Reflect.deleteProperty(object, name);
    for (const name in fields) if (object[name] !== fields[name]) Reflect.set(object, name, fields[name]);
  }
}
