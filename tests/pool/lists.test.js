import { expect, test } from "vitest";
import { NONE, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, membersOf, times } from "../support/helpers.js";

function squadOf(count, options) {
  const pool = new Pool({ capacity: count + 1 });
  const list = pool.createList(options);
  const handles = acquireAll(pool, count);
  for (const handle of handles) list.push(handle);
  return { pool, list, handles };
}

test("inserting in the middle and removing twice keep both directions whole", () => {
  const {
    pool,
    list,
    handles: [a, b, c],
  } = squadOf(3);
  const d = pool.acquire();
  list.insertAfter(b, d);
  expect([list.remove(b), list.remove(b)]).toEqual([true, false]);
  expect([a, d, c].map((h) => [list.prev(h), list.next(h)])).toEqual([
    [NONE, d],
    [a, c],
    [d, NONE],
  ]);
  expect([list.first, list.last, list.size, list.has(b), list.next(b)]).toEqual([a, c, 3, false, NONE]);
});

test("a released member leaves a plain list and stays in a counted one", () => {
  for (const counted of [false, true]) {
    const { pool, list, handles } = squadOf(2, { counted });
    pool.release(handles[0]);
    expect(membersOf(pool, list)).toEqual(counted ? handles : [handles[1]]);
    list.clear();
    expect(pool.stats()).toMatchObject({ active: 1, retained: 0 });
  }
});

test("a retained element moves between counted lists without being freed", () => {
  const {
    pool,
    list,
    handles: [a],
  } = squadOf(1, { counted: true });
  pool.release(a);
  pool.createList({ counted: true }).push(a);
  expect([list.size, pool.refCount(a)]).toEqual([0, 1]);
});

test("a member that is removed and added again is new to a loop", () => {
  const { list, handles } = squadOf(3);
  const seen = [];
  list.forEach((index) => {
    seen.push(index);
    list.remove(handles[1]);
    list.insertAfter(handles[0], handles[1]);
  });
  expect(seen).toEqual([0, 2]);
});

test("mistakes throw and change nothing", () => {
  const {
    pool,
    list,
    handles: [a, dead, retained],
  } = squadOf(3);
  const outsider = pool.acquire();
  pool.addRef(retained);
  pool.releaseMany([dead, retained]);
  const before = pool.checksum();
  expect(
    [
      () => list.push(dead),
      () => list.push(NONE),
      () => list.push(2),
      () => list.push(retained),
      () => list.insertAfter(outsider, a),
      () => list.insertAfter(a, a),
      () => pool.createList({ count: true }),
    ].map(codeOf),
  ).toEqual([
    "DEAD_HANDLE",
    "DEAD_HANDLE",
    "INVALID_HANDLE",
    "NOT_ACTIVE",
    "NOT_A_MEMBER",
    "INVALID_ARGUMENT",
    "INVALID_OPTION",
  ]);
  expect(pool.checksum()).toBe(before);
});

test("a disposed list lets go of its members, and then throws on any use", () => {
  const sizes = [];
  const {
    pool,
    list,
    handles: [a],
  } = squadOf(2, { counted: true, onRemove: () => sizes.push(list.size) });
  pool.release(a);
  list.dispose();
  list.dispose();
  expect([sizes, pool.exists(a), pool.lists()]).toEqual([[0, 0], false, []]);
  const live = pool.acquire();
  const uses = ["push", "remove", "has", "next", "prev"].map((method) => () => list[method](live));
  for (const use of [...uses, () => list.clear(), () => list.size, () => list.first, () => list.forEach(() => {})])
    expect(codeOf(use)).toBe("DISPOSED");
});

test("lists can be made and disposed of for ever, and outnumber the slots", () => {
  const pool = new Pool({ capacity: 64 });
  const handles = acquireAll(pool, 64);
  const lists = times(1000, () => pool.createList());
  for (const [i, list] of lists.entries()) list.push(handles[i % 64]);
  for (let i = 0; i < 200_000; i++) {
    const list = pool.createList({ counted: true });
    list.push(handles[0]);
    list.dispose();
  }
  pool.validate();
  expect(pool.lists()).toHaveLength(1000);
});
