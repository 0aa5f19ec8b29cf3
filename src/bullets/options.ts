import { checkChoice, checkFinite, checkNonNegative, checkOptions, checkRecord, F32_MAX, OPTION } from "../checks";
import { type PoolErrorCode, reject } from "../errors";
import type { Fields, NoFields } from "../fields";
import { POOL_OPTIONS, type PoolOptions } from "../options";
import { FEATURES, type Feature, StandardColumns } from "./columns";
import type { Kind } from "./kinds";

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

export function checkBox(left: number, top: number, right: number, bottom: number, code?: PoolErrorCode): void {
  checkFinite("left", left, code);
  checkFinite("top", top, code);
  checkFinite("right", right, code);
  checkFinite("bottom", bottom, code);
  if (left > right) reject("bounds.left", left, `at most right (${right})`, code);
  if (top > bottom) reject("bounds.top", top, `at most bottom (${bottom})`, code);
}

export function checkBounds(bounds: Bounds, margin: number, code: PoolErrorCode): void {
  checkRecord("bounds", bounds, code);
  checkBox(bounds.left, bounds.top, bounds.right, bounds.bottom, code);
  checkNonNegative("margin", margin, code);
}

/** Checks what a `BulletPool` adds to a pool's options, and returns the columns that they ask for. */
export function standardColumnsFor(options: BulletPoolOptions<Fields, Feature, boolean>): StandardColumns {
  checkOptions(options, {
    ...POOL_OPTIONS,
    bounds: "",
    margin: "",
    trackPrevious: "boolean",
    features: "",
    onKindChange: "function",
  });
  const { bounds = UNBOUNDED, margin = 0, features = [] } = options;
  checkBounds(bounds, margin, OPTION);
  if (!Array.isArray(features)) reject("features", features, "an array", OPTION);
  for (const feature of features) checkChoice("features", feature, FEATURES);
  const standard = new StandardColumns(options.trackPrevious ? [...features, "trackPrevious"] : [...features]);
  if (options.onKindChange) standard.require("timer", "onKindChange");
  return standard;
}
