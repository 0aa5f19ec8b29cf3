// Kinds and lists across a save or a rollback.
import { expect, test } from "vitest";
import { BulletPool, Pool } from "wasm-bullet-pool";
import { codeOf, membersOf, runInNode, times } from "../support/helpers.js";

const WAYS = {
  rewind: (pool) => pool.rewind.bind(pool, pool.checkpoint()),
  restore: (pool) => pool.restore.bind(pool, pool.snapshot().slice()),
};

test.each(Object.keys(WAYS))("a frame that is replayed after a %s makes the same lists and kinds", (way) => {
  const pool = new BulletPool({ capacity: 8 });
  pool.createList({ name: "always" });
  pool.defineKind({}, "old");
  const before = pool.checksum();
  let goBack = WAYS[way](pool);
  function frame() {
    pool.createList().push(pool.acquire());
    const [list, kind] = [pool.createList({ name: "wave 1" }), pool.defineKind({ radius: 2 }, "boss")];
    list.push(pool.spawn(0, 0, 0, 0, kind));
    return [list, kind, pool.checksum(), pool.snapshot()];
  }
  const first = frame();
  for (let replay = 0; replay < 2; replay++) {
    goBack();
    expect(pool.checksum()).toBe(before);
    // A rollback saves each frame again as it goes.
    goBack = WAYS[way](pool);
    const again = frame();
    expect([again, again[0] === first[0]]).toEqual([first, true]);
    for (const name of ["wave 1", "always"]) expect(() => pool.createList({ name })).toThrow("used twice");
    for (const name of ["boss", "old"]) expect(() => pool.defineKind({}, name)).toThrow("used twice");
  }
});

test("a list that a file brought back can be given its hooks", () => {
  const pool = new Pool({ capacity: 2 });
  const [wave, handle] = [pool.createList({ name: "wave" }), pool.acquire()];
  wave.push(handle);
  const file = pool.snapshot().slice();
  wave.dispose();
  pool.restore(file);
  expect(codeOf(() => pool.createList({ name: "wave", counted: true }))).toBe("INVALID_OPTION");
  let emptied = 0;
  const adopted = pool.createList({ name: "wave", onEmpty: () => emptied++ });
  expect([adopted === pool.lists()[0], membersOf(pool, adopted)]).toEqual([true, [handle]]);
  pool.release(handle);
  expect([emptied, codeOf(() => pool.createList({ name: "wave" }))]).toEqual([1, "INVALID_OPTION"]);
});

const _ = undefined;

/** Each saved kind and list has one bullet. Gives the place, in `names`, of the kind and of the list that each ends in. */
function placesAfter(savedNames, names) {
  const [before, after] = times(2, () => new BulletPool({ capacity: 8 }));
  const handles = savedNames.map((name) => before.spawn(0, 0, 0, 0, before.defineKind({}, name)));
  for (const [i, name] of savedNames.entries()) before.createList({ name }).push(handles[i]);
  const kinds = names.map((name) => after.defineKind({}, name));
  const lists = names.map((name) => after.createList({ name }));
  after.restore(before.snapshot().slice());
  const places = handles.map((handle) => kinds.indexOf(after.kindAt(after.indexOf(handle))));
  expect(handles.map((handle) => lists.findIndex((list) => list.has(handle)))).toEqual(places);
  return places;
}

// biome-ignore format: a table
test.each([
  [[_, "rice"], ["rice", _], [1, 0]],
  [["rice", _, _], [_, _, "rice"], [2, 0, 1]],
  [[_, "rice"], ["named", "rice"], [0, 1]],
  [[_, "rice"], ["rice", "named"], [1, 0]],
  [["bat", _, "rice"], ["new", _, "bat", "rice"], [2, 1, 3]],
])("saved as %j, and opened as %j, no two become one", (savedNames, names, places) => {
  expect(placesAfter(savedNames, names)).toEqual(places);
});

test("an unnamed kind whose number a name has taken is refused if no other is left", () => {
  expect(codeOf(() => placesAfter([_, "rice"], ["rice"]))).toBe("SNAPSHOT_MISMATCH");
});

test("a new column takes the value that the bullet's kind gives it", () => {
  const before = new BulletPool({ capacity: 2 });
  for (const kind of [before.defineKind({}, "rice"), 0]) before.spawn(0, 0, 0, 0, kind);
  const after = new BulletPool({ capacity: 2, features: ["speedLimit"], fields: { scale: "f32" } });
  after.defineKind({ scale: 3 }, "bat");
  after.defineKind({ scale: 1, maxSpeed: 5 }, "rice");
  after.restore(before.snapshot(), { adapt: true });
  expect([...after.columns.scale, ...after.columns.maxSpeed]).toEqual([1, 0, 5, Infinity]);
});

test("pools with no id refuse the handles of another run's, and repeat their checksums", () => {
  const [first, second] = times(2, () =>
    runInNode(`import { Pool } from "wasm-bullet-pool";
      Math.random = () => 0.5;
      const pools = [1, 2].map(() => new Pool({ capacity: 1 }));
      console.log(JSON.stringify({ handles: pools.map((pool) => pool.acquire()), checksum: pools[0].checksum() }));`),
  );
  expect([new Set([...first.handles, ...second.handles]).size, first.checksum]).toEqual([4, second.checksum]);
});
