import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { activeIndices, scatteredBullets } from "../support/bullets.js";
import { firstContact } from "../support/geometry.js";
import { codeOf } from "../support/helpers.js";

function pairsOf(shots, targets, ...filters) {
  const pairs = [];
  shots.collide(targets, (...pair) => pairs.push(pair), ...filters);
  return pairs;
}

function bruteForce(shots, targets) {
  const [a, b] = [shots, targets].map(({ columns }) => ({ prevX: columns.x, prevY: columns.y, ...columns }));
  const pairs = [];
  for (const i of activeIndices(shots)) {
    for (const j of activeIndices(targets)) {
      const time = firstContact(
        a.prevX[i] - b.prevX[j],
        a.prevY[i] - b.prevY[j],
        a.x[i] - b.x[j],
        a.y[i] - b.y[j],
        a.radius[i] + b.radius[j],
      );
      if (time !== undefined) pairs.push([Math.fround(time), i, j]);
    }
  }
  return pairs.sort((p, q) => p[0] - q[0]).map(([, i, j]) => [i, j]);
}

const ARRANGEMENTS = {
  even() {},
  bosses: ({ radius }) => radius.set([60, 25, 25, 9].slice(0, radius.length)),
  "all touching": ({ radius }) => radius.fill(500),
  points: ({ radius }) => radius.fill(0),
  strays: ({ x }) => x.set([1e30, Number.NaN, -3e9].slice(0, x.length)),
};

test.each(Object.keys(ARRANGEMENTS))("pool against pool gives the brute-force pairs in order: %s", (arrangement) => {
  let total = 0;
  for (const [shotCount, targetCount] of [
    [1, 1],
    [40, 3],
    [5, 200],
    [300, 120],
  ]) {
    for (const tracked of [0, 1, 2]) {
      const shots = scatteredBullets(shotCount, 0.1, { trackPrevious: tracked > 0 }, 1).bullets;
      const targets = scatteredBullets(targetCount, 0.1, { trackPrevious: tracked > 1 }, 2).bullets;
      // A large pool has a memory of its own.
      if (tracked) targets.grow(100_000);
      ARRANGEMENTS[arrangement](targets.columns);
      shots.move(0.2);
      targets.move(0.05);
      const expected = bruteForce(shots, targets);
      expect(pairsOf(shots, targets)).toEqual(expected);
      expect(shots.collide(targets)).toBe(expected.length);
      total += expected.length;
    }
  }
  expect(total).toBeGreaterThan(100);
});

test("a fast shot meets the first enemy on its path, and a dead enemy stops no other", () => {
  const shots = new BulletPool({ capacity: 2, trackPrevious: true });
  const enemies = new BulletPool({ capacity: 3 });
  const ship = enemies.defineKind({ radius: 4 });
  for (const x of [150, 50, 100]) enemies.spawn(x, 0, 0, 0, ship);
  shots.spawn(0, 0, 200, 0);
  shots.spawn(20, 0, 200, 0);
  shots.move(1);
  const hits = [];
  shots.collide(enemies, (shot, enemy) => {
    hits.push([shot, enemy]);
    shots.releaseAt(shot);
    enemies.releaseAt(enemy);
    expect(codeOf(() => enemies.snapshot())).toBe("BUSY");
  });
  expect(hits).toEqual([
    [1, 1],
    [0, 2],
  ]);
});

test("a pool can meet itself, by kinds, and an empty one meets nothing", () => {
  const bullets = new BulletPool({ capacity: 3 });
  const empty = new BulletPool({ capacity: 1 });
  const [friend, foe] = [bullets.defineKind({}), bullets.defineKind({})];
  for (const kind of [friend, foe, foe]) bullets.spawn(1, 1, 0, 0, kind);
  expect(pairsOf(bullets, bullets, friend, foe)).toEqual([
    [0, 1],
    [0, 2],
  ]);
  expect([bullets.collide(bullets), bullets.collide(empty), empty.collide(bullets)]).toEqual([6, 0, 0]);
});
