import type * as Syntax from "acorn";
import { readOptions } from "../common/checks";
import { reject } from "../common/errors";
import type { NoFields } from "../common/fields";
import { attachState, hide, Opaque } from "../common/opaque";
import { type Call, notifyAndRelease } from "../pool/core/pending";
import type { Filter } from "../pool/filter";
import type { AnyPool } from "../pool/pool";
import { Lowering } from "./lower/lowering";
import { Routine } from "./lower/routine";
import { ProgramNames } from "./names";
import { checkInputNames, coreOfPool, readLinks, readTables, readUniforms, Uniforms } from "./options";
import { Runner, valueAt } from "./run/runner";
import { onlyFunctionOf, parseFunction, parseText } from "./syntax/parse";
import { Problem, refuseCode } from "./syntax/source";

type WithColumns = AnyPool & { readonly columns?: object };
type NumbersOf<P extends WithColumns> = {
  -readonly [Name in keyof P["columns"] as P["columns"][Name] extends Float64Array ? never : Name]: number;
};
type Links = Readonly<Record<string, WithColumns>>;

/** Makes a misspelt link an error, where both the columns and the links are known. */
type KnownLinks<P extends WithColumns, L> = string extends keyof L
  ? unknown
  : [keyof P["columns"]] extends [never]
    ? unknown
    : Record<Exclude<keyof L, keyof P["columns"]>, never>;

/** A program's first parameter: the element's columns, its links and its `index`. */
export type ProgramElement<P extends WithColumns, L extends Links = NoFields> = NumbersOf<P> & {
  readonly [Name in keyof L]: Readonly<NumbersOf<L[Name]>>;
} & { readonly index: number };

/** A program's third parameter. */
export interface ProgramTools {
  /** Releases the element after the run. */
  release(): void;
  /** Has `onNotify` called for the element after the run, with the last value given, or 0. */
  notify(value?: number | boolean): void;
  /** Even over [0, 1), and the same in a replay. `Math.random()` means this too. */
  random(): number;
  /** A hash of a number, spread evenly over [0, 1). */
  noise(value: number): number;
  /** The nearest number from `low` to `high`. */
  clamp(value: number, low: number, high: number): number;
  /** `a + (b - a) * share`. */
  mix(a: number, b: number, share: number): number;
}

/** How to make a `Program`. */
export interface ProgramOptions<
  Uniform extends string = never,
  L = Readonly<Record<string, AnyPool>>,
  TableName extends string = string,
> {
  /** Numbers that are the same for every element, with their first values. */
  readonly uniforms?: Readonly<Record<Uniform, number>>;
  /** The pool that each `handle` column points into, such as `{ owner: bosses }`. It may be the program's own. */
  readonly links?: L;
  /** Arrays of up to 1,048,576 entries, which the program reads as they are when each run begins. */
  readonly tables?: Readonly<Record<TableName, Float32Array | Int32Array | Uint8Array>>;
  /** Runs after the program for each element that called `notify`, by ascending index. */
  readonly onNotify?: (index: number, value: number) => void;
  /** Whether to compile it to WebAssembly where the host allows that. The default is true. The results are the same either way. */
  readonly compile?: boolean;
}

type OnNotify = (index: number, value: number) => void;

const callPlain: Call<OnNotify> = (onNotify, slot) => onNotify(slot, 0);
const callWithValue: Call<OnNotify> = (onNotify, slot, entries, at) => onNotify(slot, valueAt(entries, at));

interface State {
  readonly runner: Runner;
  readonly uniforms: Uniforms;
  readonly onNotify: OnNotify | undefined;
}

const STATE = /* @__PURE__ */ Symbol("program");

function lower(routine: Routine, names: ProgramNames, source: unknown): void {
  const parsed = typeof source === "string" ? parseText(source) : parseFunction(source);
  if (parsed instanceof Problem) refuseCode([parsed]);
  const [tree, text] = parsed;
  const code = tree.type === "Program" ? (onlyFunctionOf(tree as Syntax.Program, text) ?? tree) : tree;
  const isBare = code.type === "Program";
  const lowering = new Lowering(routine.values, routine.flow, isBare ? names.ofString : names.ofFunction);
  const problems = lowering.collect(() =>
    isBare
      ? lowering.program([code as Syntax.Program, text])
      : lowering.inline([code as Syntax.Function, text], names.parameters),
  );
  if (problems.length > 0) refuseCode(problems.slice(0, 1));
}

/**
 * Your own behaviour for each element of a pool, in a subset of JavaScript, which runs as WebAssembly. The source is a
 * function, whose text is read and which is never called, or a string.
 */
export class Program<
  const Uniform extends string = never,
  P extends WithColumns = WithColumns,
  L extends Links = NoFields,
  TableName extends string = never,
> extends Opaque {
  /** @internal */
  declare readonly [STATE]: () => State;

  constructor(
    pool: P,
    source:
      | string
      | ((
          element: ProgramElement<P, L>,
          inputs: Readonly<Record<Uniform, number> & Record<TableName, ArrayLike<number>>>,
          tools: ProgramTools,
        ) => unknown),
    options: ProgramOptions<Uniform, L & KnownLinks<P, L>, TableName> = {},
  ) {
    super();
    const core = coreOfPool("pool", pool, "INVALID_ARGUMENT");
    if (typeof source !== "string" && typeof source !== "function") reject("source", source, "a function or a string");
    const {
      uniforms = {},
      links = {},
      tables = {},
      onNotify,
      compile = true,
    } = readOptions(options, {
      uniforms: "",
      links: "",
      tables: "",
      onNotify: "function",
      compile: "boolean",
    });
    const entries = readUniforms(uniforms);
    const arrays = readTables(tables);
    const uniformNames = entries.map(([name]) => name);
    checkInputNames([...uniformNames, ...arrays.keys()], typeof source === "string" ? core : undefined);
    const routine = new Routine();
    const names = new ProgramNames(routine, core, uniformNames, arrays, readLinks(core, links));
    lower(routine, names, source);
    const runner = new Runner(routine, core, compile);
    attachState(this, STATE, hide({ runner, uniforms: new Uniforms(runner, names.uniforms, entries), onNotify }));
  }

  /** The values that the next run will see. Assigning an object sets those that it has. */
  get uniforms(): Record<Uniform, number> {
    return this[STATE]().uniforms.view as Record<Uniform, number>;
  }

  set uniforms(values: Record<Uniform, number>) {
    this[STATE]().uniforms.assign(values);
  }

  /** Whether it was compiled to WebAssembly. If not, it is interpreted, with the same results. */
  get isCompiled(): boolean {
    return this[STATE]().runner.isCompiled;
  }

  /** Runs once for each active element, or for those that pass a filter. Returns how many it released. */
  run(filter?: Filter): number {
    const { runner, onNotify } = this[STATE]();
    runner.checkColumns();
    const arena = runner.sweep(filter);
    return arena
      ? notifyAndRelease(runner.core, arena, runner.width, onNotify, runner.width > 2 ? callWithValue : callPlain)
      : 0;
  }
}
