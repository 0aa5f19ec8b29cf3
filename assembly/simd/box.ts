import { Lanes, splat } from "lanes";

/** The base of the kernels that test against a box. */
@unmanaged
export class Box {
  minX: Lanes;
  minY: Lanes;
  maxX: Lanes;
  maxY: Lanes;

  @inline setBox(left: f32, top: f32, right: f32, bottom: f32): void {
    this.minX = splat(left);
    this.minY = splat(top);
    this.maxX = splat(right);
    this.maxY = splat(bottom);
  }
}
