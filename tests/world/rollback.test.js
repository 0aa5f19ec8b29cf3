import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Duel } from "../../examples/rollback/duel.js";
import { BROWSER_NAMES } from "../../scripts/browsers.js";
import { describeInBrowser } from "../support/browser.js";
import { playRollback } from "../support/rollback.js";

test("a peer that mispredicts has, in every frame, the state of a game that never did", () => {
  expect(playRollback()).toMatchObject({ differences: [], isEventful: true });
});

for (const name of BROWSER_NAMES) {
  describeInBrowser(name, (open) => {
    test("it does so with Node's checksum", () =>
      open("/tests/fixtures/blank.html", async (page) => {
        expect(await page.evaluate(`import("/tests/support/rollback.js").then((all) => all.playRollback())`)).toEqual(
          playRollback(),
        );
      }));
  });
}

test("a world's snapshot in format 3 opens whole", () => {
  const { world, ships, shots, sparks } = new Duel();
  world.restore(readFileSync(new URL("../fixtures/world-v3.bin", import.meta.url)), { adapt: true });
  expect([
    world.state.frame,
    ships.at(1).score,
    shots.size,
    shots.seed,
    sparks.size,
    sparks.toArray()[0].colour,
  ]).toEqual([200, 2, 29, 200, 20, "#5de4ff"]);
});
