import { expect, test } from "vitest";
import { Pool } from "wasm-bullet-pool";
import { codeOf } from "../support/helpers.js";

test("a shooter that dies first is readable, not active, and freed exactly once", () => {
  const freed = [];
  const pool = new Pool({ capacity: 2, fields: { score: "i32" }, onFree: (index) => freed.push(index) });
  const shooter = pool.acquire();
  pool.columns.score[0] = 9;
  pool.addRef(shooter);
  expect([pool.refCount(shooter), pool.release(shooter), pool.release(shooter)]).toEqual([2, true, false]);
  pool.acquire();
  expect([pool.isActive(shooter), pool.columns.score[pool.indexOf(shooter)], freed]).toEqual([false, 9, []]);
  pool.dropRef(shooter);
  expect([pool.exists(shooter), freed]).toEqual([false, [0]]);
});

test("dropRef takes neither the used list's reference, a counted list's nor a Ref's", () => {
  const pool = new Pool({ capacity: 1 });
  const handle = pool.acquire();
  for (const hold of [() => {}, () => pool.createList({ counted: true }).push(handle), () => pool.ref(handle)]) {
    hold();
    expect(codeOf(() => pool.dropRef(handle))).toBe("REF_UNDERFLOW");
  }
  expect(pool.refCount(handle)).toBe(3);
});

test("a count can't overflow", () => {
  const pool = new Pool({ capacity: 1 });
  const handle = pool.acquire();
  for (let i = 0; i < 2 ** 24 - 1; i++) pool.addRef(handle);
  expect([codeOf(() => pool.addRef(handle)), codeOf(() => pool.ref(handle))]).toEqual(["REF_OVERFLOW", "REF_OVERFLOW"]);
  expect(pool.refCount(handle)).toBe(2 ** 24);
  pool.restore(pool.snapshot());
});

test("a Ref is one reference, also across grow", () => {
  const pool = new Pool({ capacity: 1 });
  const handle = pool.acquire();
  const ref = pool.ref(handle);
  pool.grow(9);
  pool.ref(pool.acquire()).dispose();
  const twin = ref.clone();
  pool.release(handle);
  ref.dispose();
  ref.dispose();
  expect([twin.handle, twin.index, pool.refCount(handle)]).toEqual([handle, 0, 1]);
  for (const use of [() => ref.handle, () => ref.index, () => ref.clone()]) expect(codeOf(use)).toBe("DISPOSED");
  twin[Symbol.dispose]();
  expect(pool.exists(handle)).toBe(false);
});

test("the leak report lists retained elements", () => {
  const pool = new Pool({ capacity: 3 });
  pool.acquire();
  const leaked = pool.acquire();
  pool.addRef(leaked);
  pool.addRef(leaked);
  pool.clear();
  expect(pool.retained()).toEqual([{ handle: leaked, index: 1, refCount: 2 }]);
  expect(pool.stats()).toMatchObject({ active: 0, retained: 1, free: 2 });
});

test("with debug, it says where each outstanding reference was taken", () => {
  const pool = new Pool({ capacity: 1, debug: true });
  const [first, second] = [pool.createList({ counted: true }), pool.createList({ counted: true })];
  const handle = pool.acquire();
  const forgetsToDrop = () => pool.addRef(handle);
  const forgetsToDispose = () => pool.ref(handle);
  const forgetsToRemove = () => second.push(handle);
  const tidy = pool.ref(handle);
  forgetsToDrop();
  forgetsToDispose();
  first.push(handle);
  forgetsToRemove();
  tidy.dispose();
  pool.addRef(handle);
  pool.dropRef(handle);
  pool.release(handle);
  expect(pool.retained()[0].takenAt.map((trace) => trace.split("\n")[1])).toEqual(
    ["forgetsToDrop", "forgetsToDispose", "forgetsToRemove"].map((name) => expect.stringContaining(name)),
  );
});

test("with debug, 50,000 Refs to one element are each traced, and each forgotten", () => {
  const pool = new Pool({ capacity: 1, debug: true });
  const handle = pool.acquire();
  const refs = Array.from({ length: 50_000 }, () => pool.ref(handle));
  pool.release(handle);
  for (const ref of refs.slice(3)) ref.dispose();
  expect(pool.retained()[0].takenAt).toHaveLength(3);
});
