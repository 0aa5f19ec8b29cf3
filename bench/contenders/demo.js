// The demo's own stress mode, without the drawing.
import { JsPool } from "../../examples/shooter/stress/js-pool.js";
import { MAX_BULLETS, Stress } from "../../examples/shooter/stress/stress.js";
import { TypedPool } from "../../examples/shooter/stress/typed-pool.js";
import { WasmPool } from "../../examples/shooter/stress/wasm-pool.js";

function play(PoolClass, size) {
  const stress = new Stress(new PoolClass(Math.max(size, MAX_BULLETS)), size);
  const draw = () => {};
  const tick = () => {
    stress.step();
    stress.pack(1, draw);
  };
  for (let i = 0; i < 600; i++) tick();
  return {
    tick,
    units: size,
    census: () => [stress.bullets, size],
    work: { bullets: stress.bullets, hits: stress.hits },
  };
}

export const wasm = ({ size }) => play(WasmPool, size);
export const typed = ({ size }) => play(TypedPool, size);
export const js = ({ size }) => play(JsPool, size);
