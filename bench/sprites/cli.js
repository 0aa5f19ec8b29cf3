// BulletSprites against the usual ways to draw, in Chromium. `npm run bench:sprites -- canvas` or `engines` runs one half.
import { median } from "simple-statistics";
import { launchBrowser } from "../../scripts/browsers.js";
import { serve } from "../../scripts/serve.js";
import { figure } from "../report/tables.js";
import { printTable } from "../report/terminal.js";

const RIVALS = {
  pixi: ["PixiJS's ParticleContainer", 2],
  three: ["three.js's InstancedMesh", 2],
  phaser: ["a Phaser Arcade group", 5],
};
const LEVEL = [1 / 1.2, 1 / 1.2];
/** A shape, a count, whether the canvas is on the CPU, and the targets for a compiled class and for one that is not. */
const CANVAS_ROWS = [
  ["circles", 50_000, false, [12, 6]],
  ["circles", 5000, false, [8, 5]],
  ["circles", 500, false, [2, 1.5]],
  ["circles", 20, false, LEVEL],
  ["rectangles", 5000, false, []],
  ["images", 5000, false, []],
  ["circles", 50_000, true, LEVEL],
  ["circles", 5000, true, LEVEL],
  ["circles", 500, true, LEVEL],
];

const server = await serve();
// The second is Chromium as it is on a machine with no GPU.
const browsers = [await launchBrowser("chromium"), await launchBrowser("chromium", ["--disable-gpu"])];

async function inPage(file, call, isOnCpu = false) {
  const page = await browsers[+isOnCpu].newPage();
  await page.goto(`${server.origin}/tests/fixtures/blank.html`);
  const result = await page.evaluate(`import("/bench/sprites/${file}.js").then((module) => module.${call})`);
  await page.close();
  return result;
}

function verdict(ours, theirs, target) {
  const ratio = median(theirs.map((time, frame) => time / ours[frame]));
  return `${figure(median(ours))} ms, ${figure(ratio)}×${ratio < target ? ` (wanted ${figure(target)})` : ""}`;
}

async function raceCanvas() {
  const body = [];
  for (const [shape, count, isOnCpu, targets] of CANVAS_ROWS) {
    const frames = count > 5000 ? [9, 7] : count > 500 ? [35, 25] : [130, 60];
    const [loop, ...ours] = await inPage("canvas", `race("${shape}", ${count}, ${isOnCpu}, ${frames})`, isOnCpu);
    body.push([
      `${count.toLocaleString("en")} ${shape}${isOnCpu ? ", on the CPU" : ""}`,
      `${figure(median(loop.main))} ms`,
      ...ours.map(({ main }, i) => verdict(main, loop.main, targets[i])),
      [loop, ours[0]].map(({ shown }) => figure(median(shown))).join(" / "),
    ]);
  }
  const head = ["", "the loop", "a compiled class", "not compiled", "ms until drawn: loop / ours"];
  printTable({
    title: `A canvas frame on the main thread, with ${await inPage("canvas", "describeGpu()")}`,
    head,
    body,
  });
}

async function raceEngines() {
  const body = [];
  for (const [engine, [rival, target]] of Object.entries(RIVALS)) {
    const [ours, theirs] = await inPage("contenders", `race(module.${engine}, 40)`);
    body.push([rival, `${figure(median(theirs))} ms`, verdict(ours, theirs, target)]);
  }
  printTable({ title: "A frame's JavaScript, 20,000 bullets", head: ["against", "theirs", "ours"], body });
}

try {
  if (process.argv[2] !== "engines") await raceCanvas();
  if (process.argv[2] !== "canvas") await raceEngines();
} finally {
  for (const browser of browsers) await browser.close();
  await server.close();
}
