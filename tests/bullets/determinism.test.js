import { afterEach, expect, test, vi } from "vitest";
import * as library from "wasm-bullet-pool";
import { codeOf, seededRandom } from "../support/helpers.js";
import { CROWD_CHECKSUM, EVERYTHING_CHECKSUM, playCrowd, playEverything } from "../support/scenes.js";

const { atan2, BulletPool, cos, sin } = library;

afterEach(() => vi.restoreAllMocks());

test.each([
  ["bullets", playEverything, EVERYTHING_CHECKSUM],
  ["a crowd", playCrowd, CROWD_CHECKSUM],
])("a long scene of %s gives the stored checksum without the engine's trigonometry", (_, play, stored) => {
  for (const name of ["sin", "cos", "atan2", "pow", "hypot", "random"]) {
    vi.spyOn(Math, name).mockImplementation(() => expect.unreachable(`Math.${name} was called`));
  }
  const checksum = play(library);
  vi.restoreAllMocks();
  expect(checksum).toBe(stored);
});

test("sin, cos and atan2 are within 1e-15 of the engine's", () => {
  const random = seededRandom(1);
  let worst = 0;
  for (let i = 0; i < 50_000; i++) {
    const [a, b] = [random(-1, 1) * 10 ** random(-3, 6), random(-1, 1) * 10 ** random(-3, 6)];
    worst = Math.max(
      worst,
      Math.abs(sin(a) - Math.sin(a)),
      Math.abs(cos(a) - Math.cos(a)),
      Math.abs(atan2(a, b) - Math.atan2(a, b)),
    );
  }
  expect(worst).toBeLessThan(1e-15);
  expect([sin(0), cos(0), atan2(0, 0), atan2(0, -1), atan2(-1, 0)]).toEqual([0, 1, 0, Math.PI, -Math.PI / 2]);
  expect(sin(3e38) ** 2 + cos(3e38) ** 2).toBeCloseTo(1, 9);
  expect(codeOf(() => sin(Number.NaN))).toBe("INVALID_ARGUMENT");
});

function twoBullets(options) {
  const pool = new BulletPool({ capacity: 4, ...options });
  return { pool, a: pool.spawn(1, 2, 3, 4), b: pool.spawn(5, 6, 7, 8) };
}

test("the checksum ignores free slots, the salt and NaN payloads", () => {
  const [first, second] = [twoBullets().pool, twoBullets().pool];
  first.release(first.spawn(9, 9, 9, 9));
  for (const [pool, bits] of [
    [first, 0x7fc00000],
    [second, 0xffc12345],
  ]) {
    new Uint32Array(pool.columns.ax.buffer, pool.columns.ax.byteOffset)[0] = bits;
  }
  expect(first.checksum()).toBe(second.checksum());
});

test("the checksum sees columns, counts, states and lists", () => {
  const changes = [
    () => {},
    ({ pool }) => pool.columns.kind.fill(1, 1),
    ({ pool }) => pool.columns.x.fill(1.0000001, 0, 1),
    ({ pool, a }) => pool.addRef(a),
    ({ pool, a }) => [pool.addRef(a), pool.release(a)],
    ({ pool, a }) => [pool.release(a), pool.spawn(1, 2, 3, 4)],
    ({ pool, a }) => pool.createList().push(a),
    ({ pool, b }) => pool.createList().push(b),
    ({ pool, b }) => pool.createList({ counted: true }).push(b),
  ];
  const checksums = changes.map((change) => {
    const scene = twoBullets();
    change(scene);
    return scene.pool.checksum();
  });
  expect(new Set(checksums).size).toBe(changes.length);
});
