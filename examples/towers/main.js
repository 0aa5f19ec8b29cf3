import { Clock } from "../common/clock.js";
import { HEIGHT, WIDTH } from "../common/field.js";
import { eachFrame, Meter, number, playFrame, setText, showMessage, withWebGl } from "../common/page.js";
import { Renderer } from "../common/renderer.js";
import { Towers } from "./game.js";
import { TOWER } from "./script.js";

const GATE = 1000;
const COST = 2;
const GOAL = 500;
const RULES = `Tap the field to build a tower, for ${COST} gold. Each kill earns 1. Kill ${number.format(GOAL)} creeps before ${number.format(GATE)} get through.`;

export const page = { game: undefined, spent: 0, isPlaying: false };

function restart() {
  Object.assign(page, { game: new Towers({ built: 0.3 }), spent: -100, isPlaying: false });
  page.game.step();
}

function outcome() {
  if (page.game.kills >= GOAL) return "You win!";
  return page.game.leaks >= GATE ? "The gate has fallen." : "";
}

withWebGl(() => {
  const canvas = document.getElementById("field");
  const [renderer, clock, meter] = [new Renderer(canvas), new Clock(), new Meter()];
  canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
    if (outcome()) return;
    const site = {
      x: (offsetX * WIDTH) / canvas.clientWidth,
      y: (offsetY * HEIGHT) / canvas.clientHeight,
      range: TOWER.mostRange,
      charge: 0,
      aimsAtWeakest: document.forms[0].aim.value === "weakest",
    };
    if (page.isPlaying && page.game.kills - page.spent >= COST && page.game.build(site)) page.spent += COST;
    page.isPlaying = true;
  });
  document.getElementById("restart").addEventListener("click", restart);
  restart();

  const world = { pack: (_alpha, draw) => page.game.pack(draw) };
  eachFrame((now) => {
    const { game, isPlaying, spent } = page;
    const steps = clock.advance(now) * (isPlaying && !outcome());
    const time = playFrame(renderer, world, steps, () => game.step());
    if (steps > 0) meter.add(time / steps);
    for (const [id, value] of Object.entries({
      score: game.kills,
      lives: Math.max(GATE - game.leaks, 0),
      gold: game.kills - spent,
      towers: game.towers.size,
    }))
      setText(id, number.format(value));
    setText("time", meter.mean.toFixed(2));
    showMessage(isPlaying ? outcome() : `${RULES}\n\nTap to start.`);
  });
});
