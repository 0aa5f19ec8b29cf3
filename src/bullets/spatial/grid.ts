import { refuseArgument } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { attachState, hide, Opaque } from "../../common/opaque";
import { CORE } from "../../pool/core/core";
import type { Filter } from "../../pool/filter";
import { type AnyPool, Pool } from "../../pool/pool";
import { checkBox } from "../options";
import { nearest, nearestMany, separate } from "./neighbours";
import { Picture } from "./picture";
import { checkCircle, checkVisitor, type Visit } from "./queries";

/** The key under which a `Grid` hides its `Picture`. */
export const PICTURE_OF: unique symbol = /* @__PURE__ */ Symbol("picture");

/** A picture of where a `BulletPool`'s bullets are, which many searches can share. Its answers leave out the bullets that have left since. */
export class Grid<Column extends string = string> extends Opaque {
  /** @internal */
  declare readonly [PICTURE_OF]: () => Picture;
  /** Carries the names of its pool's columns. */
  declare private readonly columnNames: Record<Column, never>;

  constructor(
    pool: AnyPool & { readonly columns: Readonly<Record<Column, unknown>>; separate(strength: number): void },
    filter?: Filter,
  ) {
    super();
    if (!(pool instanceof Pool && pool[CORE]().kindSelector)) reject("pool", pool, "a BulletPool");
    attachState(this, PICTURE_OF, hide(new Picture(pool[CORE](), Array.isArray(filter) ? [...filter] : filter)));
  }

  /** Takes the picture again. */
  update(): void;
  update(filter?: unknown): void {
    if (filter !== undefined) refuseArgument("update", "Give the filter to new Grid.");
    this[PICTURE_OF]().update();
  }

  /** The index of the bullet whose centre is nearest to a point and within `range`, or -1. Ties go to the lower index. */
  nearest(x: number, y: number, range: number): number;
  nearest(x: number, y: number, range: number, filter?: unknown): number {
    return nearest(pictureFor(this, "nearest", filter), x, y, range, undefined);
  }

  /** Fills `out` with the indices of the nearest bullets within `range`, nearest first. Returns how many. */
  nearestMany(x: number, y: number, range: number, out: Int32Array | Uint32Array): number;
  nearestMany(x: number, y: number, range: number, out: Int32Array | Uint32Array, filter?: unknown): number {
    return nearestMany(pictureFor(this, "nearestMany", filter), x, y, range, out, undefined);
  }

  /** Visits the bullets that touch a circle, by ascending index. Returns how many. */
  queryCircle(x: number, y: number, radius: number, visit?: (index: number) => void): number;
  queryCircle(x: number, y: number, radius: number, visit?: Visit, filter?: unknown): number {
    checkCircle(x, y, radius, visit);
    return pictureFor(this, "queryCircle", filter).visitTouching(x, y, x, y, radius, visit);
  }

  /** Visits the bullets that touch a rectangle, by ascending index. Returns how many. */
  queryRect(left: number, top: number, right: number, bottom: number, visit?: (index: number) => void): number;
  queryRect(left: number, top: number, right: number, bottom: number, visit?: Visit, filter?: unknown): number {
    checkBox("", left, top, right, bottom);
    checkVisitor(visit);
    return pictureFor(this, "queryRect", filter).visitTouching(left, top, right, bottom, 0, visit);
  }

  /** Works out the pushes of the pool's `separate` from the picture, and adds them to the columns. */
  separate(strength: number): void;
  separate(strength: number, filter?: unknown): void {
    const picture = pictureFor(this, "separate", filter);
    separate(picture.core, strength, undefined, picture);
  }
}

export function pictureFor(grid: Grid<never>, call: string, filter: unknown): Picture {
  if (filter !== undefined) fail("INVALID_ARGUMENT", `${call} takes no filter for a grid. Give it to new Grid.`);
  return grid[PICTURE_OF]();
}
