import { afterAll, beforeAll, describe, test } from "vitest";
import { describeMissing, findBrowser, launchBrowser } from "../../scripts/browsers.js";
import { serve } from "../../scripts/serve.js";

/** Going back to a page also reports that the development server's socket was closed. */
const isOurError = (message) => message.type() === "error" && !/^WebSocket.*Back-Forward Cache/.test(message.text());

/** Defines tests that get a browser and the checkout's server. Without the browser they are skipped, or in CI fail. */
export function describeInBrowser(name, defineTests) {
  if (!findBrowser(name) && !process.env.CI) {
    console.warn(`Skipping the tests in ${name}: ${describeMissing(name)}`);
    test.skip(`in ${name}`);
    return;
  }
  describe(`in ${name}`, () => {
    let browser;
    let server;
    beforeAll(async () => {
      server = await serve();
      browser = await launchBrowser(name);
    });
    afterAll(async () => {
      await browser?.close();
      await server?.close();
    });

    /** Calls `use(page)` on a path or URL, and fails on any error in the page's console. */
    defineTests(async (url, use, { before, allowErrors = false } = {}) => {
      const page = await browser.newPage();
      const errors = [];
      page.on("console", (message) => isOurError(message) && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      try {
        await before?.(page);
        await page.goto(new URL(url, server.origin).href);
        await use(page);
      } finally {
        await page.close();
      }
      if (errors.length && !allowErrors) throw new Error(`The page reported:\n${errors.join("\n")}`);
    });
  });
}
