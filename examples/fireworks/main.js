import { eachFrame, Meter, number, setText } from "../common/page.js";
import { LIFE } from "./spark.js";
import { withLoop } from "./with-loop.js";
import loopCode from "./with-loop.js?raw";
import { withSprites } from "./with-sprites.js";
import spritesCode from "./with-sprites.js?raw";

const FRAMES_A_BURST = 8;
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const { elements } = document.querySelector("form");
const ways = { loop: withLoop(), sprites: withSprites() };
let meter;
let frame = 0;

function showDifference() {
  const [before, after] = [loopCode, spritesCode].map((code) => code.split("\n").filter((line) => /^ +\S/.test(line)));
  const only = (sign, lines, others) =>
    lines.filter((line) => !others.includes(line)).map((line) => `${sign} ${line.trim()}`);
  setText("code", [...only("-", before, after), ...only("+", after, before)].join("\n"));
}

function restart({ target } = {}) {
  meter = new Meter(2 * FRAMES_A_BURST);
  setText("wanted", number.format(elements.count.value));
  if (target === elements.count) for (const name of Object.keys(ways)) setText(name, "not timed yet");
}

eachFrame(() => {
  const { add, step } = ways[elements.way.value];
  const start = performance.now();
  if (frame++ % FRAMES_A_BURST === 0) {
    const [x, y, hue] = [100 + Math.random() * 600, 80 + Math.random() * 220, Math.random() * 360];
    for (let i = 0; i < (elements.count.value * FRAMES_A_BURST) / LIFE; i++) add(x, y, hue);
  }
  context.reset();
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = "lighter";
  step(context);
  meter.add(performance.now() - start);
  // A time counts once the sky is full.
  setText(elements.way.value, meter.count > LIFE ? `${meter.mean.toFixed(1)} ms` : "filling the sky");
});

document.addEventListener("input", restart);
restart();
showDifference();
