import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";
import { renderManual } from "../scripts/manual.js";
import { buildReference } from "../scripts/reference.js";
import { PAGES as EXAMPLES } from "../scripts/serve.js";
import { countPixels, sized, soon, textOf } from "./browser/pages.js";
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

  test("the manual is reached from the front page, highlighted, and fits a phone", () =>
    open(
      "/",
      async (page) => {
        await Promise.all([page.waitForNavigation(), page.click("nav a")]);
        expect(await textOf(page, "h1")).toBe("Which way is for you");
        for (const href of await page.$$eval("nav a", (all) => all.map(({ href }) => href))) {
          await page.goto(href);
          expect(await page.evaluate("document.documentElement.scrollWidth"), href).toBe(390);
          if (href.includes("lifetimes")) expect(await textOf(page, "main")).toContain("┌──────┐");
          if (href.includes("classes")) expect(await textOf(page, ".tok-keyword")).toBe("import");
        }
      },
      sized(390, 720),
    ));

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

test("every link of the rendered manual leads to a page, and to a heading that it has", () => {
  const pages = renderManual();
  const dead = [...pages].flatMap(([path, html]) =>
    Array.from(html.matchAll(/<a href="([^"#]*)#?([^"]*)"/g)).flatMap(([link, to, anchor]) => {
      const target = to ? posix.join(dirname(path), to).replace(/^\.\/$/, "") : path;
      const exists = EXAMPLES.includes(target) || pages.get(target)?.includes(anchor && `id="${anchor}"`);
      return exists ? [] : `${path}: ${link}`;
    }),
  );
  expect(dead).toEqual([]);
  expect([...pages.keys()]).toEqual(
    expect.arrayContaining(
      PAGES.filter((page) => !page.endsWith("README.md")).map((page) => page.replace(".md", ".html")),
    ),
  );
});

test("the README's class is the one that the benchmark times", () => {
  const classIn = (page) => readPage(page).match(/^class Particle \{.*?^\}/ms)[0];
  expect(classIn("README.md")).toBe(classIn("bench/sprites/canvas.js"));
});
