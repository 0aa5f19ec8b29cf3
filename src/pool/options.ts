import { MAX_CAPACITY } from "../../assembly/abi/constants";
import { checkChoice, checkInteger, OPTION, type OptionTypes } from "../common/checks";
import { fail, reject } from "../common/errors";
import type { Fields, NoFields } from "../common/fields";
import { saltFor } from "../common/handle";
import { Core } from "./core/core";
import type { ReleaseReason } from "./core/events";
import { LeakLog } from "./core/leak-log";
import type { ExtensionSize } from "./core/place";
import { type ColumnSpec, Schema, specsOf } from "./core/schema";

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

/** The options are a copy from `readOptions`. */
export function createCore(
  options: PoolOptions<Fields>,
  standardColumns: readonly ColumnSpec[] = [],
  extensionSize?: ExtensionSize,
): Core {
  const { capacity, whenFull = "refuse", id, onRelease, onFree } = options;
  checkInteger("capacity", capacity, 1, MAX_CAPACITY, OPTION);
  checkChoice("whenFull", whenFull, ["refuse", "evict"]);
  if (id !== undefined && typeof id !== "string" && !Number.isFinite(id))
    reject("id", id, "a string or a number", OPTION);
  const specs = specsOf(options.fields);
  for (const [name] of standardColumns) {
    if (specs.some(([own]) => own === name)) fail(OPTION, `fields.${name} is a standard column. Use another name.`);
  }

  const core = new Core(new Schema([...standardColumns, ...specs]), capacity, saltFor(id), extensionSize);
  core.id = id;
  core.luck = id === undefined ? core.salt + 1 : 0;
  core.evicts = whenFull === "evict";
  core.events.onRelease = onRelease;
  core.events.onFree = onFree;
  if (onRelease || onFree) core.observe();
  if (options.debug) core.leakLog = new LeakLog();
  return core;
}
