// Checkpoints, names, and snapshots that are opened by a pool of another shape.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "wasm-bullet-pool";
import { acquireAll, codeOf, membersOf, seededRandom, times } from "../support/helpers.js";
import { createEverything, createSave, seal } from "../support/scenes.js";

const { BulletPool, Pool } = library;
const ADAPT = { adapt: true };
const fixture = (version) => readFileSync(new URL(`../fixtures/snapshot-v${version}.bin`, import.meta.url));

test("a rewind gives the very bytes that a snapshot at the checkpoint did, any number of times", () => {
  const { bullets, play } = createEverything(library, 700);
  const checkpoints = [];
  const snapshots = [];
  const random = seededRandom(3);
  for (let frame = 0; frame < 400; frame++) {
    const at = Math.floor(random() * 4);
    if (frame % 7 === 0) {
      checkpoints[at] = bullets.checkpoint(checkpoints[at]);
      snapshots[at] = bullets.snapshot();
    } else if (frame % 23 === 0 && checkpoints[at]) {
      bullets.rewind(checkpoints[at]);
      bullets.validate();
      expect(Buffer.compare(bullets.snapshot(), snapshots[at])).toBe(0);
    }
    play(frame);
  }
});

test("a rewind goes past a grow, keeps the capacity, and makes later slots new again", () => {
  const pool = new Pool({ capacity: 4, fields: { hp: "u8" } });
  const handles = acquireAll(pool, 3);
  pool.columns.hp.set([1, 2, 3]);
  const saved = pool.checkpoint();
  pool.grow(5000);
  const later = acquireAll(pool, 4000);
  pool.createList().push(later[3000]);
  pool.clear();
  pool.rewind(saved);
  pool.validate();
  expect([pool.capacity, [...pool.handles()], pool.columns.hp[2], pool.lists()]).toEqual([5000, handles, 3, []]);
  expect(acquireAll(pool, 4000)).toEqual(later);
  pool.validate();
});

test.each(["rewind", "restore"])(
  "%s keeps a later named list, empty and usable, and revives a disposed one",
  (call) => {
    const pool = new Pool({ capacity: 4 });
    const [a, b] = acquireAll(pool, 2);
    const early = pool.createList({ name: "early" });
    early.push(a);
    const saved = call === "rewind" ? pool.checkpoint() : pool.snapshot();
    early.dispose();
    const [late, unnamed] = [pool.createList({ name: "late" }), pool.createList()];
    late.push(a);
    pool[call](saved);
    expect([pool.lists(), membersOf(pool, early), late.size]).toEqual([[early, late], [a], 0]);
    expect(codeOf(() => unnamed.push(b))).toBe("DISPOSED");
    late.push(b);
    pool.validate();
  },
);

test.each(["rewind", "restore"])("%s brings back the legs of a move that bounced", (call) => {
  const { bullets } = createSave(library);
  const saved = call === "rewind" ? bullets.checkpoint() : bullets.snapshot();
  const atWall = () => bullets.querySweptCircle(100, 50, 1);
  expect(atWall()).toBe(1);
  bullets.move(1);
  expect(atWall()).toBe(0);
  bullets[call](saved);
  expect(atWall()).toBe(1);
});

