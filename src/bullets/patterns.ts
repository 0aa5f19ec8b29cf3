import { NIL } from "../../assembly/abi";
import {
  checkCount,
  checkFinite,
  checkNonNegative,
  checkOptions,
  checkPoint,
  checkRecord,
  type OptionTypes,
} from "../checks";
import type { Core } from "../core/core";
import type { Fields } from "../fields";
import { checkHandleOutput } from "../handle";
import { checkList, type List } from "../list";
import type { BulletValues, Kind, Kinds } from "./kinds";

/** A ring of bullets, for `spawnRing`. Angles are radians from +x toward +y. */
export interface RingOptions<F extends Fields = Fields> {
  /** The centre's x. */
  readonly x: number;
  /** The centre's y. */
  readonly y: number;
  /** How many bullets. */
  readonly count: number;
  /** How fast each flies away from the centre. */
  readonly speed: number;
  /** The heading of a ring's first bullet, or of a fan's middle. The default is 0. */
  readonly angle?: number;
  /** A point to aim at. `angle` is then added to the direction of that point. */
  readonly aim?: { readonly x: number; readonly y: number };
  /** How far from the centre the bullets start. The default is 0. */
  readonly startRadius?: number;
  /** The bullets' kind. */
  readonly kind?: Kind;
  /** Column values for this call, which replace the kind's. */
  readonly set?: BulletValues<F>;
  /** Receives the bullets' handles. */
  readonly out?: Float64Array;
  /** A list that the bullets are pushed on. */
  readonly list?: List;
}

/** An arc of bullets, for `spawnFan`. */
export interface FanOptions<F extends Fields = Fields> extends RingOptions<F> {
  /** The whole arc, centred on `angle`, with a bullet at each end. */
  readonly spread: number;
}

const RING_OPTIONS: OptionTypes = {
  x: "",
  y: "",
  count: "",
  speed: "",
  angle: "",
  aim: "",
  startRadius: "",
  kind: "",
  set: "",
  out: "",
  list: "",
};
const FAN_OPTIONS: OptionTypes = /* @__PURE__ */ Object.assign({ spread: "" as const }, RING_OPTIONS);

type AnyPattern = Omit<FanOptions, "set" | "spread"> & { readonly set?: object; readonly spread?: number };

export function spawnPattern(
  core: Core,
  kinds: Kinds,
  options: AnyPattern,
  isFan: boolean,
  caller: (options: never) => number,
): number {
  checkOptions(options, isFan ? FAN_OPTIONS : RING_OPTIONS);
  const { x, y, count, speed, angle = 0, aim, startRadius = 0, kind = 0, set, out, list, spread } = options;
  checkPoint(x, y);
  checkCount(count);
  checkFinite("speed", speed);
  checkFinite("angle", angle);
  checkNonNegative("startRadius", startRadius);
  checkHandleOutput(out, count);
  if (list !== undefined) checkList(core, list);

  let first = angle;
  let gap = (2 * Math.PI) / count;
  if (isFan) {
    checkFinite("spread", spread);
    gap = count > 1 ? spread / (count - 1) : 0;
    if (count > 1) first -= spread / 2;
  }
  if (aim !== undefined) {
    checkRecord("aim", aim);
    checkPoint(aim.x, aim.y);
    first += core.wasm.atan2(aim.y - y, aim.x - x);
  }

  // The row is checked before anything is evicted, and made again if eviction may have run hooks.
  let row = kinds.rowWith(kind, set);
  const evictions = core.evictions;
  const granted = core.makeRoom(count);
  if (granted === 0) return 0;
  if (core.evictions !== evictions) row = kinds.rowWith(kind, set);
  list?.checkOpen();
  core.wasm.spawnArc(
    core.address,
    row,
    granted,
    x,
    y,
    startRadius,
    speed,
    first,
    gap,
    list ? list.open() : NIL,
    list?.counted ? 1 : 0,
  );

  const slots = core.arena.collect();
  for (let i = 0; i < granted; i++) {
    const slot = slots.data[slots.floor + i];
    if (out) out[i] = core.handleOf(slot);
    if (list?.counted) core.leakLog?.note(slot, caller, list);
  }
  slots.drop(slots.floor);
  return granted;
}
