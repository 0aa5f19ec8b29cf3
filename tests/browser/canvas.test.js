import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";

const call = (page, text) => page.evaluate(`import("/tests/browser/sprites/canvas.js").then((all) => all.${text})`);

describeInBrowser("chromium", (open) => {
  const check = (name, text, expectOf) =>
    test(name, () => open("/tests/fixtures/blank.html", async (page) => expectOf(await call(page, text))));

  check(
    "each shape and option has the pixels of the context's own calls, with WebGL and without",
    "compareAll()",
    (rows) => {
      expect(rows.length).toBeGreaterThan(25);
      expect(rows.filter(({ wrong, isSeen, isRightWay }) => wrong || !isSeen || !isRightWay)).toEqual([]);
    },
  );

  check("100 sprites share one context, through resizing and its loss, and free it", "endure()", (result) =>
    expect(result).toEqual({ wrong: [], isBackOnGl: true, contexts: 1, isFreed: true }),
  );

  check("bad input gets a clear error, and an image that is loading draws nothing yet", "misuse()", (result) =>
    expect(result).toEqual({
      errors: [
        ...Array(2).fill("INVALID_ARGUMENT"),
        ...Array(3).fill("UNKNOWN_COLUMN"),
        ...Array(3).fill("INVALID_OPTION"),
      ],
      afterThrow: 0,
      loading: 0,
      isLoaded: true,
    }),
  );

  for (const [count, glMs, share] of [
    [20, 0, 0],
    [3000, 0.3, 1],
    [3000, 20, 0],
    [9000, 2, 1],
  ])
    check(
      `${count} bullets go to WebGL ${share ? "if" : "never, even if"} it takes ${glMs} ms`,
      `choose(${count}, ${glMs})`,
      (found) => expect(found).toBe(share),
    );

  check("it draws in a worker", "inWorker()", (pixel) => expect(pixel).toEqual([0, 255, 0, 255]));
});
