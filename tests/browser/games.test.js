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
        expect(await textOf(page, "#pause")).toBe("Resume");
        await page.keyboard.press("Enter");
        expect(await inPage(page, "arcade.state")).toBe("playing");
        await page.click("#bomb");
        await page.keyboard.press("KeyP");
        await page.keyboard.press("Enter");
        expect(await inPage(page, "[arcade.state, arcade.pause()][0]")).toBe("playing");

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
            await offScreen(page, [
              "#field",
              "#score",
              "#lives",
              "#bomb",
              "#pause",
              ...(name === "boss" ? ["#health"] : []),
            ]),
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

  test("in tower defence, a tap builds or says why not, a swipe does not, and every tower obeys the aim", () =>
    open(
      "/examples/towers/",
      async (page) => {
        await soon(() => textOf(page, "#message")).toContain("gate");
        expect(await offScreen(page, ["#field", "#gold", "#wave", "#pause", ".switch"])).toEqual([]);
        const { x, y, width, height } = await (await page.$("#field")).boundingBox();
        const at = (across, down) => [x + (across * width) / 480, y + (down * height) / 640];
        await page.tap("#field");
        const swipe = await page.touchscreen.touchStart(...at(100, 256));
        await swipe.move(...at(100, 128));
        await swipe.end();
        for (const [place, notice] of [
          [at(240, 64), /^$/],
          [at(240, 96), /path/],
          [at(240, 64), /already/],
        ]) {
          await page.touchscreen.tap(...place);
          await soon(() => textOf(page, "#message")).toMatch(notice);
        }
        expect(await numberIn(page, "#towers")).toBe(1);
        await inPage(page, "(arcade.game.spent += 1000)");
        await page.touchscreen.tap(...at(300, 64));
        await soon(() => textOf(page, "#message")).toContain("costs");
        await choose(page, "weakest");
        await soon(() => inPage(page, "arcade.game.world.aims")).toEqual([{ range: "range", lowest: "hp" }]);
      },
      PHONE,
    ));

  test.each(["towers", "survivors"])("a player of %s who does nothing loses, and Enter starts again", (name) =>
    open(
      `/examples/${name}/`,
      async (page) => {
        const idle = `(arcade.start(), Array.from({ length: 7200 }, () => arcade.step()), arcade.state)`;
        expect(await inPage(page, idle)).toBe("over");
        await soon(() => textOf(page, "#message")).toMatch(/^Game over.*again/s);
        await page.keyboard.press("Enter");
        expect(await inPage(page, "[arcade.state, arcade.game.lives > 0]")).toEqual(["playing", true]);
      },
      PHONE,
    ),
  );

  test("in the rollback example the ship obeys, stays the user's, and stops when the window is left", () =>
    open("/examples/rollback/", async (page) => {
      const input = () =>
        page.evaluate(`import("./main.js").then(({ peers }) => peers[0].inputs[(peers[0].frame - 1) % 64]?.[0])`);
      await soon(input).toBeTypeOf("number");
      await page.keyboard.down("ArrowLeft");
      await page.evaluate("new Promise((resolve) => setTimeout(resolve, 500))");
      await soon(input).toBe(1);
      await page.evaluate(() => dispatchEvent(new Event("blur")));
      await soon(input).toBe(0);
      await page.evaluate("new Promise((resolve) => setTimeout(resolve, 1000))");
      expect(await input()).toBe(0);
    }));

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
