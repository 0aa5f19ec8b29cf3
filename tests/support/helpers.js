import { execFileSync } from "node:child_process";
import { PoolError } from "wasm-bullet-pool";

export { seededRandom } from "../../bench/random.js";

/** The code of the PoolError that an action throws. */
export function codeOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof PoolError) return error.code;
    throw error;
  }
  return "nothing thrown";
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const acquireAll = (pool, count) => times(count, () => pool.acquire());

/** The indices that a loop or query visits. */
export function visited(loop) {
  const indices = [];
  loop((index) => indices.push(index));
  return indices;
}

export const membersOf = (pool, list) => visited((visit) => list.forEach(visit)).map((index) => pool.handleAt(index));

/** Runs an ES module in a process of its own, and returns the JSON that it prints. */
export function runInNode(source, flags = []) {
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "--input-type=module", "-e", source], { encoding: "utf8" }),
  );
}
