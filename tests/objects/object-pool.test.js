import { expect, test, vi } from "vitest";
import { NONE, ObjectPool, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, visited } from "../support/helpers.js";

const create = () => ({});

test("it grows by default, makes one object for each slot, and iterates in spawn order", () => {
  let made = 0;
  const objects = new ObjectPool({ create: () => ({ id: made++ }), capacity: 2 });
  expect(made).toBe(0);
  const all = acquireAll(objects, 100);
  objects.release(all[1]);
  expect(objects.acquire()).toBe(all[1]);
  expect(visited((visit) => objects.forEach(visit))).toEqual([...all.toSpliced(1, 1), all[1]]);
  expect([made, objects.size, objects.capacity]).toEqual([100, 100, 128]);
});

test("a double release and a stranger give false", () => {
  const reset = vi.fn();
  const objects = new ObjectPool({ create, reset });
  const [a, b] = acquireAll(objects, 2);
  expect([objects.release(a), objects.release(a)]).toEqual([true, false]);
  for (const stranger of [{}, { ...b }, Object.create(b), new ObjectPool({ create }).acquire(), null, undefined, 5]) {
    expect([objects.release(stranger), objects.handleOf(stranger)]).toEqual([false, NONE]);
    expect(codeOf(() => objects.addRef(stranger))).toBe("DEAD_HANDLE");
  }
  expect(new Set([b, ...acquireAll(objects, 2)]).size).toBe(3);
  expect(reset).toHaveBeenCalledTimes(1);
});

test("reset waits for the last reference, and a handle knows when its object is reused", () => {
  const reset = vi.fn();
  const objects = new ObjectPool({ create, reset });
  const object = objects.acquire();
  const handle = objects.handleOf(object);
  objects.addRef(object);
  objects.release(object);
  expect([
    objects.get(handle) === object,
    objects.at(0) === object,
    objects.refCount(object),
    reset.mock.calls,
  ]).toEqual([true, true, 1, []]);
  objects.dropRef(object);
  expect([objects.at(0), reset.mock.calls]).toEqual([undefined, [[object]]]);
  expect([objects.acquire() === object, objects.get(handle)]).toEqual([true, undefined]);
});

test("it can refuse or evict instead", () => {
  const refusing = new ObjectPool({ create, capacity: 1, whenFull: "refuse" });
  expect(acquireAll(refusing, 2)[1]).toBeUndefined();
  const reset = vi.fn();
  const [a, , c] = acquireAll(new ObjectPool({ create, reset, capacity: 2, whenFull: "evict" }), 3);
  expect([c === a, reset.mock.calls.length]).toEqual([true, 1]);
});

test("a create that throws or returns the wrong thing loses no slot and runs no hook", () => {
  const onRelease = vi.fn();
  const pool = new Pool({ capacity: 2, onRelease });
  let make = create;
  const objects = new ObjectPool({ create: () => make(), pool });
  const first = objects.acquire();
  make = () => JSON.parse("{");
  expect(() => objects.acquire()).toThrow(SyntaxError);
  for (const result of [undefined, null, 3, first, new ObjectPool({ create }).acquire()]) {
    make = () => result;
    expect(codeOf(() => objects.acquire())).toBe("INVALID_OBJECT");
  }
  make = create;
  expect([objects.acquire(), objects.acquire(), pool.size, onRelease.mock.calls]).toEqual([{}, undefined, 2, []]);
});

test("a reset that throws loses no slot", () => {
  const objects = new ObjectPool({ create, reset: () => JSON.parse("{"), capacity: 1, whenFull: "refuse" });
  const object = objects.acquire();
  expect(() => objects.release(object)).toThrow(SyntaxError);
  expect(objects.acquire()).toBe(object);
});

test("create and reset may acquire from the same pool", () => {
  let nested;
  let made = 0;
  const objects = new ObjectPool({
    create: () => ({ child: made++ === 0 ? objects.acquire() : undefined }),
    reset() {
      nested = objects.acquire();
    },
  });
  const parent = objects.acquire();
  expect([objects.size, made, objects.release(parent)]).toEqual([2, 2, true]);
  expect(new Set([parent, parent.child, nested]).size).toBe(3);
});

test.each([Object.freeze, Object.seal, Object.preventExtensions])("locked objects can be pooled (%#)", (lock) => {
  const objects = new ObjectPool({ create: () => lock({}) });
  const [a] = acquireAll(objects, 2);
  expect([objects.release(a), objects.release(a), objects.acquire() === a]).toEqual([true, false, true]);
});

test("pooling leaves no visible trace on an object", () => {
  const object = new ObjectPool({ create: () => ({ a: 1 }) }).acquire();
  expect({ ...object }).toStrictEqual({ a: 1 });
});

test("bad options are refused", () => {
  const pool = new Pool({ capacity: 1 });
  const taken = new Pool({ capacity: 1 });
  new ObjectPool({ create, pool: taken }).acquire();
  for (const options of [
    { create: undefined },
    { reset: 1 },
    { capacity: 0 },
    { whenFull: "wait" },
    { size: 1 },
    { pool: {} },
    { pool, capacity: 4 },
    { pool: taken },
  ]) {
    expect(codeOf(() => new ObjectPool({ create, ...options }))).toBe("INVALID_OPTION");
  }
});

test("an object whose life a rollback undid is reset, once", () => {
  const pool = new Pool({ capacity: 2 });
  const reset = vi.fn((object) => Object.assign(object, { damage: 5 }));
  const objects = new ObjectPool({ create: () => ({ damage: 5 }), reset, pool });
  const saved = pool.snapshot();
  objects.acquire().damage += 10;
  pool.restore(saved);
  expect([reset.mock.calls.length, objects.acquire().damage, reset.mock.calls.length]).toEqual([1, 5, 1]);
});
