import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";

const inPage = (page, expression) =>
  page.evaluate(`Promise.all([import("/tests/browser/sprites/scene.js"), import("/tests/browser/sprites/engines.js")])
    .then(([scene, engines]) => ${expression})`);

describeInBrowser("chromium", (open) => {
  test.each(["pixi", "three", "phaser"].flatMap((engine) => ["normal", "add"].map((blend) => [engine, blend])))(
    "in %s, blended as %s, bullets are the pixels of the engine's own sprites",
    (engine, blend) =>
      open("/tests/fixtures/blank.html", async (page) => {
        const { drawn, filtered, differing, grown, restored, ...rest } = await inPage(
          page,
          `scene.compare(engines.${engine}, "${blend}")`,
        );
        expect(drawn).toBeGreaterThan(4000);
        expect([filtered > drawn / 10, filtered < drawn / 2]).toEqual([true, true]);
        expect([differing, grown, restored].filter((count) => count > drawn / 200)).toEqual([]);
        expect(rest).toEqual({
          instances: engine === "phaser" ? [16, 16] : [16],
          leaked: 0,
          empty: 0,
          theirsAfter: 0,
          errors: ["UNKNOWN_KIND", "UNKNOWN_COLUMN", "INVALID_OPTION"],
        });
      }),
  );

  test.each([
    ["pixi", { errors: ["WEBGL_UNAVAILABLE", "INVALID_ARGUMENT"] }],
    ["three", { errors: ["INVALID_OPTION", "INVALID_OPTION"], stray: 0, hits: 0, holdsBullet: true }],
    ["phaser", { errors: Array(3).fill("INVALID_ARGUMENT") }],
  ])("in %s, each setting looks as on the engine's own sprites, or is refused", (engine, expected) =>
    open("/tests/fixtures/blank.html", async (page) => {
      const { results, ...rest } = await page.evaluate(
        `import("/tests/browser/sprites/settings.js").then((all) => all.${engine}())`,
      );
      expect(Object.entries(results).filter(([, result]) => result !== "same")).toEqual([]);
      expect(rest).toEqual(expected);
    }),
  );

  test("a renderer without WebGL gives the main entry's PoolError", () =>
    open("/tests/fixtures/blank.html", async (page) => {
      expect(await inPage(page, "engines.withoutWebGl(scene.createScene())")).toEqual([
        "WEBGL_UNAVAILABLE",
        "WEBGL_UNAVAILABLE",
        "WEBGL_UNAVAILABLE",
      ]);
    }));
});
