// Checking what a program is given, and its uniforms from then on.
import { TYPE_F32, TYPE_I32, TYPE_U8 } from "../../assembly/abi/constants";
import { checkInteger, isTypedArray, OPTION, readRecord } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields } from "../common/fields";
import { CORE, type Core } from "../pool/core/core";
import { Pool } from "../pool/pool";
import type { Input, Table } from "./lower/routine";
import { type Runner, wordsOf } from "./run/runner";
import { describeUnknown } from "./syntax/advice";

const MAX_ENTRIES = 2 ** 20;
const TABLE_TYPES = { Float32Array: TYPE_F32, Int32Array: TYPE_I32, Uint8Array: TYPE_U8 };

export function coreOfPool(name: string, pool: unknown, code = OPTION): Core {
  if (!(pool instanceof Pool)) reject(name, pool, "a Pool or a BulletPool", code);
  return (pool as Pool<Fields>)[CORE]();
}

function checkUniform(name: string, value: unknown, code?: typeof OPTION): asserts value is number {
  if (typeof value !== "number" || Number.isNaN(value)) reject(`uniforms.${name}`, value, "a number", code);
}

export function readUniforms(uniforms: object, code = OPTION): [string, number][] {
  return Object.entries(readRecord("uniforms", uniforms, code)).map(([name, value]) => {
    checkUniform(name, value, code);
    return [name, value];
  });
}

export function readTables(tables: object): Map<string, [Table, number]> {
  return new Map(
    Object.entries(readRecord("tables", tables)).map(([name, table]) => {
      const [, type] =
        Object.entries(TABLE_TYPES).find(([type]) => isTypedArray(table, type)) ??
        reject(`tables.${name}`, table, "a Float32Array, an Int32Array or a Uint8Array", OPTION);
      checkInteger(`The length of tables.${name}`, (table as Table).length, 0, MAX_ENTRIES, OPTION);
      return [name, [table as Table, type]];
    }),
  );
}

/** In a string they are bare names, which the columns of `core` are too. */
export function checkInputNames(names: readonly string[], core: Core | undefined): void {
  for (const [i, name] of names.entries()) {
    const isTaken = core && (core.schema.byName.has(name) || ["index", "Infinity", "Math"].includes(name));
    if (isTaken || names.indexOf(name) !== i)
      fail(OPTION, `${show(name)} is the name of a column, a uniform or part of the language. Use another name.`);
  }
}

export function readLinks(core: Core, links: object): Map<string, Core> {
  return new Map(
    Object.entries(readRecord("links", links)).map(([name, pool]) => {
      if (core.schema.byName.get(name)?.type !== "handle")
        fail(OPTION, `links names ${show(name)}, which is not a handle column of the pool.`);
      return [name, coreOfPool(`links.${name}`, pool)];
    }),
  );
}

export class Uniforms {
  /** Its accessors check each value when it is set, and put it where a run needs it. */
  readonly view: Record<string, number>;

  constructor(runner: Runner, inputs: ReadonlyMap<string, Input>, entries: readonly [string, number][]) {
    const given = new Float64Array(entries.length);
    // With a prototype of its own, its shape is not one that another program's accessors have made slow.
    this.view = Object.create({});
    for (const [i, [name, first]] of entries.entries()) {
      const [word, wideWord] = wordsOf(inputs.get(name) as Input);
      const set = (value: number): void => {
        checkUniform(name, value);
        given[i] = value;
        runner.set(word, wideWord, value);
      };
      Object.defineProperty(this.view, name, { enumerable: true, get: () => given[i], set });
      set(first);
    }
    Object.seal(this.view);
  }

  assign(values: object): void {
    const entries = readUniforms(values, "INVALID_ARGUMENT");
    const known = Object.keys(this.view);
    for (const [name] of entries)
      if (!known.includes(name)) fail("INVALID_ARGUMENT", describeUnknown("uniform", name, known));
    for (const [name, value] of entries) this.view[name] = value;
  }
}
