import { BulletPool } from "wasm-bullet-pool";
import { BOUNDS } from "../../common/field.js";

/** A pool that the renderer can draw, with its packer. */
export function createSprites({ fields, ...options }) {
  const pool = new BulletPool({
    bounds: BOUNDS,
    margin: 24,
    trackPrevious: true,
    ...options,
    fields: { look: "f32", ...fields },
  });
  return { pool, packer: pool.createPacker(["radius", "look", "interpolatedX", "interpolatedY", "heading"]) };
}
