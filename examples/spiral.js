// The scene that the renderer examples draw.
import { BulletPool } from "wasm-bullet-pool";

export const WIDTH = 640;
export const HEIGHT = 480;

export const bullets = new BulletPool({
  capacity: 20_000,
  bounds: { left: 0, top: 0, right: WIDTH, bottom: HEIGHT },
  margin: 12,
});
export const [orb, rice, dart] = [0, 14, -14].map((ay) => bullets.defineKind({ radius: 2.5, ay }));
let frame = 0;

export function advance(seconds) {
  const kind = [orb, rice, dart][++frame % 3];
  bullets.spawnRing({ x: WIDTH / 2, y: HEIGHT / 2, count: 5, speed: 120, angle: frame * 0.043, startRadius: 30, kind });
  bullets.step(Math.min(Math.max(seconds, 0), 0.1));
}
