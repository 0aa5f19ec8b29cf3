import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";

// WebGL runs in software here, at a few frames a second.
const PATIENT = { timeout: 60_000, interval: 300 };
const SHOOTER = "/examples/shooter/";

async function countPixels(page, matches) {
  const { data } = PNG.sync.read(Buffer.from(await (await page.waitForSelector("canvas")).screenshot()));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (matches(data[at], data[at + 1], data[at + 2])) count++;
  return count;
}

const near =
  (colour) =>
  (...pixel) =>
    pixel.every((value, i) => Math.abs(value - colour[i]) < 30);
const inGame = (page, expression) => page.evaluate(`import("./main.js").then(({ game }) => ${expression})`);
const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

describeInBrowser("chromium", (open) => {
  test.each([
    ["pixi", [255, 102, 178]],
    ["three", [102, 230, 255]],
    ["phaser", [255, 204, 77]],
    ["worker", [136, 255, 136]],
  ])("the %s example draws bullets", (name, colour) =>
    open(`/examples/${name}/`, async (page) => {
      await expect.poll(() => countPixels(page, near(colour)), PATIENT).toBeGreaterThan(1500);
      expect(await countPixels(page, near([0, 0, 0]))).toBeGreaterThan(200_000);
    }),
  );

  test("the shooter draws enemy bullets, and keys and touch move the ship", () =>
    open(
      SHOOTER,
      async (page) => {
        const isPetal = (red, green, blue) => red > 200 && green < 110 && blue > 150;
        expect(await countPixels(page, isPetal)).toBe(0);
        await page.keyboard.down("ArrowLeft");
        await expect.poll(() => inGame(page, "game.ship.x"), PATIENT).toBeLessThan(200);
        await page.keyboard.up("ArrowLeft");

        const before = await inGame(page, "game.ship.y");
        await page.touchscreen.touchStart(200, 400);
        await page.touchscreen.touchMove(200, 300);
        await page.touchscreen.touchEnd();
        await expect.poll(() => inGame(page, "game.ship.y"), PATIENT).toBeLessThan(before - 80);

        await inGame(
          page,
          "{ game.ship.shield = 1e6; for (let i = 0; i < 500; i++) game.step({ x: 0, y: 0, dragX: 0, dragY: 0 }); }",
        );
        await expect.poll(() => countPixels(page, isPetal), PATIENT).toBeGreaterThan(500);
        await page.keyboard.press("KeyX");
        await expect.poll(() => textOf(page, "#bombs"), PATIENT).toBe("● ● ");
      },
      { before: (page) => page.setViewport({ width: 800, height: 600, hasTouch: true }) },
    ));

  test.each(["wasm", "js"])("the stress mode draws bullets from the %s pool", (pool) =>
    open(SHOOTER, async (page) => {
      await page.click("label:has([value=stress])");
      await page.click(`label:has([value=${pool}])`);
      await expect
        .poll(async () => Number((await textOf(page, "#bullets")).replace(",", "")), PATIENT)
        .toBeGreaterThan(5000);
      expect(await countPixels(page, (red, _, blue) => red > 150 && blue > 150)).toBeGreaterThan(300);
    }),
  );

  test("a browser without WebGL gets a message", () =>
    open(
      SHOOTER,
      async (page) =>
        expect(await page.$eval("#message:not([hidden])", (element) => element.textContent)).toContain("WebGL"),
      {
        before: (page) =>
          page.evaluateOnNewDocument(() => {
            const { getContext } = HTMLCanvasElement.prototype;
            HTMLCanvasElement.prototype.getContext = function (type) {
              return type === "2d" ? getContext.call(this, type) : null;
            };
          }),
      },
    ));

  test("the benchmark page runs by hand", () =>
    open("/bench/page/", async (page) => {
      await page.waitForFunction("window.benchmark");
      await page.select("[name=scene]", "for-each");
      await page.click("button");
      await expect.poll(() => textOf(page, "#status"), PATIENT).toBe("Done.");
      expect(await textOf(page, "table")).toMatch(/JS linked objects[\d.]+/);
    }));
});
