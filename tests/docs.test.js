import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildReference } from "../scripts/reference.js";
import { countPixels, soon, textOf } from "./browser/pages.js";
import { describeInBrowser } from "./support/browser.js";
import { ROOT } from "./support/consumer.js";
import { runInNode } from "./support/helpers.js";
import { linksOf, PAGES, readPage, SNIPPETS, TUTORIAL } from "./support/snippets.js";

function expectAsDocumented(checked, { checks }) {
  expect(checked).toHaveLength(Math.max(checks, 1));
  for (const [actual, documented] of checked) expect(actual).toEqual(documented);
}

test.each(SNIPPETS.filter(({ needsBrowser }) => !needsBrowser))("$name gives what it says", (snippet) => {
  expectAsDocumented(runInNode(`${snippet.source}\nconsole.log(JSON.stringify(checked));`), snippet);
});

describeInBrowser("chromium", (open) => {
  test("the game of Getting started plays, pauses and slows down", () => {
    const blocks = (language) =>
      [...readPage(TUTORIAL).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))]
        .map(([, text]) => text)
        .join("\n");
    mkdirSync(join(ROOT, "build/first-game"), { recursive: true });
    writeFileSync(join(ROOT, "build/first-game/index.html"), blocks("html"));
    writeFileSync(
      join(ROOT, "build/first-game/main.js"),
      `${blocks("js")}\nwindow.state = () => [elapsed, timeScale()];`,
    );
    return open("/build/first-game/", async (page) => {
      await soon(() => countPixels(page, (red, green, blue) => red > 200 && green > 150 && blue < 50)).toBeGreaterThan(
        500,
      );
      await page.mouse.move(248, 128);
      await soon(() => textOf(page, "p")).toMatch(/Hits: [1-9]/);
      await page.keyboard.press("KeyP");
      const paused = await page.evaluate("state()");
      await page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))");
      expect(await page.evaluate("state()")).toEqual([paused[0], 0]);
      await page.keyboard.press("KeyP");
      await page.keyboard.down("Shift");
      await soon(() => page.evaluate(`[state()[0] > ${paused[0]}, state()[1]]`)).toEqual([true, 0.25]);
    });
  });

  test.for(
    SNIPPETS.filter(({ needsBrowser }) => needsBrowser).map((snippet, i) => ({
      ...snippet,
      path: `/build/snippet-${i}.js`,
    })),
  )("$name gives what it says", (snippet) => {
    writeFileSync(join(ROOT, snippet.path), snippet.source);
    return open("/tests/fixtures/blank.html", async (page) => {
      const checked = () => page.evaluate(`import("${snippet.path}").then((module) => module.checked)`);
      await expect.poll(checked, { timeout: 30_000 }).not.toEqual([]);
      expectAsDocumented(await checked(), snippet);
    });
  });
});

test("the reference is up to date (npm run docs)", () => {
  expect(readPage("docs/reference.md")).toBe(buildReference());
});

test("the reference explains every error code", () => {
  const codes = [...readPage("src/common/pool-error.ts").matchAll(/\| "(\w+)"/g)].map(([, code]) => code);
  expect([...readPage("docs/reference.md").matchAll(/^- `([A-Z_]+)`: /gm)].map(([, code]) => code)).toEqual(codes);
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  expect(linksOf(page).filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});
