import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";

const call = (page, file, name) =>
  page.evaluate(`import("/tests/browser/classes/${file}.js").then((all) => all.${name}())`);

describeInBrowser("chromium", (open) => {
  test("classes that extend or hold the engines' sprites give the plain class's results", () =>
    open("/tests/fixtures/blank.html", async (page) => {
      const rows = await call(page, "engines", "compareAll");
      expect(rows).toHaveLength(6);
      for (const { pooled, plain } of rows) expect(pooled).toEqual(plain);
    }));

  test("a canvas game plays the same frames once its arrays are ClassPools", () =>
    open("/tests/fixtures/blank.html", async (page) => {
      const { plain, pooled, score } = await call(page, "move", "playBoth");
      expect([pooled, new Set(plain).size > 100, score > 5]).toEqual([plain, true, true]);
    }));
});
