// A pool that was once larger must behave as a new one with the same state does, whatever its working memory holds.
import { expect, test } from "vitest";
import { BulletPool, Program } from "wasm-bullet-pool";
import { seededRandom, times, visited } from "../support/helpers.js";

const MAP = { tiles: Uint8Array.from({ length: 400 }, (_, i) => i % 7 === 0), columns: 20, size: 20 };

function createGame(capacity) {
  const pool = new BulletPool({ capacity, id: "shrinks", trackPrevious: true, fields: { target: "handle" } });
  const kind = pool.defineKind({ radius: 3 });
  const list = pool.createList({ name: "squad" });
  const notified = [];
  const program = new Program(pool, "vy += 1; if (target) vx += target.x / 400; notify()", {
    links: { target: pool },
    onNotify: (index) => notified.push(index),
  });
  const packer = pool.createPacker(["x", "y"]);
  const calls = {
    program: (filter) => [program.run(filter), notified.splice(0)],
    move: (filter) => pool.move(1, filter),
    collide: (filter) => [pool.collide(pool, undefined, filter, filter)],
    findTargets: (filter) => pool.findTargets(pool, "target", 50, filter, filter),
    steerTowardTargets: (filter) => pool.steerTowardTargets(pool, "target", 0.1, filter),
    separate: (filter) => pool.separate(0.5, filter),
    collideTiles: (filter) => visited((visit) => pool.collideTiles(MAP, "bounce", visit, filter)),
    queryCircle: (filter) => visited((visit) => pool.queryCircle(200, 200, 1e4, visit, filter)),
    forEach: (filter) => visited((visit) => pool.forEach(visit, filter)),
    pack: (filter) => [...packer.data.subarray(0, 2 * packer.pack(filter))],
  };
  return { pool, kind, list, calls };
}

function fill({ pool, kind, list }, count, random) {
  const values = (low, high) => times(count, () => random(low, high));
  const [x, y, vx, vy] = [values(0, 400), values(0, 400), values(-9, 9), values(-9, 9)];
  pool.spawnMany({ count, x, y, vx, vy, kind, list });
}

const SHRINKS = {
  clear(game, count, random, grow) {
    grow();
    game.pool.clear();
    fill(game, count, random);
  },
  rewind(game, count, random, grow) {
    fill(game, count, random);
    const saved = game.pool.checkpoint();
    grow();
    game.pool.rewind(saved);
  },
  restore(game, count, random, grow) {
    fill(game, count, random);
    const saved = game.pool.snapshot();
    grow();
    game.pool.restore(saved);
  },
};

// The larger capacity leaves no room beside the pool, so its calls work on copies.
const CASES = Object.keys(SHRINKS).flatMap((way) => [3000, 70_000].map((capacity) => [way, capacity]));

test.each(CASES)("after a %s, in a pool of %i, no filter picks the dead", (way, capacity) => {
  const random = seededRandom(capacity);
  for (const count of [1, 63, 1030, 1090]) {
    const [shrunk, fresh] = times(2, () => createGame(capacity));
    SHRINKS[way](shrunk, count, random, () => {
      fill(shrunk, 1500, random);
      shrunk.calls.move(shrunk.kind);
    });
    fresh.pool.restore(shrunk.pool.snapshot().slice());
    for (const filter of ["kind", "list"]) {
      for (const call of Object.keys(shrunk.calls)) {
        const [got, expected] = [shrunk, fresh].map((game) => [
          call,
          game.calls[call](game[filter]),
          game.pool.checksum(),
        ]);
        expect(got).toEqual(expected);
      }
    }
    expect(shrunk.calls.program(shrunk.kind)[1]).toEqual(times(count, (i) => i));
    shrunk.pool.validate();
  }
});
