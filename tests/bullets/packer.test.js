import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { COUNTS, scatteredBullets } from "../support/bullets.js";
import { codeOf, seededRandom, times, visited } from "../support/helpers.js";

const packed = (packer, list) => [...packer.data.subarray(0, packer.pack(list) * packer.stride)];
const fields = { a: "f64", b: "i32", c: "u32", d: "i16", e: "i8", f: "u8" };

test.each([...COUNTS, 40_000])("%i churned bullets are packed in spawn order, by value", (count) => {
  const { bullets, random } = scatteredBullets(count, 0.3, { fields });
  const { columns } = bullets;
  const lists = [
    ["y"],
    ["x", "y"],
    ["x", "y", "radius"],
    ["vx", "x", "life", "y", "vy"],
    ["x", "kind", "y", "vy", ...Object.keys(fields)],
  ];
  const packers = lists.map((names) => bullets.createPacker(names));
  for (let frame = 0; frame < 3; frame++) {
    bullets.step(0.2);
    for (let i = 0; i < count / 4; i++) bullets.spawn(random(), random(), 0, 0);
    for (const name in fields) columns[name].set(times(count, () => random(-3e9, 3e9)));
    for (const [i, names] of lists.entries()) {
      const records = packed(packers[i]);
      const order = [...bullets.handles()].map((handle) => bullets.indexOf(handle));
      expect(records.join()).toBe(
        order.flatMap((index) => names.map((name) => Math.fround(columns[name][index]))).join(),
      );
    }
    bullets.validate();
  }
});

test("removal makes nothing flicker", () => {
  const bullets = new BulletPool({ capacity: 5 });
  const packer = bullets.createPacker(["x"]);
  const handles = times(5, (i) => bullets.spawn(i + 1, 0, 0, 0));
  packer.pack();
  bullets.release(handles[1]);
  bullets.spawn(6, 0, 0, 0);
  expect(packed(packer)).toEqual([1, 3, 4, 5, 6]);
});

test.each([1, 7, 700])("a list of %i is packed in its order, retained members too", (count) => {
  const { bullets } = scatteredBullets(1000, 0, { trackPrevious: true });
  const list = bullets.createList({ counted: true });
  const packer = bullets.createPacker(["x", "interpolatedY"]);
  expect(packer.pack(list)).toBe(0);
  for (let i = 0; i < count; i++) list.push(bullets.handleAt((i * 37) % 1000));
  bullets.releaseAt(0);
  const { x, y } = bullets.columns;
  expect(packed(packer, list)).toEqual(visited((visit) => list.forEach(visit)).flatMap((i) => [x[i], y[i]]));
});

test("the heading and interpolated positions are derived", () => {
  const { bullets } = scatteredBullets(333, 0.1, { trackPrevious: true });
  const packer = bullets.createPacker(["heading", "interpolatedX", "interpolatedY"]);
  bullets.move(0.1);
  packer.alpha = 0.25;
  const { x, y, vx, vy, prevX, prevY } = bullets.columns;
  const expected = visited((visit) => bullets.forEach(visit)).flatMap((i) => [
    Math.atan2(vy[i], vx[i]),
    prevX[i] + (x[i] - prevX[i]) / 4,
    prevY[i] + (y[i] - prevY[i]) / 4,
  ]);
  expect(packed(packer)).toEqual(expected.map((value) => expect.closeTo(value, 4)));
});

test("a bullet at rest is drawn along the heading that it remembers, or 0", () => {
  for (const features of [[], ["accel"]]) {
    const bullets = new BulletPool({ capacity: 1, features });
    bullets.spawnRing({ x: 0, y: 0, count: 1, speed: 0, angle: 1 });
    expect(packed(bullets.createPacker(["heading"]))[0]).toBeCloseTo(features.length, 4);
  }
});

test("a reused slot does not pop in from where it died", () => {
  const bullets = new BulletPool({ capacity: 2, trackPrevious: true });
  const packer = bullets.createPacker(["interpolatedX", "interpolatedY"]);
  times(2, () => bullets.spawn(900, 900, 0, 0));
  bullets.step(1);
  bullets.clear();
  bullets.spawn(10, 10, 0, 0);
  const index = bullets.indexOf(bullets.acquire());
  bullets.columns.x[index] = bullets.columns.y[index] = 10;
  packer.alpha = 0.5;
  expect(packed(packer)).toEqual([10, 10, 10, 10]);
});

