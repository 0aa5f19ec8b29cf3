// Drives the benchmark page. The page does the measuring, just as when it is opened by hand.
import { launchBrowser } from "../../scripts/browsers.js";
import { serve } from "../../scripts/serve.js";

async function heapUsed(page, name) {
  for (const worker of page.workers()) {
    // A worker that has just been stopped may still be listed.
    if ((await worker.evaluate("self.name").catch(() => "")) !== name) continue;
    return (await worker.client.send("Runtime.getHeapUsage")).usedSize;
  }
  return Number.NaN;
}

export async function openBrowser(name, onProgress) {
  const server = await serve();
  const browser = await launchBrowser(name);
  const page = await browser.newPage();
  await page.goto(`${server.origin}/bench/page/index.html`);
  await page.waitForFunction("window.benchmark");
  await page.exposeFunction("onProgress", onProgress);
  if (name === "chromium") await page.exposeFunction("heapUsed", (worker) => heapUsed(page, worker));
  return {
    version: `${name[0].toUpperCase()}${name.slice(1)} ${(await browser.version()).match(/\d+/)[0]}`,
    runStep: (step, effort) => page.evaluate((...values) => window.benchmark.runStep(...values), step, effort),
    timeStartup: () => page.evaluate(() => window.benchmark.timeStartup()),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
