import { BULLET_COLUMNS } from "../../../assembly/abi/columns";
import { checkInteger } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import type { Binding } from "../../objects/binding";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import type { Column } from "../../pool/core/schema";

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

/** By a pool's header view, which stands for its present place. */
const viewsByPlace = /* @__PURE__ */ new WeakMap<object, BulletViews>();

function bulletViews(core: Core): BulletViews {
  const view = (column: Column) => new column.array(core.arena.buffer, addressOf(core, column), core.capacity) as View;
  const views =
    viewsByPlace.get(core.header) ?? viewsFrom(core.schema.columns.map((column) => [column.name, view(column)]));
  viewsByPlace.set(core.header, views);
  return views;
}

const initialOf = (name: string): number => BULLET_COLUMNS[name as "x"]?.initial ?? 0;

function ownViews(names: readonly string[]): BulletViews {
  const arrayOf = (name: string) =>
    name === "kind" ? Uint16Array : NAMES.includes(name as "x") ? Float32Array : Float64Array;
  return viewsFrom(names.map((name) => [name, arrayOf(name).of(initialOf(name))]));
}

/** Where a PooledBullet's accessors point: at values of its own while it is constructed, then at its slot. */
export class BulletBinding implements Binding {
  views: BulletViews;
  slot = 0;
  isRecording = true;
  /** The columns that the constructor assigned to, and then those that the last `reset` did. */
  private readonly presetNames: string[] = [];
  private readonly presetValues: number[] = [];
  private constructed = 0;
  private presets = 0;

  /** `names` are the columns that the object has accessors for. */
  constructor(readonly names: readonly string[]) {
    this.views = ownViews(names);
  }

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "Binding";
  }

  /** Every assignment that is not of a plain number, in play, comes here first. */
  admit(name: string, value: unknown): void {
    if (name === "kind") checkInteger("kind", value, 0, 65535, "UNKNOWN_KIND");
    else if (typeof value !== "number" && typeof value !== "boolean") reject(name, value, "a number");
    if (!this.isRecording) return;
    let at = this.constructed;
    while (at < this.presets && this.presetNames[at] !== name) at++;
    this.presetNames[at] = name;
    this.presetValues[at] = +value;
    this.presets = Math.max(this.presets, at + 1);
  }

  beginReset(): void {
    this.presets = this.constructed;
    this.isRecording = true;
  }

  adopt(object: object, core: Core): void {
    if (!core.kindSelector) fail("INVALID_OBJECT", "A PooledBullet needs the option pool: a BulletPool.");
    this.isRecording = false;
    this.constructed = this.presets;
    for (const { name } of core.schema.columns) {
      if (this.names.includes(name) || !Object.getOwnPropertyDescriptor(object, name)) continue;
      fail(
        "INVALID_OBJECT",
        `The field ${name} hides the pool's column. Extend withColumns("${name}") and assign this.${name} in the constructor, or rename it.`,
      );
    }
    for (const name of this.names) {
      if (Object.getOwnPropertyDescriptor(object, name)) {
        fail(
          "INVALID_OBJECT",
          `The field ${name} hides PooledBullet's accessor. Remove it, and assign this.${name} in the constructor.`,
        );
      }
      if (!core.schema.byName.has(name))
        fail("INVALID_OBJECT", `withColumns names ${name}, which the pool lacks. Add it to its fields or features.`);
    }
  }

  attach(core: Core, slot: number): void {
    this.views = bulletViews(core);
    this.slot = slot;
  }

  detach(): void {
    this.views = ownViews(this.names);
    this.slot = 0;
  }

  applyPresets(): void {
    for (let i = 0; i < this.presets; i++) this.views.all[this.presetNames[i]][this.slot] = this.presetValues[i];
  }
}
