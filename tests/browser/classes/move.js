import { ClassPool } from "wasm-bullet-pool";
import { Game, HEIGHT, WIDTH } from "./game.js";

function arrayOf(Class) {
  let objects = [];
  return {
    add: (...values) => objects.push(new Class(...values)),
    update() {
      for (const each of objects) each.update();
      objects = objects.filter((each) => !each.dead);
    },
    all: () => objects,
  };
}

function poolOf(Class) {
  const pool = new ClassPool(Class, { methods: ["update"], releaseIf: (each) => each.dead });
  return { add: (...values) => pool.acquire(...values), update: () => pool.run("update"), all: () => pool };
}

/** A hash of each frame's pixels. */
function play(game) {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true });
  return Array.from({ length: 400 }, () => {
    game.step(context);
    return new Int32Array(context.getImageData(0, 0, WIDTH, HEIGHT).data.buffer).reduce(
      (sum, pixel) => (Math.imul(sum, 31) + pixel) | 0,
    );
  });
}

export function playBoth() {
  const game = new Game(poolOf);
  return { plain: play(new Game(arrayOf)), pooled: play(game), score: game.score };
}
