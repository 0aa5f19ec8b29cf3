// The arithmetic alone: bullets drift and none dies. bench/native/step.c sets up the same bullets.
import { BulletPool } from "wasm-bullet-pool";
import { DT } from "../field.js";

const FAR = 1e30;

export function wasm({ size, fused = true }) {
  const bullets = new BulletPool({ capacity: size, bounds: { left: -FAR, top: -FAR, right: FAR, bottom: FAR } });
  const kind = bullets.defineKind({ ay: 64, life: FAR });
  for (let i = 0; i < size; i++) bullets.spawn(i % 1024, i % 512, (i % 255) - 127, (i % 127) - 63, kind);
  const apart = () => {
    bullets.move(DT);
    return bullets.cull();
  };
  const tick = fused ? () => bullets.step(DT) : apart;
  for (let i = 0; i < 16; i++) tick();
  const { x, y } = bullets.columns;
  return {
    tick,
    units: size,
    census: () => [bullets.size, size],
    work: { sum: x.reduce((sum, value, i) => sum + value + y[i], 0) },
  };
}
