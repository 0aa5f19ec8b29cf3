import { execFileSync } from "node:child_process";
import { preview } from "vite";
import { expect, test } from "vitest";
import { PAGES, ROOT } from "../../scripts/serve.js";
import { describeInBrowser } from "../support/browser.js";
import { countPixels, numberIn, offScreen, sized, soon, textOf } from "./pages.js";

const near =
  (colour) =>
  (...pixel) =>
    pixel.every((value, i) => Math.abs(value - colour[i]) < 30);

const withoutWebGl = (page) =>
  page.evaluateOnNewDocument(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type) {
      return type === "2d" ? getContext.call(this, type) : null;
    };
  });

describeInBrowser("chromium", (open) => {
  test("the front page leads to every other", () =>
    open("/", async (page) => {
      const links = await page.$$eval("nav a", (all) => all.map(({ pathname }) => pathname.slice(1)));
      expect(["", ...links].sort()).toEqual(PAGES.toSorted());
    }));

  test.each(PAGES.slice(1))("%s opens without its last slash, says what it is and needs, and leads back", (path) =>
    open(
      `/${path.slice(0, -1)}`,
      async (page) => {
        expect(await page.$$eval("h1, header p, meta[name=viewport]", (all) => all.length)).toBe(3);
        expect(await page.$eval("header a", ({ pathname }) => pathname)).toBe("/");
        if (!/worker|bench/.test(path)) await soon(() => textOf(page, "#message")).toContain("WebGL");
      },
      { before: withoutWebGl },
    ),
  );

  test.each([
    ["pixi", [255, 102, 178]],
    ["three", [102, 230, 255]],
    ["phaser", [255, 204, 77]],
    ["worker", [136, 255, 136]],
  ])("the %s example draws bullets", (name, colour) =>
    open(`/examples/${name}/`, async (page) => {
      await soon(() => countPixels(page, near(colour))).toBeGreaterThan(1500);
      expect(await countPixels(page, near([0, 0, 0]))).toBeGreaterThan(100_000);
    }),
  );

  test("the playground runs each preset, and shows a mistake at its place", () =>
    open(
      "/examples/playground/",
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
        await page.$eval("textarea", (area) =>
          Object.assign(area, { value: "x += 1\ny += spede" }).dispatchEvent(new Event("input")),
        );
        expect(await textOf(page, "#error")).toMatch(/y \+= spede\n\s+\^/);
        await soon(() => numberIn(page, "#time")).toBeGreaterThan(0);
      },
      sized(400, 600),
    ));

  test("the benchmark page names the winner, puts each result in view on a phone, and stops", () =>
    open(
      "/bench/page/",
      async (page) => {
        await page.waitForFunction("window.benchmark");
        await page.select("[name=scene]", "");
        await page.select("[name=size]", "1000");
        await page.click("[name=run]");
        await soon(() => textOf(page, "#status")).toMatch(/^2 of \d+/);
        await page.click("[name=stop]");
        await soon(() => textOf(page, "#status")).toMatch(/^Stopped after 1 of/);

        await page.select("[name=scene]", "magnet");
        await page.click("[name=run]");
        await soon(() => textOf(page, "#status")).toBe("Done.");
        const titles = await page.$$eval("h2", (all) => all.map(({ textContent }) => textContent));
        expect(titles).toEqual(["A magnet alone, at 1,000", "The boss fight's whole frame, at 1,000"]);
        expect(await textOf(page, ".verdict")).toMatch(/wins: .* times as fast as |A draw/);
        expect(await offScreen(page, ["h2", "li.WASM data", "li.JS data"])).toEqual([]);
        const times = await page.$$eval("section:first-child data", (all) => all.map(({ value }) => Number(value)));
        expect(times[0]).toBeLessThanOrEqual(times[1]);
      },
      sized(390, 664),
    ));

  test("the static site works from a folder", async () => {
    execFileSync(process.execPath, ["scripts/site.js"], { cwd: ROOT });
    const server = await preview({
      configFile: false,
      root: ROOT,
      build: { outDir: "build" },
      preview: { host: "127.0.0.1", port: 0 },
    });
    const site = `${server.resolvedUrls.local[0]}site/`;
    try {
      await open(`${site}examples/pixi/`, (page) =>
        soon(() => countPixels(page, near([255, 102, 178]))).toBeGreaterThan(500),
      );
      await open(`${site}bench/page/`, async (page) => {
        await page.select("[name=scene]", "magnet");
        await page.click("[name=run]");
        await soon(() => textOf(page, "#status")).toBe("Done.");
        expect(await textOf(page, "#results")).toContain("a Program");
      });
    } finally {
      await server.close();
    }
  });
});
