import { expect, test } from "vitest";
import { NONE, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, times } from "../support/helpers.js";
import { seal } from "../support/scenes.js";

test("a double release hands out no element twice", () => {
  const pool = new Pool({ capacity: 4 });
  const a = pool.acquire();
  expect([pool.release(a), pool.release(a)]).toEqual([true, false]);
  const [b, c] = acquireAll(pool, 2);
  expect(pool.indexOf(b)).not.toBe(pool.indexOf(c));
  expect(pool.release(a)).toBe(false);
  expect([pool.isActive(b), pool.isActive(c), pool.size]).toEqual([true, true, 2]);
});

test.each([0, 1, 2])("releasing element %i of three keeps the links whole", (gone) => {
  const pool = new Pool({ capacity: 3 });
  const handles = acquireAll(pool, 3);
  pool.release(handles[gone]);
  pool.validate();
  const added = pool.acquire();
  expect([...pool.handles()]).toEqual([...handles.toSpliced(gone, 1), added]);
});

test("another pool's handle is refused", () => {
  const pools = times(200, () => new Pool({ capacity: 1 }));
  const handles = pools.map((pool) => pool.acquire());
  expect(new Set(handles).size).toBe(200);
  expect(pools[1].release(handles[0])).toBe(false);
  expect(pools[1].isActive(handles[1])).toBe(true);
  const large = new Pool({ capacity: 100_000 });
  large.acquireMany(100_000);
  expect(pools[1].releaseMany([large.handleAt(99_999)])).toBe(0);
  expect(pools[1].exists(large.handleAt(99_999))).toBe(false);
});

test("pools with the same id give the same handles, with hooks or without", () => {
  const play = (options) => {
    const pool = new Pool({ capacity: 8, ...options });
    const first = acquireAll(pool, 6);
    pool.releaseMany([first[4], first[1], first[3]]);
    return [...first, ...acquireAll(pool, 5)];
  };
  expect(play({ id: "a" })).toEqual(play({ id: "a", onFree() {} }));
  expect(play({ id: "a" })).not.toEqual(play({ id: "b" }));
});

test("a dead handle stays dead across clear and grow", () => {
  const pool = new Pool({ capacity: 2 });
  const dead = pool.acquire();
  pool.clear();
  pool.grow(100);
  const heir = pool.acquire();
  expect([pool.indexOf(heir), pool.exists(dead)]).toEqual([0, false]);
});

test("a dead handle stays dead until its slot has been reused 2³⁰ times", () => {
  const pool = new Pool({ capacity: 1 });
  const dead = pool.acquire();
  const saved = pool.snapshot();
  const words = new Uint32Array(saved.buffer);
  // The generations follow the header, the description and the notes.
  const description = Math.ceil(words[13] / 4);
  const generation = 15 + description + Math.ceil(words[14 + description] / 4);
  const first = words[generation];
  const matches = times(31, (bit) => {
    words[generation] = (first + 2 ** bit - 1) % 2 ** 30;
    pool.restore(seal(saved));
    pool.releaseAt(0);
    return pool.acquire() === dead;
  });
  expect(matches).toEqual([...Array(30).fill(false), true]);
});

test("NONE and dead handles give false, -1 or 0", () => {
  const pool = new Pool({ capacity: 2 });
  const dead = pool.acquire();
  pool.release(dead);
  for (const h of [NONE, dead]) {
    expect([pool.release(h), pool.isActive(h), pool.exists(h), pool.indexOf(h), pool.refCount(h)]).toEqual([
      false,
      false,
      false,
      -1,
      0,
    ]);
    for (const method of ["addRef", "dropRef", "ref"]) expect(codeOf(() => pool[method](h))).toBe("DEAD_HANDLE");
  }
  expect([pool.releaseAt(0), pool.releaseAt(1), pool.handleAt(0)]).toEqual([false, false, NONE]);
});

test.each([
  [undefined],
  [null],
  [Number.NaN],
  [1.5],
  ["1"],
  [1],
  [-1],
  [Infinity],
  [2 ** 53],
  [1n],
  [{}],
  [Symbol("s")],
])("%s is not a handle", (value) => {
  const pool = new Pool({ capacity: 2 });
  const live = pool.acquire();
  for (const method of ["release", "isActive", "exists", "indexOf", "addRef", "dropRef", "refCount", "ref"]) {
    expect(codeOf(() => pool[method](value))).toBe("INVALID_HANDLE");
  }
  expect(codeOf(() => pool.releaseMany([live, value]))).toBe("INVALID_HANDLE");
  expect(pool.isActive(live)).toBe(true);
});

test.each([[-1], [2], [0.5], ["0"], [undefined], [Number.NaN], [0n]])(
  "%s is not an index of a pool of two",
  (value) => {
    const pool = new Pool({ capacity: 2 });
    expect(codeOf(() => pool.releaseAt(value))).toBe("INDEX_OUT_OF_RANGE");
    expect(codeOf(() => pool.handleAt(value))).toBe("INDEX_OUT_OF_RANGE");
  },
);
