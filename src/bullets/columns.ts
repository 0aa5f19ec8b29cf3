import { BULLET_COLUMNS } from "../../assembly/abi/columns";
import { EDGE_BOUNCE, EDGE_CULL, EDGE_IGNORE, EDGE_WRAP } from "../../assembly/abi/constants";
import { fail, show } from "../common/errors";
import type { Fields, FieldType, NoFields } from "../common/fields";
import type { Core } from "../pool/core/core";
import type { Column, ColumnSpec, Schema } from "../pool/core/schema";

type Table = typeof BULLET_COLUMNS;
export type StandardName = keyof Table;
type NeedOf<Name extends StandardName> = Table[Name] extends { needs: readonly (infer Need)[] } ? Need : "nothing";
type FieldsThatNeed<Need> = {
  [Name in StandardName as NeedOf<Name> extends Need ? Name : never]: Table[Name]["type"];
};

/** What turns a column on. */
type Switch = Exclude<{ [Name in StandardName]: NeedOf<Name> }[StandardName], "nothing">;

/** Something that bullets can do beyond flying straight: `"turn"`, `"drag"`, `"accel"`, `"speedLimit"`, `"edge"`, `"timer"` or `"graze"`. A pool pays only for the features that it names. */
export type Feature = Exclude<Switch, "trackPrevious">;

type ColumnOf<Need> = { [Name in StandardName]: Need extends NeedOf<Name> ? Name : never }[StandardName];
type FeatureColumns = { [Need in Feature]: ColumnOf<Need> };

/** All of a `BulletPool`'s fields: the standard ones, its features' and your own. */
export type BulletFields<F extends Fields, Used extends Feature, Previous extends boolean> = F &
  FieldsThatNeed<"nothing"> & { [Name in FeatureColumns[Used]]: Table[Name]["type"] } & ([Previous] extends [true]
    ? FieldsThatNeed<"trackPrevious">
    : NoFields);

/** The values of the `edge` column: what a bullet does at the bounds. */
export const Edge = { cull: EDGE_CULL, ignore: EDGE_IGNORE, bounce: EDGE_BOUNCE, wrap: EDGE_WRAP } as const;

/** A row of the table. */
export interface Rule {
  readonly type: FieldType;
  readonly initial: number;
  readonly limits: Table[StandardName]["limits"];
  readonly needs?: readonly Switch[];
  readonly reset?: boolean;
  readonly since?: number;
}

const allRules = (): [string, Rule][] => Object.entries(BULLET_COLUMNS);

export function allFeatures(): Switch[] {
  return [...new Set(allRules().flatMap(([, { needs }]) => needs ?? []))].filter((need) => need !== "trackPrevious");
}

/** Which of the standard columns a pool has. Your own field may take the name of one that it lacks. */
export class StandardColumns {
  readonly rules: ReadonlyMap<string, Rule>;
  readonly specs: readonly ColumnSpec[];
  /** Those that a move uses. */
  readonly moved: readonly string[];

  constructor(private readonly switches: readonly Switch[]) {
    const rules = allRules().filter(([, { needs }]) => needs?.some((need) => switches.includes(need)) ?? true);
    this.rules = new Map(rules);
    this.specs = rules.map(([name, { type, initial, since }]) => [name, type, initial, since]);
    this.moved = [...MOTION, "life", ...rules.flatMap(([name, { reset }]) => (reset && name !== "kind" ? [name] : []))];
  }

  demand(needs: Switch, user: string): void {
    if (this.switches.includes(needs)) return;
    fail(
      "FEATURE_OFF",
      `${user} needs the pool option ${needs === "trackPrevious" ? `${needs}: true` : `features: ["${needs}"]`}.`,
    );
  }

  /** Any of the pool's columns, by a name that a user gave. */
  find(schema: Schema, name: string): Column {
    return schema.byName.get(name) ?? this.refuse(schema, name);
  }

  private refuse(schema: Schema, name: string): never {
    const needs = new Map(allRules()).get(name)?.needs;
    if (needs) this.demand(needs[0], name);
    fail("UNKNOWN_COLUMN", `There is no column ${show(name)}. Use ${[...schema.byName.keys()].join(", ")}.`);
  }
}

// The columns that calls use.
export const POSITION = ["x", "y"];
export const CIRCLE = ["x", "y", "radius"];
export const MOTION = ["x", "y", "vx", "vy"];
export const CULLED = ["x", "y", "life"];

/** Refuses to use a column in place of a number that the pool's objects keep to themselves. */
export function checkColumns({ columnGuard }: Core, names: readonly string[]): void {
  for (let i = 0; columnGuard && i < names.length; i++) columnGuard.check(names[i]);
}