test("another pool's checkpoint, and a name used twice, are refused and change nothing", () => {
  const { bullets } = createSave(library);
  const before = bullets.snapshot();
  const foreign = new Pool({ capacity: 1 }).checkpoint();
  expect(() => bullets.rewind(foreign)).toThrow(/another pool's/);
  expect(() => bullets.checkpoint(foreign)).toThrow(/another pool's/);
  expect(() => bullets.rewind(before)).toThrow(/what checkpoint\(\) returned/);
  expect(() => bullets.defineKind({}, "boss")).toThrow(/"boss" is used twice/);
  expect(() => bullets.createList({ name: "escort" })).toThrow(/"escort" is used twice/);
  expect(codeOf(() => bullets.forEach(() => void bullets.checkpoint()))).toBe("BUSY");
  expect(bullets.snapshot()).toEqual(before);
});

function laterGame(options) {
  const bullets = new BulletPool({
    capacity: 2,
    trackPrevious: true,
    features: ["edge", "speedLimit"],
    fields: { hp: "u8", owner: "handle", shield: "f32" },
    ...options,
  });
  const kinds = Object.fromEntries(["slime", "boss", "bat"].map((name) => [name, bullets.defineKind({}, name)]));
  return { bullets, kinds };
}

test("the newest fixture is what is written today, and an older one opens as the same", () => {
  const { bullets } = createSave(library);
  expect(Buffer.compare(bullets.snapshot(), fixture(4))).toBe(0);
  for (const version of [2, 3]) {
    bullets.restore(fixture(version));
    expect(Buffer.compare(bullets.snapshot(), fixture(4))).toBe(0);
  }
});

test.each([2, 3, 4])("the version %i fixture opens in a later version of its game", (version) => {
  const { handles } = createSave(library);
  const { bullets, kinds } = laterGame();
  const [fresh, escort] = ["fresh", "escort"].map((name) => bullets.createList({ name }));
  bullets.restore(Uint8Array.from(fixture(version)).buffer, ADAPT);
  bullets.validate();
  const { kind, hp, owner, shield, maxSpeed } = bullets.columns;
  expect([bullets.capacity, [...bullets.handles()], owner[1]]).toEqual([8, handles, handles[0]]);
  expect([...kind.subarray(0, 4)]).toEqual([kinds.boss, kinds.bat, kinds.bat, 0]);
  expect([[...hp.subarray(0, 4)], shield[0], maxSpeed[3]]).toEqual([[255, 2, 0, 0], 0, Infinity]);
  expect(bullets.lists().map(({ name }) => name)).toEqual(["escort", "fallen", "fresh"]);
  expect([membersOf(bullets, escort), fresh.size]).toEqual([handles.slice(1, 3), 0]);
  expect(bullets.querySweptCircle(100, 50, 1)).toBe(1);
});

test("the version 1 fixture opens with adapt, and a list that has since been named keeps its members", () => {
  const plain = new Pool({ capacity: 8, fields: { hp: "f32", owner: "handle", team: "u8" } });
  plain.restore(fixture(1));
  const pool = new Pool({ capacity: 100, fields: { hp: "f64", team: "i8" } });
  const named = pool.createList({ name: "first" });
  pool.restore(fixture(1), ADAPT);
  pool.validate();
  expect([[...pool.handles()], pool.retained(), pool.capacity]).toEqual([[...plain.handles()], plain.retained(), 100]);
  expect(membersOf(pool, named)).toEqual(membersOf(plain, plain.lists()[0]));
  expect([pool.columns.hp[6], pool.columns.team[6]]).toEqual([7.5, 127]);
});

test("what can't be adapted is refused by its cause, before the pool grows", () => {
  const huge = Uint8Array.from(fixture(2));
  new DataView(huge.buffer).setUint32(20, 2 ** 22 + 1, true);
  const withoutKinds = new BulletPool({ capacity: 2 });
  const counting = laterGame().bullets;
  counting.createList({ name: "escort", counted: true });
  for (const [pool, bytes, cause] of [
    [laterGame({ fields: { owner: "f64" } }).bullets, fixture(2), /its owner is handle, not f64/],
    [laterGame({ fields: { hp: "handle" } }).bullets, fixture(2), /its hp is f32, not handle/],
    [withoutKinds, fixture(2), /kind "boss"/],
    [counting, fixture(2), /list "escort"/],
    [laterGame().bullets, seal(huge), /capacity of 4194305/],
  ]) {
    const before = pool.snapshot();
    expect(() => pool.restore(bytes, ADAPT)).toThrow(cause);
    expect(pool.snapshot()).toEqual(before);
  }
  expect(() => withoutKinds.restore(fixture(2))).toThrow(/adapt: true/);
});

test.each([1, 2, 3])(
  "version %i, resealed with wrong words, is refused or gives a pool whose snapshot opens",
  (version) => {
    const random = seededRandom(version);
    const pick = (values) => values[Math.floor(random() * values.length)];
    const { bullets } = laterGame({ capacity: 64 });
    let opened = 0;
    times(4000, () => {
      const bytes = Uint8Array.from(fixture(version));
      const words = new Uint32Array(bytes.buffer);
      times(pick([1, 1, 2]), () => {
        const at = 4 + Math.floor(random() * (pick([true, false]) ? words.length - 4 : 10));
        words[at] = pick([0, 1, 2, 7, 8, 34, 2 ** 31, 2 ** 32 - 1, words[at] + 1, words[at] - 1]);
      });
      try {
        bullets.restore(seal(bytes), ADAPT);
      } catch (error) {
        expect(error.code).toMatch(/^SNAPSHOT_/);
        return;
      }
      opened++;
      bullets.validate();
      bullets.querySweptCircle(100, 50, 1);
      bullets.createList();
      bullets.restore(bullets.snapshot().slice());
      for (const list of bullets.lists()) list.dispose();
    });
    expect(opened).toBeGreaterThan(100);
  },
);
