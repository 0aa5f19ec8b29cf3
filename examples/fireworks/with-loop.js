import { Spark } from "./spark.js";

export function withLoop() {
  let sparks = [];
  return {
    add: (x, y, hue) => sparks.push(new Spark(x, y, hue)),
    step(context) {
      for (const spark of sparks) spark.update();
      sparks = sparks.filter((spark) => spark.alpha > 0);
      for (const spark of sparks) spark.draw(context);
    },
  };
}
