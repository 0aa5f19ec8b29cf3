// Reads two columns of every live bullet, after churn. A contender's World has `sum()`.
import { prepare as prepareFrame } from "./frame.js";

export function prepare(contender, options) {
  const { world, census, tick: rotate } = prepareFrame(contender, options);
  return { tick: () => world.sum(), rotate, census, units: options.size, work: { sum: world.sum() } };
}
