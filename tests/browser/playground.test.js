import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { numberIn, offScreen, sized, soon, textOf } from "./pages.js";

const PAGE = "/examples/playground/";
const inPage = (page, expression) => page.evaluate(`import("./main.js").then(({ editor, swarm }) => ${expression})`);
const shown = (page) => inPage(page, "[document.forms[0].preset.value, editor.text]");
const write = (page, insert) =>
  inPage(
    page,
    `editor.view.dispatch({ changes: { from: 0, to: editor.text.length, insert: ${JSON.stringify(insert)} } })`,
  );

describeInBrowser("chromium", (open) => {
  test("it runs each preset both ways, marks a mistake in a long line, and restarts", () =>
    open(
      PAGE,
      async (page) => {
        await soon(() => numberIn(page, "#bullets")).toBeGreaterThan(45_000);
        const errors = await page.$eval("select", (select) =>
          [...select.options].map(({ value }) => {
            select.value = value;
            select.dispatchEvent(new Event("change"));
            return document.querySelector("#error").textContent;
          }),
        );
        expect(errors).toEqual(Array(8).fill(""));
        await write(page, `x += 1\ny += ${"vx * 0 + ".repeat(12)}spede`);
        await soon(() =>
          page.$$eval(".cm-lintRange-error", (all) => all.map(({ textContent }) => textContent)),
        ).toEqual(["spede"]);
        expect(await textOf(page, "#error")).toMatch(/^Line 2/);
        expect(await textOf(page, ".cm-lineNumbers")).toContain("12");
        for (const id of ["#time", "#interpreted"]) await soon(() => numberIn(page, id)).toBeGreaterThan(0);
        expect(await inPage(page, "(document.forms[0].restart.click(), swarm.bullets.size)")).toBe(0);
        expect(await textOf(page, "form")).toMatch(/Columns.*Uniforms.*Functions.*manual/s);
      },
      sized(400, 600),
    ));

  test("a pattern outlasts a reload, a preset and Back, and a link holds one as text", () =>
    open(
      PAGE,
      async (page) => {
        await write(page, "vy += 0.01");
        const own = await shown(page);
        await page.reload();
        expect(await shown(page)).toEqual(own);
        await page.select("select", "A magnet");
        await page.goto(new URL("/", page.url()).href);
        await page.goBack();
        await soon(() => shown(page)).toEqual(["A magnet", expect.stringContaining("playerX")]);
        await page.select("select", own[0]);
        expect(await shown(page)).toEqual([expect.stringContaining("edited"), "vy += 0.01"]);

        const source = "window.ran = 1 // <img src=x> & é";
        await write(page, source);
        const link = await inPage(page, "(document.forms[0].share.click(), document.forms[0].link.value)");
        await page.evaluate("localStorage.clear()");
        await page.goto(new URL("/", link).href);
        await page.goto(link);
        expect(await shown(page)).toEqual(["From a link", source]);
        expect([await page.evaluate("window.ran"), await textOf(page, "#error")]).toEqual([
          undefined,
          expect.stringContaining("no name window"),
        ]);
      },
      sized(400, 600),
    ));

  test("undo stays in one pattern, two tabs lose nothing, and patterns are named and deleted", () =>
    open(
      PAGE,
      async (page) => {
        const own = () => page.evaluate(() => JSON.parse(localStorage["wasm-bullet-pool playground"]).own);
        const undo = async () => {
          await page.focus(".cm-content");
          await page.keyboard.down("Control");
          await page.keyboard.press("KeyZ");
          await page.keyboard.up("Control");
        };
        await inPage(page, "localStorage.clear()");
        await page.reload();
        await write(page, "x += 1");
        expect(await textOf(page, "#note")).toBe("Saved.");
        await page.select("select", "A magnet");
        await write(page, "x += 2");
        await page.select("select", "A wobble, edited");
        await undo();
        await page.reload();
        await shown(page);
        await undo();
        expect(await own()).toEqual({ "A wobble, edited": "x += 1", "A magnet, edited": "x += 2" });

        await open(PAGE, (other) => write(other, "x += 3"), sized(400, 600));
        await write(page, "x += 4");
        await page.$eval("[name=label]", (box) => {
          box.value = "Mine";
          box.dispatchEvent(new Event("change"));
        });
        await page.select("select", "A magnet, edited");
        page.on("dialog", (dialog) => dialog.accept());
        await page.click("[name=discard]");
        expect(await own()).toEqual({ "A wobble, edited": "x += 3", Mine: "x += 4" });

        await page.evaluate(() => Object.assign(Storage.prototype, { setItem: undefined }) && 0);
        await write(page, "x += 5");
        expect([await textOf(page, "#note"), (await shown(page))[1]]).toEqual([
          expect.stringContaining("won't save"),
          "x += 5",
        ]);
      },
      sized(400, 600),
    ));

  test("Enter makes a line, our names complete, Share answers, and a mistake is in view on a phone", () =>
    open(
      PAGE,
      async (page) => {
        const offered = () => page.$$eval(".cm-completionLabel", (all) => all.map(({ textContent }) => textContent));
        await write(page, "");
        await page.type(".cm-content", "x = y");
        await soon(offered).toContain("y");
        await page.keyboard.press("Enter");
        await page.keyboard.type("x = playe");
        await soon(offered).toEqual(["playerX", "playerY"]);
        expect((await shown(page))[1]).toBe("x = y\nx = playe");
        await page.evaluate("scrollTo(0, 0)");
        expect(await offScreen(page, ["#error"])).toEqual([]);

        await page.click("[name=share]");
        await soon(() => textOf(page, "#note")).toMatch(/^Cop/);
        await page.focus("[name=link]");
        await page.keyboard.press("Enter");
        expect(await page.evaluate("[location.search, document.forms[0].link.hidden]")).toEqual(["", false]);
      },
      sized(390, 720),
    ));
});
