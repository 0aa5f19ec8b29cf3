import { ClassPool } from "wasm-bullet-pool";
import { BulletSprites } from "wasm-bullet-pool/sprites/canvas";
import { Spark } from "./spark.js";

export function withSprites() {
  const sparks = new ClassPool(Spark, { releaseIf: (spark) => spark.alpha <= 0 });
  const sprites = new BulletSprites(sparks, { color: "color", alpha: "alpha" });
  return {
    add: (x, y, hue) => sparks.acquire(x, y, hue),
    step(context) {
      sparks.run("update");
      sprites.draw(context);
    },
  };
}
