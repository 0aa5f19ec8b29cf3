// The games, against their twins in plain JavaScript, which share none of their bullet code.
import { expect, test } from "vitest";
import * as plainBoss from "../bench/contenders/boss-js.js";
import { isOnWall } from "../bench/contenders/js-grid.js";
import * as plainSurvivors from "../bench/contenders/survivors-js.js";
import * as plainTowers from "../bench/contenders/towers-js.js";
import { prepare as prepareBoss } from "../bench/drivers/boss.js";
import { prepare as prepareSurvivors } from "../bench/drivers/survivors.js";
import { prepare as prepareTowers } from "../bench/drivers/towers.js";
import * as boss from "../examples/boss/fight.js";
import * as survivors from "../examples/survivors/game.js";
import * as towers from "../examples/towers/game.js";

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

test("the tower defence game plays as it does in plain JavaScript", () => {
  const [ours, theirs] = [towers, plainTowers].map((game) => prepareTowers(game, { size: 3000 }));
  expectAlike(ours.work, theirs.work, 0.15);
});

test("enemies of the survivors game come from outside the view", () => {
  const game = new survivors.Survivors();
  game.step(1280, 1280);
  expect([game.size > 2900, game.enemies.queryRect(1050, 970, 1510, 1590)]).toEqual([true, 0]);
});

test.each([true, false])("the survivors game plays as it does in plain JavaScript (a kept grid: %s)", (keepsGrid) => {
  const [ours, theirs] = [survivors, plainSurvivors].map((game) => prepareSurvivors(game, { size: 3000, keepsGrid }));
  expectAlike(ours.work, theirs.work, 0.15);
});

test("no enemy of the survivors game enters a wall, however hard the crowd pushes", () => {
  const game = new survivors.Survivors({ scale: 0.2 });
  const { x, y } = game.enemies.columns;
  let inWalls = 0;
  for (let frame = 0; frame < 600; frame++) {
    game.step(50, 50);
    game.enemies.forEach((i) => {
      inWalls += isOnWall(game.arena.map, x[i], y[i], 7);
    });
  }
  for (const pool of [game.enemies, game.shots, game.gems, game.effects]) pool.validate();
  expect([inWalls, game.collected > 0]).toEqual([0, true]);
});
