import { MAX_CAPACITY } from "../assembly/abi";
import { checkChoice, checkInteger, checkOptions, OPTION, type OptionTypes } from "./checks";
import { Core } from "./core/core";
import { LeakLog } from "./core/leak-log";
import { type ColumnSpec, Schema, specsOf } from "./core/schema";
import { fail, reject } from "./errors";
import type { Fields, NoFields } from "./fields";
import { saltFor } from "./handle";

/** Why an element left the used list. The last three come from `step` and `cull`. */
export type ReleaseReason = "released" | "cleared" | "evicted" | "expired" | "outOfBounds" | "notFinite";

/** How to make a `Pool`. */
export interface PoolOptions<F extends Fields = NoFields> {
  /** How many elements can exist at once, from 1 to 4,194,304. */
  readonly capacity: number;
  /** Your columns, such as `{ hp: "f32", owner: "handle" }`. */
  readonly fields?: F;
  /** What acquiring from a full pool does: `"refuse"` (the default), or `"evict"` the oldest element that nobody else references. */
  readonly whenFull?: "refuse" | "evict";
  /** Pools with the same id give the same handles for the same calls, as replays and lockstep need. */
  readonly id?: string | number;
  /** Records where each reference is taken, for `retained()`. It is slow. */
  readonly debug?: boolean;
  /** Runs once for each element that leaves the used list, with its columns readable. `addRef` here retains it. */
  readonly onRelease?: (index: number, reason: ReleaseReason) => void;
  /** Runs once for each element whose last reference is gone, before its slot can be reused. */
  readonly onFree?: (index: number) => void;
}

export const POOL_OPTIONS: OptionTypes = {
  capacity: "",
  fields: "",
  whenFull: "",
  id: "",
  debug: "boolean",
  onRelease: "function",
  onFree: "function",
};

/** A subclass that passes its standard columns has checked the names of the options itself. */
export function createCore(options: PoolOptions<Fields>, standardColumns?: readonly ColumnSpec[]): Core {
  if (!standardColumns) checkOptions(options, POOL_OPTIONS);
  const { capacity, whenFull = "refuse", id, onRelease, onFree } = options;
  checkInteger("capacity", capacity, 1, MAX_CAPACITY, OPTION);
  checkChoice("whenFull", whenFull, ["refuse", "evict"]);
  if (id !== undefined && typeof id !== "string" && !Number.isFinite(id))
    reject("id", id, "a string or a number", OPTION);
  const specs = specsOf(options.fields);
  for (const [name] of standardColumns ?? []) {
    if (specs.some(([own]) => own === name)) fail(OPTION, `fields.${name} is a standard column. Use another name.`);
  }

  const core = new Core(new Schema([...(standardColumns ?? []), ...specs]), capacity, saltFor(id), !!standardColumns);
  core.evicts = whenFull === "evict";
  core.events.onRelease = onRelease;
  core.events.onFree = onFree;
  if (onRelease || onFree) core.observe();
  if (options.debug) core.leakLog = new LeakLog();
  return core;
}
