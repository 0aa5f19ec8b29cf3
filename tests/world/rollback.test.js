import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as library from "wasm-bullet-pool";
import { Duel } from "../../examples/rollback/duel.js";
import { createGame, play, SPRITE, TUNING } from "../fixtures/games-v3.js";
import { playRollback } from "../support/rollback.js";

test("a peer that mispredicts has, in every frame, the state of a game that never did", () => {
  expect(playRollback()).toMatchObject({ differences: [], isEventful: true });
});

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

describe("a world of classes in format 3", () => {
  const bytes = readFileSync(new URL("../fixtures/classes-v3.bin", import.meta.url));
  const contentsOf = ({ world, ...pools }) => [world.state, ...Object.values(pools).map((pool) => pool.toArray())];

  test.each([
    ["as it was", {}],
    ["with fields that have left their columns", { methods: [], columns: {} }],
    ["with a field that has moved into one", { columns: { x: "pos.x", y: "pos.y", radius: "weight" } }],
  ])("opens whole, %s", (_, drops) => {
    const [played, opened] = [createGame(library), createGame(library, drops)];
    play(played);
    opened.world.restore(bytes);
    expect(contentsOf(opened)).toEqual(contentsOf(played));
    expect([opened.ships.at(1).sprite === SPRITE, opened.ships.at(1).tuning === TUNING]).toEqual([true, true]);
    expect(opened.drops.at(0).look.shift.constructor.name).toBe("Vec");
    const classes = { Vec: played.drops.at(0).pos.constructor };
    const [between, again] = [createGame(library, { ...drops, classes }), createGame(library, { classes })];
    between.world.restore(bytes);
    again.world.restore(
      new library.World([between.flagged, between.drops, between.ships, between.enemies, between.snakes], {
        references: ["sprite"],
      }).snapshot(),
      { adapt: true },
    );
    expect(contentsOf(again).slice(1)).toEqual(contentsOf(played).slice(1));
  });
});
