import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildReference } from "../scripts/reference.js";
import { describeInBrowser } from "./support/browser.js";
import { ROOT } from "./support/consumer.js";
import { runInNode } from "./support/helpers.js";
import { linksOf, PAGES, readPage, SNIPPETS } from "./support/snippets.js";

function expectAsDocumented(checked, { checks }) {
  expect(checked).toHaveLength(Math.max(checks, 1));
  for (const [actual, documented] of checked) expect(actual).toEqual(documented);
}

test.each(SNIPPETS.filter(({ needsBrowser }) => !needsBrowser))("$name gives what it says", (snippet) => {
  expectAsDocumented(runInNode(`${snippet.source}\nconsole.log(JSON.stringify(checked));`), snippet);
});

describeInBrowser("chromium", (open) => {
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
