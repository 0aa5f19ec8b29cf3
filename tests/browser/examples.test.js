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
      expect(["", ...links].sort()).toEqual([...PAGES, "docs/"].sort());
    }));

  test.each(PAGES.slice(1))("%s opens without its last slash, says what it is and needs, and leads back", (path) =>
    open(
      `/${path.slice(0, -1)}`,
      async (page) => {
        expect(await page.$$eval("h1, header p, meta[name=viewport]", (all) => all.length)).toBe(3);
        expect(await page.$eval("header a", ({ pathname }) => pathname)).toBe("/");
        const manual = await page.$eval(".help a", ({ href }) => fetch(href).then((reply) => reply.text()));
        expect(manual).toContain('aria-current="page"');
        if (/pixi|three|phaser/.test(path)) {
          await soon(() => textOf(page, "#code")).toContain("new BulletSprites(");
        }
        if (path.includes("worker")) await soon(() => textOf(page, "#code")).toMatch(/new Worker.*createPacker/s);
        if (!/worker|bench|rollback|fireworks/.test(path))
          await soon(() => textOf(page, "#message")).toContain("WebGL");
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

  test("the fireworks are drawn and timed both ways", () =>
    open("/examples/fireworks/", async (page) => {
      await page.$eval("[name=count]", (slider) => Object.assign(slider, { value: 1000 }).value);
      for (const way of ["sprites", "loop"]) {
        await page.click(`#${way}`);
        await soon(() => textOf(page, `#${way}`)).toMatch(/\d ms/);
        expect(await countPixels(page, (...pixel) => Math.max(...pixel) > 100)).toBeGreaterThan(1000);
      }
      expect(await textOf(page, "#code")).toMatch(/^- .*spark\.draw\(context\).*^\+ sprites\.draw\(context\)/ms);
    }));

  test("the rollback example's peers agree, at the greatest latency too", () =>
    open("/examples/rollback/", async (page) => {
      await page.$eval("[name=latency]", (slider) => Object.assign(slider, { value: 30 }).value);
      await soon(() => numberIn(page, "#replayed-1")).toBeGreaterThan(60);
      expect(await textOf(page, "#verdict")).toMatch(/agreed in (\d+) of \1 confirmed/);
    }));

  test("the benchmark page names the winner, puts each result in view on a phone, and stops", () =>
    open(
      "/bench/page/",
      async (page) => {
        await page.waitForFunction("window.benchmark");
        expect(await page.$$eval("[name=scene] > option", (all) => all.length)).toBe(1);
        await page.select("[name=scene]", "");
        await page.select("[name=size]", "1000");
        await page.click("[name=run]");
        await soon(() => textOf(page, "#status")).toMatch(/^2 of \d+/);
        const stopped = await page.$eval("[name=stop]", async (button) => {
          button.click();
          await new Promise((resolve) => setTimeout(resolve));
          return document.querySelector("#status").textContent;
        });
        expect(stopped).toMatch(/^Stopped after 1 of/);
        for (const [scene, size] of [
          ["boss", 100],
          ["survivors", 1_000_000],
          ["rollback", 1_000_000],
        ]) {
          await page.select("[name=scene]", scene);
          expect(await page.$$eval("[name=size] :disabled", (all) => all.map(({ value }) => +value))).toContain(size);
        }
        await page.reload();
        await page.waitForFunction("window.benchmark");
        await page.select("[name=size]", "1000");

        await page.select("[name=scene]", "magnet");
        await page.click("[name=run]");
        await soon(() => textOf(page, "#status")).toBe("Done.");
        const titles = await page.$$eval("h2", (all) => all.map(({ textContent }) => textContent));
        expect(titles).toEqual(["A magnet alone, at 1,000", "The boss fight's whole frame, at 1,000"]);
        expect(await textOf(page, ".verdict")).toMatch(/wins: .* times as fast as |A draw/);
        expect(await offScreen(page, ["h2", "li.WASM data", "li.JS data"])).toEqual([]);
        const times = await page.$$eval("section:first-child data", (all) => all.map(({ value }) => Number(value)));
        expect(times[0]).toBeLessThanOrEqual(times[1]);
        const shares = await page.$$eval("section:first-child li", (all) =>
          all.map(({ style }) => Number.parseFloat(style.getPropertyValue("--share"))),
        );
        expect(shares).toEqual(times.map((time) => expect.closeTo((100 * time) / times.at(-1))));
        expect(await textOf(page, "section .help")).toContain("shorter is better");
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
      await open(`${site}docs/`, async (page) => expect(await textOf(page, "h1")).toBe("Which way is for you"));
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
