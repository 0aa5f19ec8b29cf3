// What a program's names stand for, beyond its own variables.
import type { Core } from "../pool/core/core";
import type { Column } from "../pool/core/schema";
import { describeUnknown } from "./advice";
import type { Value } from "./emitter";
import { refuse, type Token } from "./source";

/** What the module is given for a column or a linked array. With no `column`, it is a linked pool's slots. */
export interface Resource {
  readonly pool: Core;
  readonly column?: Column;
  isWritten: boolean;
}

export const BUILT_IN_NAMES = ["index", "PI", "Infinity"];

export class Names {
  readonly uniforms: ReadonlyMap<string, Value>;
  readonly resources = new Map<Value, Resource>();

  constructor(
    private readonly source: string,
    readonly core: Core,
    uniforms: readonly string[],
    private readonly links: ReadonlyMap<string, Core>,
  ) {
    this.uniforms = new Map(uniforms.map((name) => [name, { home: "input" }]));
  }

  resource(home: "column" | "linked", pool: Core, column?: Column): Value {
    for (const [value, known] of this.resources) {
      if (value.home === home && known.pool === pool && known.column === column) return value;
    }
    const value = { home };
    this.resources.set(value, { pool, column, isWritten: false });
    return value;
  }

  /** Refuses any other name, and suggests one of the columns or of `others`. */
  column(pool: Core, { text, at }: Token, others: readonly string[] = []): Column {
    const column = pool.schema.byName.get(text);
    if (!column)
      refuse(
        this.source,
        at,
        describeUnknown(others.length ? "name" : "column", text, [...pool.schema.byName.keys(), ...others]),
      );
    if (column.type === "f64")
      refuse(this.source, at, `${text} is an f64 column, and programs work in f32. Make it f32.`);
    return column;
  }

  linkedPool({ text, at }: Token): Core {
    const isHandle = this.core.schema.byName.get(text)?.type === "handle";
    const problem = isHandle
      ? `Name the pool that ${text} points into, with the option links: { ${text}: pool }.`
      : describeUnknown("link", text, [...this.links.keys(), "Math"]);
    return this.links.get(text) ?? refuse(this.source, at, problem);
  }
}
