// What a packer's records hold. A record is made in one of two ways, and may then be put in order:
//
//   most of the pool    a compiled routine reads the columns straight through, in index order  ─┐
//   a few, or a list    gather.ts picks each bullet's values, in any order                     ─┴─► arrange.ts
//
// Where nothing can be compiled, everything is gathered.
import { add, both, choose, equal, Lanes, mul, splat, sub } from "lanes";
import { INBOX } from "../abi/memory";
import { headingOf } from "../simd/trig";
import { previousOr } from "../simd/vectors";

/** The inbox holds one for each float of a record. */
@unmanaged
export class Attribute {
  /** A TYPE_ or PACK_ number. */
  type: i32;
  column: usize;
  /** For an interpolated position, the previous one's column. */
  previous: usize;
}

/** @inline */
export function attributeAt(index: i32): Attribute {
  return changetype<Attribute>(INBOX + index * offsetof<Attribute>());
}

/** A bullet at rest is drawn along the heading that it remembers. */
export function restingHeading(vx: Lanes, vy: Lanes, headingX: Lanes, headingY: Lanes): Lanes {
  const stopped = both(equal(vx, splat(0)), equal(vy, splat(0)));
  return headingOf(choose(stopped, headingX, vx), choose(stopped, headingY, vy));
}

/** Measured back from the current position, so that an alpha of 1 gives exactly that. */
export function interpolated(previous: Lanes, current: Lanes, back: Lanes): Lanes {
  return add(current, mul(sub(previousOr(previous, current), current), back));
}
