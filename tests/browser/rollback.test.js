import { expect, test } from "vitest";
import { BROWSER_NAMES } from "../../scripts/browsers.js";
import { describeInBrowser } from "../support/browser.js";
import { playRollback } from "../support/rollback.js";

for (const name of BROWSER_NAMES) {
  describeInBrowser(name, (open) => {
    test("a peer that mispredicts ends with Node's checksum", () =>
      open("/tests/fixtures/blank.html", async (page) => {
        expect(await page.evaluate(`import("/tests/support/rollback.js").then((all) => all.playRollback())`)).toEqual(
          playRollback(),
        );
      }));
  });
}
