// The scene that the renderer examples draw. Each record is x, y and radius.
import { BulletPool } from "wasm-bullet-pool";

export const WIDTH = 640;
export const HEIGHT = 480;

const bullets = new BulletPool({
  capacity: 20_000,
  bounds: { left: 0, top: 0, right: WIDTH, bottom: HEIGHT },
  margin: 4,
});
const kind = bullets.defineKind({ radius: 2.5, ay: 14 });
let angle = 0;

export const packer = bullets.createPacker(["x", "y", "radius"]);

/** Advances one frame, and returns how many records are in `packer.data`. */
export function advance(seconds) {
  angle += 0.043;
  bullets.spawnRing({ x: WIDTH / 2, y: HEIGHT / 2.5, count: 11, speed: 90, angle, kind });
  bullets.step(Math.min(Math.max(seconds, 0), 0.1));
  return packer.pack();
}
