import { Clock } from "./clock.js";
import { Game } from "./game/game.js";
import { Input } from "./input.js";
import { JsPool } from "./stress/js-pool.js";
import { MAX_BULLETS, Stress } from "./stress/stress.js";
import { WasmPool } from "./stress/wasm-pool.js";
import { showControls, showGame, showLoad, showMessage } from "./view/hud.js";
import { Plot } from "./view/plot.js";
import { Renderer } from "./view/renderer.js";

const POOLS = { wasm: WasmPool, js: JsPool };
const COLOURS = { wasm: "#5de4ff", js: "#ffb454" };

const form = document.forms[0];
const canvas = document.getElementById("field");
const input = new Input(canvas);
const plot = new Plot(document.getElementById("plot"));
const clock = new Clock();
const stresses = {};
export let game;

function currentStress() {
  const { pool, count } = form;
  stresses[pool.value] ??= new Stress(new POOLS[pool.value](MAX_BULLETS));
  return Object.assign(stresses[pool.value], { wanted: count.valueAsNumber });
}

function stepGame() {
  const command = input.take();
  if (game.lives === 0 && command.bomb) game = new Game();
  else game.step(command);
}

function frame(renderer, now) {
  const isGame = form.mode.value === "game";
  const stress = isGame ? undefined : currentStress();
  // Stress takes at most one step a frame, so that each bar of the plot is the same work.
  const steps = Math.min(clock.advance(now), isGame ? Infinity : 1);
  renderer.begin();

  const start = performance.now();
  let drawing = 0;
  for (let i = 0; i < steps; i++) isGame ? stepGame() : stress.step();
  (stress ?? game).pack(clock.owed, (records, count) => {
    const before = performance.now();
    renderer.draw(records, count);
    drawing += performance.now() - before;
  });
  if (steps > 0) plot.add(performance.now() - start - drawing, COLOURS[isGame ? "wasm" : form.pool.value]);

  plot.draw();
  showLoad((stress ?? game).bullets, plot.recentMean);
  if (isGame) showGame(game);
  requestAnimationFrame((time) => frame(renderer, time));
}

function applyControls() {
  showControls(form);
  input.enabled = form.mode.value === "game";
}

try {
  const renderer = new Renderer(canvas);
  game = new Game();
  applyControls();
  form.addEventListener("input", applyControls);
  form.bomb.addEventListener("click", () => Object.assign(input, { wantsBomb: true }));
  requestAnimationFrame((time) => frame(renderer, time));
} catch (error) {
  showMessage(error.message);
}
