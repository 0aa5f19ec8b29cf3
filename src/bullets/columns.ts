import { EDGE_BOUNCE, EDGE_CULL, EDGE_IGNORE, EDGE_WRAP } from "../../assembly/abi";
import type { Core } from "../core/core";
import type { Column, ColumnSpec } from "../core/schema";
import { fail, show } from "../errors";
import type { Fields, FieldType, NoFields } from "../fields";

/** The columns that each feature adds. */
interface FeatureColumns {
  turn: "turn";
  drag: "drag";
  accel: "accel" | "headingX" | "headingY";
  speedLimit: "minSpeed" | "maxSpeed";
  edge: "edge";
  timer: "timer";
  graze: "grazed";
}

/** Something that bullets can do beyond flying straight. A pool pays only for the features that it names. */
export type Feature = keyof FeatureColumns;

type StandardFields = Record<"x" | "y" | "vx" | "vy" | "ax" | "ay" | "life" | "radius", "f32"> & { kind: "u16" };
type FieldsOfFeatures<Used extends Feature> = {
  [Name in FeatureColumns[Used]]: Name extends "edge" | "grazed" ? "u8" : "f32";
};

/** All of a `BulletPool`'s fields: the standard ones, its features' and your own. */
export type BulletFields<F extends Fields, Used extends Feature, Previous extends boolean> = F &
  StandardFields &
  FieldsOfFeatures<Used> &
  ([Previous] extends [true] ? Record<"prevX" | "prevY", "f32"> : NoFields);

/** The values of the `edge` column: what a bullet does at the bounds. */
export const Edge = { cull: EDGE_CULL, ignore: EDGE_IGNORE, bounce: EDGE_BOUNCE, wrap: EDGE_WRAP } as const;

export const FEATURES: readonly Feature[] = ["turn", "drag", "accel", "speedLimit", "edge", "timer", "graze"];

/** What turns a column on. */
type Switch = Feature | "trackPrevious";

/** In the order of `Bullets` in assembly/bullets/layout.ts. */
export const BULLET_COLUMNS: readonly (readonly [name: string, type: FieldType, initial: number, needs?: Switch])[] = [
  ["x", "f32", 0],
  ["y", "f32", 0],
  ["vx", "f32", 0],
  ["vy", "f32", 0],
  ["ax", "f32", 0],
  ["ay", "f32", 0],
  ["life", "f32", Infinity],
  ["radius", "f32", 0],
  ["kind", "u16", 0],
  // NaN stands for "has not moved yet", so a position written after acquire() is not drawn flying in from 0.
  ["prevX", "f32", NaN, "trackPrevious"],
  ["prevY", "f32", NaN, "trackPrevious"],
  ["turn", "f32", 0, "turn"],
  ["drag", "f32", 0, "drag"],
  ["accel", "f32", 0, "accel"],
  ["headingX", "f32", 1, "accel"],
  ["headingY", "f32", 0, "accel"],
  ["minSpeed", "f32", 0, "speedLimit"],
  ["maxSpeed", "f32", Infinity, "speedLimit"],
  ["edge", "u8", EDGE_CULL, "edge"],
  ["timer", "f32", Infinity, "timer"],
  ["grazed", "u8", 0, "graze"],
];

/** Which of the standard columns a pool has. Your own field may take the name of one that it lacks. */
export class StandardColumns {
  readonly specs: ColumnSpec[] = [];
  readonly names = new Set<string>();

  constructor(readonly switches: readonly Switch[]) {
    for (const [name, type, initial, needs] of BULLET_COLUMNS) {
      if (needs && !switches.includes(needs)) continue;
      this.specs.push([name, type, initial]);
      this.names.add(name);
    }
  }

  require(needs: Switch, user: string): void {
    if (this.switches.includes(needs)) return;
    fail(
      "FEATURE_OFF",
      `${user} needs the pool option ${needs === "trackPrevious" ? `${needs}: true` : `features: ["${needs}"]`}.`,
    );
  }

  /** Tells the module where they are. */
  bind(core: Core): void {
    core.wasm.initBullets(core.address);
    BULLET_COLUMNS.forEach(([name], position) => {
      if (this.names.has(name)) core.wasm.bindColumn(core.address, position, core.addressOf(this.find(core, name)));
    });
  }

  /** Any of the pool's columns, by a name that a user gave. */
  find(core: Core, name: string): Column {
    const column = core.schema.byName.get(name);
    if (column) return column;
    const needs = BULLET_COLUMNS.find(([standard]) => standard === name)?.[3];
    if (needs) this.require(needs, name);
    fail("UNKNOWN_COLUMN", `There is no column ${show(name)}. Use ${[...core.schema.byName.keys()].join(", ")}.`);
  }
}
