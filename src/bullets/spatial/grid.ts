import { refuseArgument } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { attachState, hide, Opaque } from "../../common/opaque";
import { CORE } from "../../pool/core/core";
import type { Filter } from "../../pool/filter";
import { kindSelectors } from "../../pool/filter";
import { type AnyPool, Pool } from "../../pool/pool";
import { checkBox } from "../options";
import { KeptGrid } from "./kept-grid";
import { nearest, nearestMany, separate } from "./neighbours";
import { checkCircle, checkVisitor, type Visit } from "./queries";

/** The key under which a `Grid` hides its `KeptGrid`. */
export const KEPT_GRID_OF: unique symbol = /* @__PURE__ */ Symbol("grid");

/** A record of where a `BulletPool`'s bullets are, which many searches can share. Its answers leave out the bullets that have left since. */
export class Grid<Column extends string = string> extends Opaque {
  /** @internal */
  declare readonly [KEPT_GRID_OF]: () => KeptGrid;
  /** Carries the names of its pool's columns. */
  declare private readonly columnNames: Record<Column, never>;

  constructor(
    pool: AnyPool & { readonly columns: Readonly<Record<Column, unknown>>; separate(strength: number): void },
    filter?: Filter,
  ) {
    super();
    if (!(pool instanceof Pool && kindSelectors.has(pool[CORE]()))) reject("pool", pool, "a BulletPool");
    attachState(this, KEPT_GRID_OF, hide(new KeptGrid(pool[CORE](), Array.isArray(filter) ? [...filter] : filter)));
  }

  /** Records where the bullets are now. */
  update(): void;
  update(filter?: unknown): void {
    if (filter !== undefined) refuseArgument("update", "Give the filter to new Grid.");
    this[KEPT_GRID_OF]().update();
  }

  /** The index of the bullet whose centre is nearest to a point and within `range`, or -1. Ties go to the lower index. */
  nearest(x: number, y: number, range: number): number;
  nearest(x: number, y: number, range: number, filter?: unknown): number {
    return nearest(keptGridFor(this, "nearest", filter), x, y, range, undefined);
  }

  /** Fills `out` with the indices of the nearest bullets within `range`, nearest first. Returns how many. */
  nearestMany(x: number, y: number, range: number, out: Int32Array | Uint32Array): number;
  nearestMany(x: number, y: number, range: number, out: Int32Array | Uint32Array, filter?: unknown): number {
    return nearestMany(keptGridFor(this, "nearestMany", filter), x, y, range, out, undefined);
  }

  /** Visits the bullets that touch a circle, by ascending index. Returns how many. */
  queryCircle(x: number, y: number, radius: number, visit?: (index: number) => void): number;
  queryCircle(x: number, y: number, radius: number, visit?: Visit, filter?: unknown): number {
    checkCircle(x, y, radius, visit);
    return keptGridFor(this, "queryCircle", filter).visitTouching(x, y, x, y, radius, visit);
  }

  /** Visits the bullets that touch a rectangle, by ascending index. Returns how many. */
  queryRect(left: number, top: number, right: number, bottom: number, visit?: (index: number) => void): number;
  queryRect(left: number, top: number, right: number, bottom: number, visit?: Visit, filter?: unknown): number {
    checkBox("", left, top, right, bottom);
    checkVisitor(visit);
    return keptGridFor(this, "queryRect", filter).visitTouching(left, top, right, bottom, 0, visit);
  }

  /** Works out the pushes of the pool's `separate` from the recorded positions, and adds them to the columns. */
  separate(strength: number): void;
  separate(strength: number, filter?: unknown): void {
    const keptGrid = keptGridFor(this, "separate", filter);
    separate(keptGrid.core, strength, undefined, keptGrid);
  }
}

export function keptGridFor(grid: Grid<never>, call: string, filter: unknown): KeptGrid {
  if (filter !== undefined) fail("INVALID_ARGUMENT", `${call} takes no filter for a grid. Give it to new Grid.`);
  return grid[KEPT_GRID_OF]();
}
