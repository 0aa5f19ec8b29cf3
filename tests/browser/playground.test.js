import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { numberIn, sized, soon, textOf } from "./pages.js";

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
});
