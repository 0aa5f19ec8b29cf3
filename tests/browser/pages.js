import { PNG } from "pngjs";
import { expect } from "vitest";

// WebGL runs in software here, at a few frames a second.
export const soon = (read) => expect.poll(read, { timeout: 45_000, interval: 100 });

export async function countPixels(page, matches) {
  const { data } = PNG.sync.read(Buffer.from(await (await page.waitForSelector("canvas")).screenshot()));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (matches(data[at], data[at + 1], data[at + 2])) count++;
  return count;
}

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const numberIn = async (page, selector) => Number((await textOf(page, selector)).replaceAll(",", ""));
export const sized = (width, height) => ({ before: (page) => page.setViewport({ width, height, hasTouch: true }) });

/** Those of `selectors` that are not wholly on the screen. */
export const offScreen = (page, selectors) =>
  page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        const { left, top, right, bottom, width } = document.querySelector(selector).getBoundingClientRect();
        return !(width > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight);
      }),
    selectors,
  );
