import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { countPixels, numberIn, offScreen, sized, soon, textOf } from "./pages.js";

const SHOOTER = "/examples/shooter/";
const PHONE = sized(375, 553);
const inPage = (page, expression) => page.evaluate(`import("./main.js").then(({ arcade }) => ${expression})`);
const setCount = (page, value) =>
  page.$eval("[name=count]", (slider, value) => Object.assign(slider, { value }).value, value);
const choose = (page, value) => page.$eval(`[value=${value}]`, (radio) => radio.click());

async function centreOf(page, selector) {
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + width / 2, y + height / 2];
}

describeInBrowser("chromium", (open) => {
  test.each(["shooter", "boss", "survivors"])("%s waits for a start, fits every screen, plays and pauses", (name) =>
    open(
      `/examples/${name}/`,
      async (page) => {
        await soon(() => textOf(page, "#message")).toMatch(name === "boss" ? /Arrows/ : /automatic.*Arrows/s);
        expect(await textOf(page, "#message")).toMatch(/a bomb, which \w+/);
        expect(await page.$eval("main", (main) => getComputedStyle(main).touchAction)).toBe("none");
        const x = () => inPage(page, "(arcade.game.ship ?? arcade.game).x");
        const before = await x();
        await page.keyboard.press("Enter");
        await page.keyboard.down("ArrowLeft");
        await soon(x).toBeLessThan(before - 20);
        await page.keyboard.press("KeyX");
        await soon(() => textOf(page, "#bombs")).toBe("●●");
        await soon(() => countPixels(page, (red, green, blue) => red + green + blue > 400)).toBeGreaterThan(200);
        if (name === "boss") await page.evaluate(() => dispatchEvent(new Event("blur")));
        else await page.tap("#pause");
        await soon(() => textOf(page, "#message")).toContain("Paused");

        for (const [width, height] of [
          [375, 553],
          [390, 664],
          [750, 342],
          [768, 954],
          [960, 950],
          [1024, 500],
        ]) {
          await page.setViewport({ width, height, hasTouch: true });
          expect(
            await offScreen(page, ["#field", "#score", "#lives", "#bomb", "#pause"]),
            `${width}×${height}`,
          ).toEqual([]);
        }
      },
      PHONE,
    ),
  );

  test("a second finger bombs, on the button or the field, and steers once the first is lifted", () =>
    open(
      SHOOTER,
      async (page) => {
        await soon(() => textOf(page, "#bombs")).toBe("●●●");
        const [x, y] = await centreOf(page, "#field");
        const first = await page.touchscreen.touchStart(x, y);
        await (await page.touchscreen.touchStart(...(await centreOf(page, "#bomb")))).end();
        await soon(() => textOf(page, "#bombs")).toBe("●●");
        const second = await page.touchscreen.touchStart(x + 50, y);
        await soon(() => textOf(page, "#bombs")).toBe("●");
        await first.end();
        const before = await inPage(page, "arcade.game.ship.y");
        await second.move(x + 50, y - 80);
        await soon(() => inPage(page, "arcade.game.ship.y")).toBeLessThan(before - 80);

        await choose(page, "stress");
        await soon(() => inPage(page, "arcade.state")).toBe("paused");
        await (await page.touchscreen.touchStart(x, y)).end();
        expect(await inPage(page, "[arcade.input.wantsBomb, arcade.game.bombs]")).toEqual([false, 1]);
      },
      PHONE,
    ));

  test("the end shows the score and the best, stands still, and X does not restart", () =>
    open(
      SHOOTER,
      async (page) => {
        await soon(() => textOf(page, "#bombs")).toBe("●●●");
        await page.keyboard.press("Enter");
        await page.click("#bomb");
        const atOnce =
          "(Object.assign(arcade.game, { lives: 0, score: 1230 }), arcade.step(), arcade.start(), arcade.state)";
        expect(await inPage(page, atOnce)).toBe("over");
        const checksum = await inPage(page, "arcade.game.effects.stars.pool.checksum()");
        await soon(() => textOf(page, "#message")).toMatch(/Score 1,230\. Best 1,230\.\n.*again/);
        await page.keyboard.press("KeyX");
        expect(await inPage(page, "[arcade.state, arcade.game.effects.stars.pool.checksum()]")).toEqual([
          "over",
          checksum,
        ]);
        await page.keyboard.press("Enter");
        expect(await inPage(page, "[arcade.state, arcade.game.lives]")).toEqual(["playing", 3]);
        await page.reload();
        expect(await inPage(page, "arcade.best")).toBe(1230);
        const afterAnotherTab =
          "(localStorage.setItem(arcade.key, 9000), arcade.start(), arcade.game.lives = 0, arcade.step(), localStorage.getItem(arcade.key))";
        expect(await inPage(page, afterAnotherTab)).toBe("9000");
      },
      PHONE,
    ));

  test("a player who stays under the boss, and is not hit, beats it", () =>
    open(
      "/examples/boss/",
      async (page) => {
        const play = `import("./script.js").then(({ bossX }) => {
          arcade.start();
          for (let i = 0; i < 2000; i++) {
            Object.assign(arcade.game, { x: bossX(arcade.game.fight.frame), shield: 9 });
            arcade.step();
          }
        })`;
        await inPage(page, play);
        await soon(() => textOf(page, "#message")).toContain("You win!");
      },
      PHONE,
    ));

  test("in tower defence, a tap starts the game and the next builds a tower", () =>
    open(
      "/examples/towers/",
      async (page) => {
        await soon(() => numberIn(page, "#towers")).toBe(150);
        for (let i = 0; i < 2; i++) await page.tap("#field");
        await soon(() => numberIn(page, "#towers")).toBe(151);
        await soon(() => numberIn(page, "#score")).toBeGreaterThan(0);
      },
      PHONE,
    ));

  test("the browser's shortcuts and the form's arrows are left alone", () =>
    open(
      SHOOTER,
      async (page) => {
        await soon(() => textOf(page, "#bombs")).toBe("●●●");
        await page.keyboard.press("Enter");
        const cancelled = await page.evaluate(() =>
          [
            { code: "ArrowLeft", altKey: true },
            { code: "KeyS", ctrlKey: true },
            { code: "KeyX", ctrlKey: true },
            { code: "KeyS" },
          ].map(
            (key) =>
              !document.body.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })),
          ),
        );
        expect(cancelled).toEqual([false, false, false, true]);
        expect(await inPage(page, "[arcade.input.wantsBomb, arcade.game.bombs]")).toEqual([false, 3]);
        await page.focus("[value=game]");
        await page.keyboard.press("ArrowRight");
        expect(await page.evaluate("document.forms[0].mode.value")).toBe("stress");
      },
      PHONE,
    ));

  test("stress holds its load, gives it to each pool at once, keeps their times, and survives Back", () =>
    open(
      SHOOTER,
      async (page) => {
        await setCount(page, 1000);
        await choose(page, "stress");
        await soon(() => numberIn(page, "#bullets")).toBeGreaterThan(950);
        expect(await numberIn(page, "#bullets")).toBeLessThanOrEqual(1000);
        await setCount(page, 20_000);
        await soon(() => numberIn(page, "#bullets")).toBeGreaterThan(19_000);
        for (const pool of ["typed", "js"]) {
          await choose(page, pool);
          await soon(() => textOf(page, `#time-${pool}`)).toMatch(/ms a frame, [\d.]+× as long as WASM/);
          expect(await numberIn(page, "#bullets")).toBeGreaterThan(19_000);
        }
        expect(await textOf(page, "#time-wasm")).toMatch(/^[\d.]+ ms a frame$/);
        expect(await countPixels(page, (red, _, blue) => red > 150 && blue > 150)).toBeGreaterThan(300);

        await page.goto(new URL("/", page.url()).href);
        await page.goBack();
        await soon(() =>
          page.$$eval("[data-mode]:not([hidden])", (all) => all.map(({ dataset }) => dataset.mode)),
        ).toEqual(["stress"]);
      },
      PHONE,
    ));
});
