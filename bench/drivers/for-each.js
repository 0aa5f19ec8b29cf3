// Reads two columns of every live bullet, after churn. A contender's World has `sum()`.
import { prepare as prepareFrame } from "./frame.js";

export function prepare(contender, options) {
  const { world } = prepareFrame(contender, options);
  return { tick: () => world.sum(), units: options.size, work: { sum: world.sum() } };
}
