import { OPTION, readOptions, readRecord } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields } from "../common/fields";
import { attachState, hide, Opaque } from "../common/opaque";
import { CORE, type Core } from "../pool/core/core";
import type { Filter } from "../pool/filter";
import { type AnyPool, Pool } from "../pool/pool";
import { compile } from "./compile";
import { BUILT_IN_NAMES, Names } from "./names";
import { KEYWORDS } from "./parse";
import { Runner } from "./runner";

/** How to make a `Program`. */
export interface ProgramOptions<Uniform extends string = never> {
  /** Numbers that are the same for every element, with their first values. */
  readonly uniforms?: Readonly<Record<Uniform, number>>;
  /** The pool that each `handle` column points into, such as `{ owner: bosses }`. It may be the program's own. */
  readonly links?: Readonly<Record<string, AnyPool>>;
  /** Runs after the program for each element that called `notify()`, by ascending index. */
  readonly onNotify?: (index: number) => void;
}

const RUNNER = /* @__PURE__ */ Symbol("program");

function coreOf(name: string, pool: unknown, code = OPTION): Core {
  if (!(pool instanceof Pool)) reject(name, pool, "a Pool or a BulletPool", code);
  return (pool as Pool<Fields>)[CORE]();
}

function checkUniform(name: string, value: unknown, code?: typeof OPTION): void {
  if (typeof value !== "number" || Number.isNaN(value)) reject(`uniforms.${name}`, value, "a number", code);
}

function readUniforms(core: Core, uniforms: object): [string, number][] {
  const entries = Object.entries(readRecord("uniforms", uniforms)) as [string, number][];
  for (const [name, value] of entries) {
    checkUniform(name, value, OPTION);
    const isTaken = core.schema.byName.has(name) || [...BUILT_IN_NAMES, ...KEYWORDS.split(" "), "Math"].includes(name);
    if (isTaken)
      fail(OPTION, `uniforms.${name} has the name of a column, or of part of the language. Use another name.`);
  }
  return entries;
}

function readLinks(core: Core, links: object): Map<string, Core> {
  return new Map(
    Object.entries(readRecord("links", links)).map(([name, pool]) => {
      if (core.schema.byName.get(name)?.type !== "handle")
        fail(OPTION, `links names ${show(name)}, which is not a handle column of the pool.`);
      return [name, coreOf(`links.${name}`, pool)];
    }),
  );
}

/** Accessors check each value when it is set, and put it where a run needs it. */
function createUniforms(entries: readonly [string, number][], inputs: Float32Array): object {
  const given = Float64Array.from(entries, ([, value]) => value);
  inputs.set(given);
  // With a prototype of its own, its shape is not one that another program's accessors have made slow.
  const uniforms = Object.create({});
  for (const [i, [name]] of entries.entries()) {
    Object.defineProperty(uniforms, name, {
      enumerable: true,
      get: () => given[i],
      set(value: number) {
        checkUniform(name, value);
        given[i] = value;
        inputs[i] = value;
      },
    });
  }
  return Object.seal(uniforms);
}

/** Your own behaviour for each element of a pool, written in a subset of JavaScript and run in the module. */
export class Program<const Uniform extends string = never> extends Opaque {
  /** The values that the next run will see. */
  readonly uniforms: Record<Uniform, number>;
  /** @internal */
  declare readonly [RUNNER]: () => Runner;

  constructor(pool: AnyPool, source: string, options: ProgramOptions<Uniform> = {}) {
    super();
    const core = coreOf("pool", pool, "INVALID_ARGUMENT");
    if (typeof source !== "string") reject("source", source, "a string");
    const {
      uniforms = {},
      links = {},
      onNotify,
    } = readOptions(options, { uniforms: "", links: "", onNotify: "function" });
    const entries = readUniforms(core, uniforms);
    const names = new Names(
      source,
      core,
      entries.map(([name]) => name),
      readLinks(core, links),
    );
    const runner = new Runner(compile(source, names), names, onNotify);
    this.uniforms = createUniforms(entries, runner.inputs) as Record<Uniform, number>;
    attachState(this, RUNNER, hide(runner));
  }

  /** Runs once for each active element, or for those that pass a filter. Returns how many it released. */
  run(filter?: Filter): number {
    return this[RUNNER]().run(filter);
  }
}
