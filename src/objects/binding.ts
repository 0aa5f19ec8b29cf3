import { BULLET_COLUMNS } from "../../assembly/abi/columns";
import { fail } from "../common/errors";
import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import type { Column } from "../core/schema";

/** The columns that `PooledBullet` has accessors for. */
const NAMES = ["x", "y", "vx", "vy", "ax", "ay", "life", "radius", "kind"] as const;
type Name = (typeof NAMES)[number];

export type BulletViews = Readonly<Record<Name, Float32Array | Uint16Array>>;

function viewsFrom(make: (name: Name) => Float32Array | Uint16Array): BulletViews {
  return Object.fromEntries(NAMES.map((name) => [name, make(name)])) as BulletViews;
}

export function bulletViews(core: Core): BulletViews {
  return viewsFrom((name) => {
    const column = core.schema.byName.get(name) as Column;
    return new column.array(core.arena.buffer, addressOf(core, column), core.capacity) as Float32Array | Uint16Array;
  });
}

function ownViews(): BulletViews {
  return viewsFrom((name) => (name === "kind" ? Uint16Array : Float32Array).of(BULLET_COLUMNS[name].initial));
}

let nowhere: BulletViews | undefined;

/** Where a PooledBullet's accessors point: at values of its own while it is constructed, then at its slot. */
export class Binding {
  views: BulletViews = ownViews();
  slot = 0;
  /** What the constructor assigned: a column and its value for each that is not the default. */
  private presets: (readonly [Name, number])[] | undefined = undefined;
  /** The object's own fields as constructed, if they are to be put back for each new life. */
  private fields: Record<string, unknown> | undefined = undefined;

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "Binding";
  }

  /** Checks a newly made object, and notes its own fields unless the pool has a `reset` for them. */
  adopt(object: object, restoreFields: boolean): void {
    for (const name of NAMES) {
      if (Object.getOwnPropertyDescriptor(object, name)) {
        fail(
          "INVALID_OBJECT",
          `The field ${name} hides PooledBullet's accessor. Remove it, and assign this.${name} in the constructor.`,
        );
      }
      const value = this.views[name][this.slot];
      if (value !== BULLET_COLUMNS[name].initial) this.presets = [...(this.presets ?? []), [name, value]];
    }
    if (restoreFields) this.fields = { ...object };
  }

  attach(views: BulletViews, slot: number): void {
    this.views = views;
    this.slot = slot;
  }

  detach(): void {
    nowhere ??= ownViews();
    this.attach(nowhere, 0);
  }

  /** Writes what the constructor assigned into a newly acquired slot. */
  applyPresets(): void {
    if (this.presets) for (const preset of this.presets) this.views[preset[0]][this.slot] = preset[1];
  }

  restoreFields(object: Record<string, unknown>): void {
    const fields = this.fields;
    if (!fields) return;
    for (const name in object) if (!(name in fields)) Reflect.deleteProperty(object, name);
    for (const name in fields) if (object[name] !== fields[name]) Reflect.set(object, name, fields[name]);
  }
}
