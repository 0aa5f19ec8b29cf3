import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, seededRandom, times } from "../support/helpers.js";

function twins(options) {
  return times(2, () => {
    const log = [];
    const fields = { colour: "u32", weight: "f32" };
    const onRelease = (index, reason) => log.push([index, reason, pool.columns.weight[index]]);
    const pool = new BulletPool({ id: 1, fields, trackPrevious: true, onRelease, ...options });
    const kinds = [0, pool.defineKind({ radius: 2, weight: 1 }), pool.defineKind({ life: 3 })];
    pool.acquireMany(pool.capacity >> 1);
    pool.releaseAt(1);
    return { pool, kinds, log, list: pool.createList() };
  });
}

const CASES = [0, 1, 33, 448, 449, 1500].flatMap((count) => ["refuse", "evict"].map((whenFull) => [count, whenFull]));

test.each(CASES)("a batch of %i does what as many calls of spawn do, in a pool that must %s", (count, whenFull) => {
  const random = seededRandom(count);
  const [batched, single] = twins({ capacity: 1000, whenFull });
  const x = Float32Array.from({ length: count + 5 }, () => random(0, 99));
  const y = Float64Array.from(x, () => random(0, 99));
  const vy = times(count, () => random(-9, 9));
  const kind = Uint16Array.from(x, () => random(0, 3));
  const weight = times(count, () => random(0, 9));
  const out = new Float64Array(count);
  const made = batched.pool.spawnMany({
    count,
    x,
    y,
    vx: 4,
    vy,
    kind,
    set: { weight, colour: 7 },
    out,
    list: batched.list,
  });

  const handles = times(count, (i) => {
    const handle = single.pool.spawn(x[i], y[i], 4, vy[i], kind[i]);
    if (!handle) return 0;
    single.pool.columns.weight[single.pool.indexOf(handle)] = weight[i];
    single.pool.columns.colour[single.pool.indexOf(handle)] = 7;
    single.list.push(handle);
    return handle;
  });
  const seen = ({ pool, log }) => [pool.checksum(), pool.stats(), log];
  expect([made, [...out], seen(batched)]).toEqual([handles.filter(Boolean).length, handles, seen(single)]);
  batched.pool.validate();
});

test.each([
  [{ x: [1] }, "INVALID_ARGUMENT"],
  [{ y: Float32Array.of(1, Number.NaN) }, "INVALID_ARGUMENT"],
  [{ vx: [1, 1e39] }, "INVALID_ARGUMENT"],
  [{ vy: [1, "2"] }, "INVALID_ARGUMENT"],
  [{ vy: undefined }, "INVALID_ARGUMENT"],
  [{ kind: Uint16Array.of(0, 9), x: Float32Array.of(0, 0) }, "UNKNOWN_KIND"],
  [{ x: Float32Array.of(0, Infinity) }, "INVALID_ARGUMENT"],
  [{ kind: [0, 9] }, "UNKNOWN_KIND"],
  [{ set: { weight: [1, Infinity] } }, "INVALID_ARGUMENT"],
  [{ set: { radius: [1, -1] } }, "INVALID_ARGUMENT"],
  [{ set: { colour: [1] } }, "INVALID_ARGUMENT"],
  [{ set: { colur: 1 } }, "UNKNOWN_COLUMN"],
  [{ out: new Float64Array(1) }, "INVALID_ARGUMENT"],
  [{ speed: 1 }, "INVALID_OPTION"],
])("the batch %# is refused whole", (options, code) => {
  const [{ pool }] = twins({ capacity: 2, whenFull: "evict" });
  const before = pool.checksum();
  expect([codeOf(() => pool.spawnMany({ count: 2, x: 0, y: 0, vx: 0, vy: 0, ...options })), pool.checksum()]).toEqual([
    code,
    before,
  ]);
});

test("a ring inherits the shooter's velocity, and keeps its own headings", () => {
  const bullets = new BulletPool({ capacity: 2, features: ["accel"] });
  bullets.spawnRing({ x: 0, y: 0, count: 2, speed: 5, vx: 10, vy: -3 });
  const { vx, vy, headingX } = bullets.columns;
  expect([...vx, ...vy, ...headingX]).toEqual([15, 5, -3, -3, 1, -1]);
  expect(codeOf(() => bullets.spawnFan({ x: 0, y: 0, count: 1, speed: 1, spread: 1, vx: Number.NaN }))).toBe(
    "INVALID_ARGUMENT",
  );
});