test.each([10, 50_000])("a colour's raw bits survive, even those of a signalling NaN (capacity %i)", (capacity) => {
  const bullets = new BulletPool({ capacity, fields: { colour: "u32" } });
  const colours = [0xff800001, 0x7f800001, 0xffffffff, 1, 0x12345678];
  bullets.acquireMany(5);
  bullets.columns.colour.set(colours);
  const packer = bullets.createPacker([{ bits: "colour" }]);
  packer.pack();
  expect([...new Uint32Array(packer.data.buffer, packer.data.byteOffset, 5)]).toEqual(colours);
});

test.each([10, 100_000])("data lies in the pool's memory, and only grow replaces it (capacity %i)", (capacity) => {
  const bullets = new BulletPool({ capacity });
  bullets.spawn(4, 5, 0, 0);
  const packer = bullets.createPacker(["x", "y"]);
  const [data, columns] = [packer.data, bullets.columns];
  expect(data.buffer).toBe(columns.x.buffer);
  times(20, () => bullets.createPacker(["x", "y", "vx", "vy"]).pack());
  expect([packer.data === data, bullets.columns === columns]).toEqual([true, true]);
  bullets.grow(capacity * 2);
  expect([packer.data.length, packed(packer)]).toEqual([capacity * 4, [4, 5]]);
  expect(packer.data.buffer).toBe(bullets.columns.x.buffer);
});

test.each([
  [["colour"], "UNKNOWN_COLUMN"],
  [[undefined], "UNKNOWN_COLUMN"],
  [["interpolatedX"], "FEATURE_OFF"],
  [["owner"], "INVALID_ARGUMENT"],
  [[{ bits: "kind" }], "INVALID_ARGUMENT"],
  [[], "INVALID_ARGUMENT"],
  ["x", "INVALID_ARGUMENT"],
])("the attributes %j are refused", (attributes, code) => {
  expect(codeOf(() => new BulletPool({ capacity: 1, fields: { owner: "handle" } }).createPacker(attributes))).toBe(
    code,
  );
});

test("random packers give the same bits compiled and not, with holes, filters, growing and rewinding", () => {
  const random = seededRandom(7);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const names = [
    "x",
    "vy",
    "life",
    "kind",
    "heading",
    "interpolatedX",
    "interpolatedY",
    { bits: "c" },
    ...Object.keys(fields),
  ];
  for (let round = 0; round < 40; round++) {
    const count = pick([1, 63, 65, 1100, 5000]);
    const bullets = new BulletPool({
      capacity: pick([count, 60_000]),
      fields,
      trackPrevious: true,
      features: pick([[], ["accel"]]),
    });
    const kind = bullets.defineKind({});
    const some = () => pick([0, -0, 1e30, random(-300, 300), random(-3, 3)]);
    const handles = times(count, () => bullets.spawn(some(), some(), some(), some(), pick([0, kind])));
    for (const name in fields) bullets.columns[name].set(times(count, some));
    bullets.move(0.5);
    bullets.releaseMany(handles.filter(() => random() < (round % 3) * 0.3));
    const attributes = times(pick([1, 2, 3, 4, 5, 7, 12]), () => pick(names));
    const options = { order: pick(["index", "spawn"]), groupBy: pick([undefined, "f"]) };
    const packers = [true, false].map((compile) => bullets.createPacker(attributes, { ...options, compile }));
    const saved = bullets.checkpoint();
    for (const change of [
      () => {},
      () => bullets.grow(bullets.capacity + 70),
      () => bullets.clear(kind),
      () => bullets.rewind(saved),
    ]) {
      change();
      const filter = pick([undefined, kind]);
      const [compiled, plain] = packers.map((packer) => {
        packer.alpha = 0.3;
        return Buffer.from(packer.data.slice(0, packer.pack(filter) * packer.stride).buffer);
      });
      expect(compiled.equals(plain), JSON.stringify([attributes, options])).toBe(true);
    }
  }
});
