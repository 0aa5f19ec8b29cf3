// Every combination of filter, order, group and view, against plain arrays, on pools with holes and retained elements.
import { expect, test } from "vitest";
import { Pool } from "wasm-bullet-pool";
import { copyColumns, scatteredBullets } from "../support/bullets.js";
import { codeOf, times, visited } from "../support/helpers.js";

const fields = { layer: "u8", colour: "u32", tilt: "i8", big: "f64", small: "i16", plain: "i32" };
const VIEW = { left: 20, top: 10, right: 70, bottom: 65 };
const ascending = (a, b) => a - b;

/** `filters` pairs each filter with the indices that pass it, in spawn order. */
function scene(count, holes, capacity = count) {
  const { bullets, random } = scatteredBullets(count, holes, {
    fields,
    trackPrevious: true,
    features: ["accel"],
    capacity,
  });
  const whole = (below) => Math.floor(random(0, below));
  const kinds = [0, bullets.defineKind({}), bullets.defineKind({})];
  const list = bullets.createList({ counted: true });
  const { columns } = bullets;
  function churn() {
    for (let i = 0; i < count / 12; i++) bullets.releaseAt(whole(count));
    for (let i = 0; i < (count / 12) * (1 - holes); i++)
      bullets.spawn(random(0, 100), random(0, 100), whole(2), whole(2) - 1);
    for (let i = 0; i < count / 5; i++)
      if (bullets.handleAt(i)) list.push(bullets.handleAt(whole(count)) || bullets.handleAt(i));
    for (const name in fields) columns[name].set(times(count, () => random(-3e9, 3e9)));
    columns.layer.set(times(count, () => [0, 1, 1, 255, whole(256)][whole(5)]));
    columns.kind.set(times(count, () => whole(3)));
    bullets.move(0.01);
    const active = [...bullets.handles()].map((handle) => bullets.indexOf(handle));
    const members = visited((visit) => list.forEach(visit));
    const isMember = new Set(members);
    const ofKinds = (...wanted) => active.filter((i) => wanted.includes(columns.kind[i]));
    const filters = [
      [undefined, active],
      [kinds[1], ofKinds(1)],
      [[0, kinds[2]], ofKinds(0, 2)],
      [[], []],
      [list, active.filter((i) => isMember.has(i))],
    ];
    return { filters, members };
  }
  return { bullets, columns, list, churn };
}

const SCENES = [1, 5, 64, 65, 700, 2500].flatMap((count) => [0, 0.3, 0.93].map((holes) => [count, holes]));

test.each(SCENES)("loops and queries of %i bullets, %f of them holes, see what passes a filter", (count, holes) => {
  const { bullets, churn } = scene(count, holes);
  for (const [filter, passing] of churn().filters) {
    const sorted = passing.toSorted(ascending);
    expect(visited((visit) => bullets.forEach(visit, filter))).toEqual(passing);
    expect(visited((visit) => bullets.queryCircle(0, 0, 1e4, visit, filter))).toEqual(sorted);
    for (const out of [new Int32Array(passing.length), new Uint32Array(count + 9).fill(7)]) {
      const expected = [...sorted, ...out.subarray(sorted.length)];
      expect([bullets.indices(out, filter), [...out]]).toEqual([sorted.length, expected]);
    }
  }
});

test("move takes kinds, and clear takes a list", () => {
  const { bullets, columns, list, churn } = scene(200, 0.2);
  const { filters, members } = churn();
  const [kind, ofKind] = filters[1];
  const before = columns.life.slice();
  bullets.move(1, kind);
  expect(times(200, (i) => i).filter((i) => columns.life[i] !== before[i])).toEqual(
    ofKind.filter((i) => before[i] < Infinity).toSorted(ascending),
  );
  bullets.clear(list);
  expect(visited((visit) => bullets.forEach(visit))).toEqual(filters[0][1].filter((i) => !members.includes(i)));
});

const LAYOUTS = [
  ["x"],
  ["x", "y", "radius"],
  ["heading", "interpolatedY", "tilt", "colour", "big"],
  ["x", "y", "vx", "vy", "kind", "small", "plain", "layer", "interpolatedX"],
  times(30, (i) => ["x", "tilt", "vy"][i % 3]),
];

