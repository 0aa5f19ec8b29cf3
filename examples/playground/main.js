import { Clock } from "../common/clock.js";
import { HEIGHT, WIDTH } from "../common/field.js";
import { eachFrame, number, playFrame, setText, withWebGl } from "../common/page.js";
import { Renderer } from "../common/renderer.js";
import { PRESETS } from "./presets.js";
import { Swarm } from "./swarm.js";

const { preset, source } = document.forms[0];
const canvas = document.getElementById("field");
const swarm = new Swarm();

/** A program's error quotes its line, with a mark under the place. */
function compile() {
  let problem = "";
  try {
    swarm.follow(source.value);
  } catch (error) {
    problem = error.message;
  }
  setText("error", problem);
  document.getElementById("error").hidden = !problem;
}

function loadPreset() {
  source.value = PRESETS[preset.value];
  compile();
}

for (const name in PRESETS) preset.add(new Option(name));
preset.addEventListener("change", loadPreset);
source.addEventListener("input", compile);
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  swarm.playerX = (offsetX * WIDTH) / canvas.clientWidth;
  swarm.playerY = (offsetY * HEIGHT) / canvas.clientHeight;
});
loadPreset();

withWebGl(() => {
  const renderer = new Renderer(canvas);
  const clock = new Clock();
  for (let frame = 0; frame < 240; frame++) swarm.step();
  eachFrame((now) => {
    playFrame(renderer, swarm, clock.advance(now), () => swarm.step());
    setText("bullets", number.format(swarm.bullets.size));
    setText("time", swarm.meter.mean.toFixed(2));
  });
});
