import {
  checkChoice,
  checkFinite,
  checkNonNegative,
  checkRecord,
  F32_MAX,
  isF32,
  OPTION,
  type OptionTypes,
  readOptions,
} from "../common/checks";
import { type PoolErrorCode, reject } from "../common/errors";
import type { Fields, NoFields } from "../common/fields";
import type { Kind } from "../pool/filter";
import { POOL_OPTIONS, type PoolOptions } from "../pool/options";
import { allFeatures, type Feature, StandardColumns } from "./columns";

/** The playing field. Its edges are inside it. */
export interface Bounds {
  /** The least x. */
  readonly left: number;
  /** The least y. */
  readonly top: number;
  /** The greatest x. */
  readonly right: number;
  /** The greatest y. */
  readonly bottom: number;
}

/** How to make a `BulletPool`. It also takes every `PoolOptions`. */
export interface BulletPoolOptions<
  F extends Fields = NoFields,
  Used extends Feature = never,
  Previous extends boolean = false,
> extends PoolOptions<F> {
  /** Bullets that leave this box are culled. The default is none. */
  readonly bounds?: Bounds;
  /** How far outside the bounds a bullet's centre may be. The default is 0. */
  readonly margin?: number;
  /** Adds the columns `prevX` and `prevY`, for swept collisions and interpolated drawing. */
  readonly trackPrevious?: Previous;
  /** What the bullets can do beyond flying straight. Each feature adds its columns. */
  readonly features?: readonly Used[];
  /** Runs for each bullet that its `timer` has turned into another kind. */
  readonly onKindChange?: (index: number, formerKind: Kind) => void;
}

export const UNBOUNDED: Bounds = { left: -F32_MAX, top: -F32_MAX, right: F32_MAX, bottom: F32_MAX };

/** `owner` is how the user wrote the box's name, with its dot, if it has one. */
export function checkBox(
  owner: "" | "bounds." | "view.",
  left: number,
  top: number,
  right: number,
  bottom: number,
  code?: PoolErrorCode,
): void {
  if (isF32(left) && isF32(top) && isF32(right) && isF32(bottom) && left <= right && top <= bottom) return;
  for (const [name, value] of Object.entries({ left, top, right, bottom })) checkFinite(owner + name, value, code);
  if (left > right) reject(`${owner}left`, left, `at most ${owner}right (${right})`, code);
  reject(`${owner}top`, top, `at most ${owner}bottom (${bottom})`, code);
}

export type AnyOptions = BulletPoolOptions<Fields, Feature, boolean>;

export const BULLET_OPTIONS: OptionTypes = /* @__PURE__ */ Object.assign({}, POOL_OPTIONS, {
  bounds: "",
  margin: "",
  trackPrevious: "boolean",
  features: "",
  onKindChange: "function",
} as const);

/** A checked copy of what a `BulletPool` adds to a pool's options, and the columns that they ask for. */
export function readBulletOptions(given: AnyOptions): [AnyOptions, StandardColumns] {
  const options = readOptions(given, BULLET_OPTIONS);
  const { bounds = UNBOUNDED, margin = 0, features = [] } = options;
  checkRecord("bounds", bounds);
  const { left, top, right, bottom } = bounds;
  checkBox("bounds.", left, top, right, bottom, OPTION);
  checkNonNegative("margin", margin, OPTION);
  if (!Array.isArray(features)) reject("features", features, "an array", OPTION);
  const switches = [...features];
  for (const feature of switches) checkChoice("features", feature, allFeatures());
  const standard = new StandardColumns(options.trackPrevious ? [...switches, "trackPrevious"] : switches);
  if (options.onKindChange) standard.demand("timer", "onKindChange");
  return [{ ...options, bounds: { left, top, right, bottom }, margin }, standard];
}
