import { checkFinite, checkPoint } from "../common/checks";
import { kernelsOf } from "../wasm/load";
import { firstArena } from "../wasm/placement";

/** The sine of an angle in radians, with the same bits on every engine. */
export function sin(angle: number): number {
  checkFinite("angle", angle);
  return kernelsOf(firstArena()).sin(angle);
}

/** The cosine of an angle in radians, with the same bits on every engine. */
export function cos(angle: number): number {
  checkFinite("angle", angle);
  return kernelsOf(firstArena()).cos(angle);
}

/** The angle from +x to the point (x, y), from -π to π, with the same bits on every engine. */
export function atan2(y: number, x: number): number {
  checkPoint(x, y);
  return kernelsOf(firstArena()).atan2(y, x);
}
