import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "wasm-bullet-pool";
import { acquireAll, codeOf, membersOf, seededRandom, times } from "../support/helpers.js";
import { createEverything, seal } from "../support/scenes.js";

const { Pool } = library;
const SHAPE = { capacity: 8, fields: { hp: "f32", owner: "handle", team: "u8" } };

/** Has free, active and retained slots, and lists of each sort. */
function smallScene(options) {
  const pool = new Pool({ ...SHAPE, id: "fixture", ...options });
  const handles = acquireAll(pool, 7);
  pool.columns.hp.set([1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
  pool.columns.team.set([1, 2, 3, 4, 5, 6, 255]);
  pool.columns.owner[0] = handles[3];
  const [plain, counted] = [pool.createList(), pool.createList({ counted: true }), pool.createList()];
  for (const i of [6, 0]) plain.push(handles[i]);
  counted.push(handles[5]);
  pool.addRef(handles[3]);
  pool.releaseMany([4, 1, 2, 3, 5].map((i) => handles[i]));
  handles.push(pool.acquire());
  return { pool, handles };
}

test("a rollback replays to the same handles, order, counts and checksum", () => {
  const { bullets, play } = createEverything(library, 700);
  const run = (from) => {
    for (let frame = from; frame < from + 100; frame++) play(frame);
    return [
      [...bullets.handles()],
      bullets.retained(),
      bullets.checksum(),
      bullets.lists().map((list) => membersOf(bullets, list)),
    ];
  };
  run(0);
  const { columns } = bullets;
  const { retained, free } = bullets.stats();
  expect(Math.min(retained, free)).toBeGreaterThan(0);
  const saved = bullets.snapshot();
  const first = run(100);
  bullets.restore(saved);
  bullets.validate();
  expect(bullets.snapshot()).toEqual(saved);
  expect(run(100)).toEqual(first);
  expect(bullets.columns).toBe(columns);
});

test("slots first used after the snapshot are rewound too, and no hook runs", () => {
  let hooks = 0;
  const pool = new Pool({ capacity: 500, onRelease: () => hooks++, onFree: () => hooks++ });
  pool.acquireMany(100);
  pool.clear();
  pool.acquire();
  const saved = pool.snapshot();
  const later = acquireAll(pool, 300);
  hooks = 0;
  pool.restore(saved);
  expect([later.some((handle) => pool.exists(handle)), hooks]).toEqual([false, 0]);
  expect(acquireAll(pool, 300)).toEqual(later);
});

test("the version 1 fixture opens, whole, in a new pool whose fields are declared in another order", () => {
  const pool = new Pool({ capacity: 8, fields: { team: "u8", hp: "f32", owner: "handle" } });
  pool.restore(readFileSync(new URL("../fixtures/snapshot-v1.bin", import.meta.url)));
  pool.validate();
  const indices = (handles) => [...handles].map((handle) => pool.indexOf(handle));
  expect(indices(pool.handles())).toEqual([0, 6, 2]);
  expect(pool.retained()).toMatchObject([
    { index: 3, refCount: 1, handle: pool.columns.owner[0] },
    { index: 5, refCount: 1 },
  ]);
  expect(pool.lists().map((list) => [list.counted, indices(membersOf(pool, list))])).toEqual([
    [false, [6, 0]],
    [true, [5]],
    [false, []],
  ]);
  expect([0, 2, 3, 5, 6].map((i) => [pool.columns.hp[i], pool.columns.team[i]])).toEqual([
    [1.5, 1],
    [0, 0],
    [4.5, 4],
    [6.5, 6],
    [7.5, 255],
  ]);
  expect(pool.checksum()).toBe(smallScene().pool.checksum());
  expect(indices(acquireAll(pool, 3))).toEqual([1, 4, 7]);
});

test("lists keep their objects and hooks: a later one ends, and a disposed one comes back", () => {
  const pool = new Pool({ capacity: 2 });
  const removed = [];
  const squad = pool.createList({ onRemove: (index) => removed.push(index) });
  const member = pool.acquire();
  squad.push(member);
  const saved = pool.snapshot();
  squad.dispose();
  const later = pool.createList();
  pool.restore(saved);
  expect([pool.lists().length, pool.lists()[0] === squad, squad.first, codeOf(() => later.size)]).toEqual([
    1,
    true,
    member,
    "DISPOSED",
  ]);
  pool.restore(saved.slice());
  pool.release(member);
  expect(removed).toEqual([0, 0]);
});

test("snapshot(into) reuses a buffer as the pool shrinks and grows", () => {
  const pool = new Pool({ capacity: 100 });
  const list = pool.createList();
  pool.acquireMany(100);
  const buffer = new Uint8Array(5000);
  let saved = pool.snapshot(buffer);
  for (const handle of pool.handles()) list.push(handle);
  saved = pool.snapshot(saved);
  expect(saved.buffer).toBe(buffer.buffer);
  expect(pool.snapshot(new Uint8Array(3))).toEqual(saved);
  expect(codeOf(() => pool.snapshot([]))).toBe("INVALID_ARGUMENT");
});

test("a Buffer, and a view at an odd offset, open", () => {
  const { pool } = smallScene();
  const saved = pool.snapshot();
  for (const bytes of [Buffer.from(saved), Uint8Array.of(0, ...saved, 0).subarray(1, -1)]) {
    const other = new Pool(SHAPE);
    other.restore(bytes);
    expect(other.checksum()).toBe(pool.checksum());
  }
});

test("a snapshot that is cut short, or changed in any byte, is refused and changes nothing", () => {
  const saved = smallScene().pool.snapshot();
  const pool = new Pool(SHAPE);
  pool.acquire();
  const before = pool.snapshot();
  for (let at = 0; at < saved.length; at++) {
    expect(codeOf(() => pool.restore(saved.subarray(0, at)))).toBe("SNAPSHOT_DAMAGED");
    for (const flip of [8, 0x80, 0xff]) {
      expect(codeOf(() => pool.restore(saved.with(at, saved[at] ^ flip)))).toBe(
        at >> 2 === 1 ? "SNAPSHOT_VERSION" : "SNAPSHOT_DAMAGED",
      );
    }
  }
  expect(codeOf(() => pool.restore(Uint8Array.of(...saved, 0)))).toBe("SNAPSHOT_DAMAGED");
  expect(codeOf(() => pool.restore("bytes"))).toBe("INVALID_ARGUMENT");
  expect(pool.snapshot()).toEqual(before);
});

test.each([{ capacity: 9 }, { fields: {} }, { fields: { ...SHAPE.fields, hp: "i32" } }])(
  "a pool with %j refuses it",
  (shape) => {
    expect(codeOf(() => new Pool({ ...SHAPE, ...shape }).restore(smallScene().pool.snapshot()))).toBe(
      "SNAPSHOT_MISMATCH",
    );
  },
);

test("a resealed snapshot with random wrong words is refused, or else is a sound pool", () => {
  const saved = smallScene().pool.snapshot();
  expect(seal(saved.slice())).toEqual(saved);
  const descriptionLength = new Uint32Array(saved.slice().buffer)[13];
  const positions = times(saved.length / 4, (i) => i).filter((i) => i > 4 && (i < 14 || i >= 14 + descriptionLength));
  const random = seededRandom(5);
  const pick = (values) => values[Math.floor(random(0, values.length))];
  const pool = new Pool(SHAPE);
  const outcomes = { opened: 0, refused: 0 };
  for (let round = 0; round < 6000; round++) {
    const words = new Uint32Array(saved.slice().buffer);
    for (let n = pick([1, 1, 2, 4]); n > 0; n--)
      words[pick(positions)] = pick([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2 ** 24, 2 ** 30, 2 ** 31, -1]);
    const before = pool.checksum();
    const code = codeOf(() => pool.restore(seal(new Uint8Array(words.buffer))));
    pool.validate();
    if (code === "nothing thrown") {
      outcomes.opened++;
      pool.acquireMany(8);
      pool.clear();
      pool.validate();
    } else {
      outcomes.refused++;
      expect([code.startsWith("SNAPSHOT_"), pool.checksum()]).toEqual([true, before]);
    }
  }
  expect(Math.min(outcomes.opened, outcomes.refused)).toBeGreaterThan(1000);
});

test("neither works inside a callback, nor while a Ref is outstanding", () => {
  const codes = [];
  const attempt = () =>
    codes.push(
      codeOf(() => pool.snapshot()),
      codeOf(() => pool.restore(saved)),
    );
  const pool = new Pool({ capacity: 1, onFree: attempt });
  const handle = pool.acquire();
  const saved = pool.snapshot();
  pool.forEach(attempt);
  const ref = pool.ref(handle);
  attempt();
  ref.dispose();
  pool.clear();
  expect(codes).toEqual(times(6, () => "BUSY"));
  pool.restore(saved);
  expect(pool.isActive(handle)).toBe(true);
});
