import { add, choose, equal, Lanes, mul } from "lanes";

export function dot(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return add(mul(ax, bx), mul(ay, by));
}

export function lengthSquared(x: Lanes, y: Lanes): Lanes {
  return add(mul(x, x), mul(y, y));
}

/** `previous` of ./layout, for a group. */
export function previousOr(prev: Lanes, current: Lanes): Lanes {
  return choose(equal(prev, prev), prev, current);
}
