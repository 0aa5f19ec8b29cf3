// Saving and rewinding a pool after churn.
import { prepare } from "../drivers/frame.js";
import * as library from "./wasm.js";

export function wasm({ size }) {
  const { bullets } = prepare(library, { size }).world;
  let saved = bullets.snapshot();
  const tick = () => {
    saved = bullets.snapshot(saved);
    bullets.restore(saved);
  };
  return { tick, units: size, census: () => [bullets.size, size], work: {} };
}

export function checkpoint({ size, capacity = size }) {
  const { bullets } = prepare(library, { size }).world;
  bullets.grow(capacity);
  const saved = bullets.checkpoint();
  const tick = () => bullets.rewind(bullets.checkpoint(saved));
  return { tick, units: size, census: () => [bullets.size, size], work: {} };
}

export function checksum({ size }) {
  const { bullets } = prepare(library, { size }).world;
  return { tick: () => bullets.checksum(), units: size, census: () => [bullets.size, size], work: {} };
}

/** The floor: two copies of the typed-array contender's records, with no format, no check and no handles. */
export function copy({ size }) {
  const records = new Float64Array(size * 8).fill(1);
  const saved = records.slice();
  const tick = () => {
    saved.set(records);
    records.set(saved);
  };
  return { tick, units: size, census: () => [records.length / 8, size], work: {} };
}
