// A game that catches a stack overflow must find every pool sound, wherever in a call the stack ran out.
import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { seededRandom } from "../support/helpers.js";

/** A pool whose hooks count what they see, and note any index that is not theirs. */
function watchedPool(capacity) {
  const strangers = [];
  const check = (index) => {
    if (!(index < capacity) || !pool.handleAt(index)) strangers.push(index);
  };
  const pool = new BulletPool({ capacity, whenFull: "evict", trackPrevious: true, onRelease: check, onFree: check });
  return { pool, strangers, check };
}

test("a chain reaction that overflows the stack leaves every pool sound", () => {
  const [chain, bystander] = [watchedPool(40_000), watchedPool(2)];
  const { pool } = chain;
  for (let i = 0; i < 40_000; i++) pool.spawn(i, 0, 0, 0);
  const { x } = pool.columns;
  const explode = (index) => {
    pool.releaseAt(index);
    pool.queryCircle(x[index], 0, 1, explode);
  };
  for (let padding = 0; padding < 6; padding++) {
    const deeper = (levels) => (levels ? deeper(levels - 1) + 1 : explode(pool.indexOf(pool.handles().next().value)));
    expect(() => deeper(padding)).toThrow(RangeError);
    bystander.pool.release(bystander.pool.acquire());
    pool.validate();
    pool.restore(pool.snapshot());
  }
  expect([chain.strangers, bystander.strangers, pool.stats().retained]).toEqual([[], [], 0]);
});

test.each([1, 2, 3, 4])("so does any call, at any depth near the limit (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const watched = [watchedPool(1500), watchedPool(5)];
  const lists = watched.map(({ pool, check }) =>
    [false, true].map((counted) => pool.createList({ counted, onRemove: check })),
  );
  const calls = [
    (pool) => pool.spawn(1, 2, 3, 4),
    (pool, list) => pool.spawnRing({ x: 0, y: 0, count: 700, speed: 9, set: { life: random(0, 3) }, list }),
    (pool) => pool.releaseAt(3),
    (pool) => pool.releaseMany([pool.handleAt(0), pool.handleAt(4)]),
    (pool) => pool.step(1),
    (pool) => pool.clear(),
    (pool) => pool.clearCircle(0, 0, 5),
    (pool) => pool.querySweptCircle(0, 0, 0.1, (index) => index % 2 && pool.releaseAt(index)),
    (pool, list) => pool.isActive(pool.handleAt(1)) && list.push(pool.handleAt(1)),
    (_, list) => list.remove(list.first),
    (_, list) => list.clear(),
    (pool) => pool.checksum(),
  ];
  const pick = (items) => items[Math.floor(random(0, items.length))];
  function play() {
    const which = pick([0, 1]);
    pick(calls)(watched[which].pool, pick(lists[which]));
  }
  // Compiling a function takes much stack, so each must have run before.
  for (let i = 0; i < 300; i++) play();

  const tally = { overflowed: 0, finished: 0, other: undefined };
  function descend() {
    let height = 0;
    try {
      height = descend() + 1;
    } catch {}
    for (let i = 0; height < 40 && i < 12; i++) {
      try {
        play();
        tally.finished++;
      } catch (error) {
        if (error instanceof RangeError) tally.overflowed++;
        else tally.other = error;
      }
    }
    return height;
  }
  for (let round = 0; round < 10; round++) {
    descend();
    for (const { pool } of watched) pool.validate();
  }
  expect(tally.other).toBeUndefined();
  expect(Math.min(tally.overflowed, tally.finished)).toBeGreaterThan(100);
  for (const [i, { pool, strangers }] of watched.entries()) {
    for (const list of lists[i]) list.clear();
    pool.clear();
    expect([strangers, pool.stats().free]).toEqual([[], pool.capacity]);
  }
});
