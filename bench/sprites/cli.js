// BulletSprites against each engine's own way to draw 20,000 bullets, in Chromium. It times the JavaScript alone.
import { median } from "simple-statistics";
import { launchBrowser } from "../../scripts/browsers.js";
import { serve } from "../../scripts/serve.js";
import { figure } from "../report/tables.js";
import { printTable } from "../report/terminal.js";

const FRAMES = 40;
const RIVALS = {
  pixi: ["PixiJS's ParticleContainer", 2],
  three: ["three.js's InstancedMesh", 2],
  phaser: ["a Phaser Arcade group", 5],
};

const server = await serve();
const browser = await launchBrowser("chromium");
const body = [];
try {
  for (const [engine, [rival, target]] of Object.entries(RIVALS)) {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/tests/fixtures/blank.html`);
    const [ours, theirs] = await page.evaluate(
      `import("/bench/sprites/contenders.js").then((module) => module.race(module.${engine}, ${FRAMES}))`,
    );
    const ratio = median(theirs.map((time, frame) => time / ours[frame]));
    const verdict = `${figure(ratio)}×${ratio >= target ? "" : " (missed)"}`;
    body.push([rival, figure(median(theirs)), figure(median(ours)), verdict, `${target}×`]);
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
printTable({
  title: "A frame's JavaScript, 20,000 bullets",
  head: ["against", "its ms", "our ms", "as fast", "target"],
  body,
});
