// What a program's names stand for: bare in a string, and as members of its three parameters in a function.

import { SIGNAL_NOTIFY, SIGNAL_RELEASE } from "../../assembly/abi/constants";
import { shorten } from "../common/errors";
import type { Core } from "../pool/core/core";
import type { Column } from "../pool/core/schema";
import { kindSelectors } from "../pool/filter";
import { callable, mathMembers, mathOf, namespace, plainTools } from "./lower/library";
import type { Context } from "./lower/lowering";
import type { Input, Routine, Table } from "./lower/routine";
import { refuse, type StaticObject, type Value } from "./lower/values";
import { describeUnknown } from "./syntax/advice";

export class ProgramNames {
  readonly uniforms = new Map<string, Input>();
  private readonly inputs = new Map<string, Value>();
  private readonly tools: Map<string, Value>;
  private readonly maths: Map<string, Value>;
  private readonly math: StaticObject;

  constructor(
    private readonly routine: Routine,
    private readonly core: Core,
    uniforms: readonly string[],
    tables: ReadonlyMap<string, readonly [Table, number]>,
    private readonly links: ReadonlyMap<string, Core>,
  ) {
    const { values, random } = routine;
    for (const name of uniforms) this.uniforms.set(name, routine.input());
    for (const [name, input] of this.uniforms) this.inputs.set(name, input);
    for (const [name, [entries, type]] of tables) this.inputs.set(name, routine.table(name, entries, type));
    const signal = (name: string, number: number, most: number): [string, Value] => [
      name,
      callable(name, [0, most], (given) => {
        routine.raise(
          number,
          given.map((each) => values.scalar(each)),
        );
        return values.undefined;
      }),
    ];
    this.tools = new Map([
      signal("release", SIGNAL_RELEASE, 0),
      signal("notify", SIGNAL_NOTIFY, 1),
      ["random", random],
      ...plainTools(values),
    ]);
    this.maths = mathMembers(values, random);
    this.math = mathOf(this.maths);
  }

  private get columns(): string[] {
    return [...this.core.schema.byName.keys(), "index"];
  }

  private link(handles: Column): StaticObject {
    const { name } = handles;
    const pool =
      this.links.get(name) ??
      refuse(`Name the pool that ${name} points into, with the option links: { ${name}: pool }.`);
    const { isActive, read } = this.routine.link(handles, pool);
    return {
      misuse: "",
      scalar: this.routine.values.boolean(isActive),
      get(key) {
        const column =
          pool.schema.byName.get(key) ?? refuse(describeUnknown("column", key, [...pool.schema.byName.keys()]));
        return column.type === "handle" ? refuse("A link can be followed only once, as in owner.x.") : read(column);
      },
      set: (key) => refuse(`${name}.${key} is read-only. Use notify() to change another element.`),
    };
  }

  private ofElement(name: string): Value | undefined {
    const { routine } = this;
    const column = this.core.schema.byName.get(name);
    if (!column) return name === "index" ? routine.index : undefined;
    return column.type === "handle" ? this.link(column) : routine.read(column);
  }

  private assign(name: string, value: Value): boolean {
    const { routine } = this;
    const column = this.core.schema.byName.get(name);
    if (column?.type === "handle") refuse(`${name} is a handle column, which is read-only here. Use notify().`);
    if (name === "kind" && kindSelectors.has(this.core)) refuse("kind is read-only. Use notify(), and setKind there.");
    if (column) routine.write(column, routine.values.scalar(value));
    return !!column;
  }

  get ofString(): Context {
    const { inputs, tools, maths } = this;
    return {
      find: (name) =>
        this.ofElement(name) ??
        inputs.get(name) ??
        tools.get(name) ??
        maths.get(name) ??
        (name === "Math" ? this.math : undefined),
      trustsHelpers: false,
      assign: (name, value) => this.assign(name, value),
      describeUnknown: (name, locals, isCalled) =>
        describeUnknown("name", name, [
          ...(isCalled ? [...tools.keys(), ...maths.keys()] : []),
          ...this.columns,
          ...inputs.keys(),
          ...locals,
          "PI",
          "Math",
        ]),
    };
  }

  get ofFunction(): Context {
    return {
      find: (name) => (name === "Math" ? this.math : undefined),
      trustsHelpers: true,
      describeUnknown: (name, _, isCalled) => {
        const shown = shorten(name, 40);
        if (this.tools.has(name)) return `Take ${name} from the third parameter, as in (b, uniforms, { ${name} }).`;
        if (this.inputs.has(name)) return `Take ${name} from the second parameter, as in (b, { ${name} }).`;
        if (this.maths.has(name)) return `Write Math.${name}.`;
        if (this.columns.includes(name)) return `Write b.${name}, where b is the first parameter.`;
        const remedy = isCalled
          ? "Write it inside the function, or call it from onNotify."
          : `Pass it as a uniform: uniforms: { ${shown} }.`;
        return `${shown} is outside the function, which sees no outer name. ${remedy}`;
      },
    };
  }

  /** A function's three arguments. */
  get parameters(): Value[] {
    const unknown = (name: string): never =>
      refuse(name === "index" ? "index is read-only." : describeUnknown("column", name, this.columns));
    const element: StaticObject = {
      misuse: "This is the element. Use one of its columns, as in b.x.",
      get: (name) => this.ofElement(name) ?? unknown(name),
      set: (name, value) => void (this.assign(name, value) || unknown(name)),
    };
    return [
      element,
      namespace("uniform or table", "These are the uniforms. Use one of them.", this.inputs),
      namespace("tool", "These are the tools. Call one of them.", this.tools),
    ];
  }
}