function expectPacked({ bullets, columns, list, churn }, layouts) {
  const packers = layouts.flatMap((names) =>
    ["spawn", "index"].flatMap((order) =>
      [undefined, "layer"].map((groupBy) => ({
        names,
        order,
        groupBy,
        packer: bullets.createPacker(names, { order, groupBy }),
      })),
    ),
  );
  for (let round = 0; round < 2; round++) {
    const { filters, members } = churn();
    const { x, y, vx, vy, prevX, prevY, radius, headingX, headingY } = columns;
    const derived = {
      heading: (i) => (vx[i] || vy[i] ? Math.atan2(vy[i], vx[i]) : Math.atan2(headingY[i], headingX[i])),
      interpolatedX: (i) => (prevX[i] + x[i]) / 2,
      interpolatedY: (i) => (prevY[i] + y[i]) / 2,
    };
    const gap = (value, low, high) => Math.max(low - value, 0, value - high);
    const isSeen = (i) => Math.hypot(gap(x[i], VIEW.left, VIEW.right), gap(y[i], VIEW.top, VIEW.bottom)) <= radius[i];
    for (const { names, order, groupBy, packer } of packers) {
      for (const [filter, passing] of filters) {
        for (const view of [undefined, VIEW]) {
          let expected = filter === list ? members : order === "index" ? passing.toSorted(ascending) : passing;
          if (view) expected = expected.filter(isSeen);
          const groupOf = (i) => (groupBy ? columns.layer[i] : 0);
          expected = expected.toSorted((a, b) => groupOf(a) - groupOf(b));
          Object.assign(packer, { view, alpha: 0.5 });
          expect(packer.pack(filter)).toBe(expected.length);
          const { data, stride } = packer;
          const isRight = (i, at) =>
            names.every((name, k) => {
              const value = data[at * stride + k];
              return derived[name]
                ? Math.abs(value - derived[name](i)) < 5e-5
                : value === Math.fround(columns[name][i]);
            });
          expect(expected.findIndex((i, at) => !isRight(i, at))).toBe(-1);
          for (const group of [0, 1, 2, 200, 255, 256]) {
            expect(packer.starts[group]).toBe(expected.filter((i) => groupOf(i) < group).length);
          }
        }
      }
    }
    bullets.validate();
  }
}

test.each(SCENES)("packers of %i bullets, %f of them holes, give what plain arrays do", (count, holes) => {
  expectPacked(scene(count, holes), LAYOUTS);
});

test.each([0.2, 0.93])("so do packers that found no room beside their pool (%f holes)", (holes) => {
  const large = scene(1500, holes, 70_000);
  expect(large.bullets.createPacker(["x"]).data.buffer).not.toBe(large.columns.x.buffer);
  expectPacked(large, LAYOUTS.slice(1, 3));
});

test("a loop keeps its place while its callback churns the pool and reads it in order", () => {
  const pool = new Pool({ capacity: 300 });
  pool.acquireMany(300);
  const seen = [];
  pool.forEach((index) => {
    seen.push(index);
    for (const gone of [index, index + 1]) pool.releaseAt(gone);
    pool.acquireMany(2);
    pool.checksum();
    if (index === 150) pool.grow(200_000);
  });
  expect(seen).toEqual(times(150, (i) => 2 * i));
});

test("bad filters, outputs, options and views are refused, and change nothing", () => {
  const { bullets, churn } = scene(50, 0.2);
  churn();
  const before = copyColumns(bullets);
  const [stranger, packer, out] = [
    new Pool({ capacity: 1 }).createList(),
    bullets.createPacker(["x"]),
    new Int32Array(3),
  ];
  for (const [code, attempt] of [
    ["INVALID_ARGUMENT", () => bullets.indices(out)],
    ["INVALID_ARGUMENT", () => bullets.indices(new Float64Array(50))],
    ["INVALID_ARGUMENT", () => bullets.forEach(() => {}, stranger)],
    ["INVALID_ARGUMENT", () => bullets.clear(stranger)],
    ["INVALID_ARGUMENT", () => packer.pack(stranger)],
    ["INVALID_ARGUMENT", () => new Pool({ capacity: 1 }).forEach(() => {}, 0)],
    ["UNKNOWN_KIND", () => bullets.move(1, 9)],
    ["INVALID_OPTION", () => bullets.createPacker(["x"], { order: "age" })],
    ["INVALID_OPTION", () => bullets.createPacker(["x"], { groupBy: "kind" })],
    ["UNKNOWN_COLUMN", () => bullets.createPacker(["x"], { groupBy: "lair" })],
    ["INVALID_ARGUMENT", () => Object.assign(packer, { view: { ...VIEW, left: 99 } }).pack()],
    ["INVALID_ARGUMENT", () => Object.assign(packer, { view: null }).pack()],
  ]) {
    expect(codeOf(attempt)).toBe(code);
  }
  expect([copyColumns(bullets), [...out]]).toEqual([before, [0, 0, 0]]);
});
