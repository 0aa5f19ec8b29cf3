// Random graphs of data, changed at random. A structuredClone from the save is the model.
import { expect, test } from "vitest";
import { ClassPool, findDesync, ObjectPool, Pool, World } from "wasm-bullet-pool";
import { seededRandom, times } from "../support/helpers.js";

const PRIMITIVES = [0, -0, 1.5, Number.NaN, Infinity, "", "a", "\ud83d", true, false, null, undefined, 7n];
const KEYS = ["a", "b", "c", "1", "length2"];

/** All that counts: values, the order of keys, and which paths lead to one object. */
function describeGraph(root) {
  const ids = new Map([[root, 0]]);
  const spell = (value) => {
    if (typeof value !== "object" || value === null) return `${typeof value} ${Object.is(value, -0) ? "-0" : value}`;
    if (!ids.has(value)) ids.set(value, ids.size);
    return `#${ids.get(value)}`;
  };
  const rows = [];
  for (const [object] of ids) {
    const items =
      object instanceof Map
        ? [...object].flat()
        : object instanceof Set
          ? [...object]
          : [+(object.getTime?.() ?? object.length ?? 0)];
    rows.push([Object.prototype.toString.call(object), ...[...items, ...Object.entries(object).flat()].map(spell)]);
  }
  return rows.join("\n");
}

function createGame(seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const table = { limits: [1, 2] };
  const ships = new ObjectPool({ id: "ships", create: () => ({ own: { deep: [] }, table }) });
  const world = new World([ships], { state: { table, log: new Map() } });
  const known = [world.state, table, table.limits, world.state.log, ...times(3, () => ships.acquire())];
  known.push(...ships.toArray().flatMap(({ own }) => [own, own.deep]));
  const make = () => known[known.push(pick([{}, {}, [], new Map(), new Set(), new Date(5), new Int16Array(3)])) - 1];
  const value = () => (random() < 0.5 ? pick(PRIMITIVES) : random() < 0.5 ? pick(known) : make());
  function change() {
    const object = pick(known);
    const removes = random() < 0.3;
    if (object instanceof Date) object.setTime(pick([1, 2, Number.NaN]));
    else if (object instanceof Int16Array) object[1] = random(0, 9);
    else if (removes && object.delete) object.delete(pick([...object.keys()]));
    else if (object instanceof Map) object.set(value(), value());
    else if (object instanceof Set) object.add(value());
    else if (Array.isArray(object) && random() < 0.7) void (removes ? object.shift() : object.push(value()));
    else if (removes) delete object[pick(KEYS)];
    else object[pick(KEYS)] = value();
  }
  return { world, play: (count) => times(count, change), all: () => [world.state, ...ships] };
}

test("going back gives the values, the order and the sharing of the save, and so does a snapshot in a new game", () => {
  const byChecksum = new Map();
  for (let seed = 0; seed < 300; seed++) {
    const [{ world, play, all }, peer] = [createGame(seed), createGame(seed)];
    play(seed % 60);
    const model = describeGraph(structuredClone(all()));
    const [checkpoint, bytes, checksum] = [world.checkpoint(), world.snapshot(), world.checksum()];
    for (const goBack of [() => world.rewind(checkpoint), () => world.restore(bytes)]) {
      play(1 + (seed % 7) ** 2);
      const changed = describeGraph(all());
      expect(byChecksum.get(world.checksum()) ?? changed).toBe(changed);
      byChecksum.set(world.checksum(), changed);
      expect([world.checksum() === checksum, !findDesync(world.snapshot(), bytes)]).toEqual([
        changed === model,
        changed === model,
      ]);
      goBack();
      expect([describeGraph(all()), world.checksum()]).toEqual([model, checksum]);
    }
    peer.world.restore(bytes);
    expect([describeGraph(peer.all()), peer.world.checksum()]).toEqual([model, checksum]);
  }
});

test("views of one buffer still share it", () => {
  const [saved, fresh] = [0, 1].map(() => new World([], { state: {} }));
  const { buffer } = Float64Array.of(1, 2);
  saved.state.views = [new Float64Array(buffer, 8), buffer];
  fresh.restore(saved.snapshot());
  const [view, whole] = fresh.state.views;
  expect([view.buffer === whole, ...new Float64Array(whole), view[0]]).toEqual([true, 1, 2, 2]);
});

function createDuel() {
  const [alive, faults] = [new Set(), []];
  const born = (object) => alive.add(object) && object;
  const destroy = (object) => alive.delete(object) || faults.push("destroyed twice");
  class Spark {
    constructor(ship) {
      Object.assign(born(this), { life: 3, shipHp: ship.hp });
    }
    update() {
      this.life--;
    }
  }
  class Mine {
    pos = { x: 0 };
    hits = 0;
    arm(x) {
      this.pos = { x };
    }
    update() {
      this.pos.x--;
    }
  }
  const beams = new Pool({ id: "beams", capacity: 500 });
  const ships = new ObjectPool({
    id: "ships",
    create: () => born({ hp: 3, beam: 0, trail: [] }),
    reset: (ship) => [beams.release(ship.beam), Object.assign(ship, { hp: 3, beam: 0, trail: [] }), world.state.lost++],
    destroy,
  });
  const sparks = new ClassPool(Spark, {
    id: "sparks",
    methods: ["update"],
    releaseIf: (spark) => spark.life <= 0,
    destroy,
  });
  const mines = new ClassPool(Mine, {
    id: "mines",
    init: "arm",
    methods: ["update"],
    columns: { x: "pos.x" },
    releaseIf: (mine) => mine.pos.x < 0,
    capacity: 4,
    whenFull: "evict",
  });
  const world = new World([beams, ships, sparks, mines], { state: { lost: 0 } });
  function step(input) {
    if (input & 1) Object.assign(ships.acquire(), { beam: beams.acquire() });
    if (input & 2) mines.acquire(input).hits++;
    for (const ship of ships) {
      ship.trail.push(input);
      if (input & 4 && --ship.hp <= 0) ships[input & 8 ? "discard" : "release"](sparks.acquire(ship) && ship);
    }
    for (const pool of [sparks, mines]) pool.run("update");
    if (![...ships, ...sparks].every((object) => alive.has(object))) faults.push("lives after its destroy");
  }
  return { world, step, alive, faults, dispose: () => [ships, sparks].map((pool) => pool.dispose()) };
}

test.each([1, 2, 3])("a game under random rollbacks is one that never rolls back (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const [peer, truth] = [createDuel(), createDuel()];
  const [inputs, saved] = [[], []];
  const advance = (frame, input) => {
    saved[frame % 8] = peer.world.checkpoint(saved[frame % 8]);
    peer.step(input);
  };
  for (let frame = 0; frame < 300; frame++) {
    inputs.push(Math.floor(random(0, 16)));
    truth.step(inputs[frame]);
    const from = Math.max(0, frame - Math.floor(random(0, 7)));
    advance(frame, Math.floor(random(0, 16)));
    peer.world.rewind(saved[from % 8]);
    for (let at = from; at <= frame; at++) advance(at, inputs[at]);
    if (frame % 50 === 49) peer.world.restore(truth.world.snapshot());
    expect(findDesync(peer.world.snapshot(), truth.world.snapshot())).toBeUndefined();
    expect(peer.world.checksum()).toBe(truth.world.checksum());
  }
  expect([truth.world.state.lost > 20, peer.alive.size < truth.alive.size + 60]).toEqual([true, true]);
  peer.dispose();
  expect([peer.alive.size, peer.faults]).toEqual([0, []]);
});
