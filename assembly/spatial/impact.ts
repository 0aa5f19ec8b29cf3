// A point that starts at (x, y) and travels (dx, dy) in one step, against a circle round the origin.
import { clamp } from "lanes";

/** @inline */
export function comesWithin(x: f64, y: f64, dx: f64, dy: f64, reach: f64): bool {
  const approach = -(x * dx + y * dy);
  const along = clamp(approach / (dx * dx + dy * dy), 0, 1);
  const nearestX = x + dx * along;
  const nearestY = y + dy * along;
  return nearestX * nearestX + nearestY * nearestY <= reach * reach;
}

/** When in the step it first touches, from 0 to 1, given that it does. Such floats sort like their bits. */
export function timeOfImpact(x: f64, y: f64, dx: f64, dy: f64, reach: f64): f32 {
  const clearance = x * x + y * y - reach * reach;
  const approach = -(x * dx + y * dy);
  if (!(clearance > 0 && approach > 0)) return 0;
  const speedSquared = dx * dx + dy * dy;
  const time = (approach - sqrt(max(approach * approach - speedSquared * clearance, 0.0))) / speedSquared;
  return time > 0 ? f32(min(time, 1.0)) : 0;
}

/** Whether a point is within reach of the segment from the origin to (dx, dy). It never walks along it, which would round. */
export function withinSegment(x: f64, y: f64, dx: f64, dy: f64, reach: f64): bool {
  if (x * dx + y * dy <= 0) return x * x + y * y <= reach * reach;
  if ((x - dx) * dx + (y - dy) * dy >= 0) return (x - dx) * (x - dx) + (y - dy) * (y - dy) <= reach * reach;
  const across = x * dy - y * dx;
  return across * across <= reach * reach * (dx * dx + dy * dy);
}
