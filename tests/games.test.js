// The two games, against their twins in plain JavaScript, which share none of their bullet code.
import { expect, test } from "vitest";
import * as plainBoss from "../bench/contenders/boss-js.js";
import { prepare as prepareBoss } from "../bench/drivers/boss.js";
import * as boss from "../examples/boss/fight.js";

function expectAlike(actual, expected, share) {
  for (const [name, value] of Object.entries(expected)) {
    expect(value, name).toBeGreaterThan(50);
    expect(Math.abs(actual[name] / value - 1), name).toBeLessThan(share);
  }
}

test.each([false, true])("the boss fight plays as it does in plain JavaScript (one pool: %s)", (onePool) => {
  const [ours, theirs] = [boss, plainBoss].map((game) => prepareBoss(game, { size: 3000, onePool }));
  expectAlike(ours.work, theirs.work, 0.03);
});

test("no pool of the boss fight is ever too small", () => {
  const fight = new boss.BossFight();
  for (let frame = 0; frame < 3000; frame++) fight.step(240, 250, frame % 900 === 899);
  for (const { pool } of fight.flocks) pool.validate();
  expect(fight.flocks.map(({ pool }) => pool.stats().refusals)).toEqual(fight.flocks.map(() => 0));
});
