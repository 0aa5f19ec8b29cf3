import { expect, test } from "vitest";
import { Clock } from "../examples/common/clock.js";
import { Game } from "../examples/shooter/game/game.js";

test("a tab that comes back from the background does not catch up", () => {
  const clock = new Clock();
  expect([0, 17, 25, 51, 600_000, 600_017].map((now) => clock.advance(now))).toEqual([0, 1, 0, 2, 4, 1]);
});

test("five minutes of the game shoot enemies down, graze, and leak nothing", () => {
  const game = new Game();
  let mostFalling = 0;
  for (let step = 0; step < 18_000; step++) {
    game.lives = 3;
    game.step({ x: step % 160 < 80 === step % 320 < 160 ? 1 : -1, y: 0, dragX: 0, dragY: 0, bomb: step % 900 === 899 });
    mostFalling = Math.max(mostFalling, game.squads.falling.size);
  }
  const { pool, falling, commanders, wave } = game.squads;
  expect(Math.min(mostFalling, game.grazes, game.bullets, wave - 40)).toBeGreaterThan(0);
  expect([pool.stats().retained, pool.lists().length]).toEqual([falling.size, commanders.size + 1]);
  pool.validate();
});
