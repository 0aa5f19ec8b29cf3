import fc from "fast-check";
import { expect, test } from "vitest";
import { Pool } from "wasm-bullet-pool";
import { membersOf } from "../support/helpers.js";
import { ModelPool } from "../support/model.js";

/** Plays a program on a pool or on the model, and writes down all that it can see. Callbacks run further steps. */
class Player {
  log = [];
  handles = [];
  refs = [];
  depth = 0;

  constructor(PoolClass, { capacity, whenFull, hooks, nested }) {
    this.nested = [...nested];
    const options = hooks ? { onRelease: this.callback("onRelease"), onFree: this.callback("onFree") } : {};
    this.pool = new PoolClass({ capacity, whenFull, ...options });
    this.isReal = PoolClass === Pool;
  }

  name = (handle) => this.handles.indexOf(handle);

  callback(label) {
    return (index, ...rest) => {
      const handle = index === undefined ? 0 : this.pool.handleAt(index);
      this.log.push([label, this.name(handle), ...rest]);
      const step = this.depth < 4 && this.nested.shift();
      if (!step) return;
      if (step.op === "throw") throw Object.assign(new Error("on purpose"), { code: "THROWN" });
      this.run(step, handle);
    };
  }

  run(step, current) {
    const recent = this.handles.slice(-12);
    const pick = (n) => (n % 4 === 0 && current) || (recent[n % recent.length] ?? 0);
    const lists = this.pool.lists();
    this.depth++;
    try {
      const result = OPERATIONS[step.op](this, {
        ...step,
        h: pick(step.a),
        other: pick(step.b),
        list: lists[step.b % lists.length],
      });
      this.log.push([step.op, result]);
    } catch (error) {
      if (!error.code) throw error;
      this.log.push([step.op, error.code]);
    }
    this.depth--;
    this.observe();
  }

  observe() {
    const { pool, name } = this;
    if (this.isReal) pool.validate();
    const { bytes: _, ...stats } = pool.stats();
    this.log.push([
      stats,
      [...pool.handles()].map(name),
      this.handles.map((h) => [pool.isActive(h), pool.exists(h), pool.refCount(h)]).join(),
      pool.lists().map((list) => {
        const links = membersOf(pool, list).map((h) => [list.prev(h), h, list.next(h)].map(name));
        return [list.size, name(list.first), name(list.last), links];
      }),
    ]);
  }

  letGoOfEverything() {
    this.nested = [];
    for (const ref of this.refs) ref.dispose();
    for (const list of this.pool.lists()) list.dispose();
    this.pool.clear();
    for (const handle of this.handles) while (this.pool.exists(handle)) this.pool.dropRef(handle);
    this.observe();
  }
}

const OPERATIONS = {
  acquire({ pool, handles }) {
    const handle = pool.acquire();
    return handle ? handles.push(handle) : "refused";
  },
  acquireMany({ pool, handles, isReal }, { a }) {
    const out = isReal ? new Float64Array(6) : [];
    const count = pool.acquireMany(a % 6, out);
    return handles.push(...out.slice(0, count));
  },
  release: ({ pool }, { h }) => pool.release(h),
  releaseMany: ({ pool, isReal }, { h, other }) =>
    pool.releaseMany(isReal ? Float64Array.of(h, other, h) : [h, other, h]),
  clear: ({ pool }, { a }) => a % 4 || pool.clear(),
  grow: ({ pool }, { a }) => pool.grow(pool.capacity + (a % 3)),
  forEach: (player) => player.pool.forEach(player.callback("visit")),
  addRef: ({ pool }, { h }) => pool.addRef(h),
  dropRef: ({ pool }, { h }) => pool.dropRef(h),
  ref: ({ pool, refs }, { h }) => refs.push(pool.ref(h)),
  disposeRef: ({ refs }) => refs.shift()?.dispose(),
  createList(player, { a }) {
    player.pool.createList({
      counted: a % 2 === 0,
      onRemove: player.callback("onRemove"),
      onEmpty: player.callback("onEmpty"),
    });
  },
  push: (_, { list, h }) => list?.push(h),
  insertAfter: (_, { list, h, a, other }) => list?.insertAfter(a % 3 ? list.first : other, h),
  remove: (_, { list, h, a }) => list?.remove(a % 2 ? list.last : h),
  walk: (player, { list }) => list?.forEach(player.callback("member")),
  clearList: (_, { list }) => list?.clear(),
  disposeList: (_, { list, a }) => a % 2 || list?.dispose(),
};

const CORE = [
  "acquire",
  "acquire",
  "acquireMany",
  "release",
  "release",
  "releaseMany",
  "clear",
  "grow",
  "forEach",
  "addRef",
  "dropRef",
];
const LIFETIMES = [...Object.keys(OPERATIONS), "acquire", "acquireMany", "push", "push", "push", "release", "walk"];

const steps = (names) =>
  fc.array(fc.record({ op: fc.constantFrom(...names), a: fc.nat(60), b: fc.nat(60) }), { maxLength: 70, size: "max" });

test.each([
  ["slots, counts and loops", CORE, 1],
  ["lists, references and hooks", LIFETIMES, 2],
])("random programs on %s agree with plain arrays", (_, names, seed) => {
  const programs = fc.record({
    capacity: fc.constantFrom(1, 3, 8, 63),
    whenFull: fc.constantFrom("refuse", "evict"),
    hooks: names === CORE ? fc.constant(false) : fc.boolean(),
    main: steps(names),
    nested: steps([...names, "throw"]),
  });
  const agree = (program) => {
    const [real, model] = [Pool, ModelPool].map((PoolClass) => {
      const player = new Player(PoolClass, program);
      for (const step of program.main) player.run(step);
      player.letGoOfEverything();
      return player;
    });
    if (JSON.stringify(real.log) !== JSON.stringify(model.log)) expect(real.log).toEqual(model.log);
    expect(real.pool.stats().free).toBe(real.pool.capacity);
    expect(new Set(real.handles).size).toBe(real.handles.length);
  };
  fc.assert(fc.property(programs, agree), { seed, numRuns: 600 });
});

test("rewind and restore are interchangeable, and both undo a detour", () => {
  const withoutRefs = steps(LIFETIMES.filter((name) => name !== "ref" && name !== "grow"));
  const programs = fc.record({
    capacity: fc.constantFrom(3, 8, 200),
    whenFull: fc.constant("refuse"),
    hooks: fc.boolean(),
    nested: fc.constant([]),
    parts: fc.array(fc.tuple(withoutRefs, withoutRefs), { minLength: 1, maxLength: 3 }),
  });
  const agree = (program) => {
    const logs = ["rewind", "restore", "model"].map((way) => {
      const player = new Player(way === "model" ? ModelPool : Pool, program);
      const { pool, log, handles } = player;
      let saved;
      for (const [kept, detour] of program.parts) {
        for (const step of kept) player.run(step);
        if (way === "model") continue;
        saved = way === "rewind" ? pool.checkpoint(saved) : pool.snapshot(saved);
        const lengths = [log.length, handles.length];
        for (const step of detour) player.run(step);
        pool[way](saved);
        [log.length, handles.length] = lengths;
      }
      player.letGoOfEverything();
      return JSON.stringify(log, (key, value) => (key === "refusals" ? undefined : value));
    });
    expect(logs.map((log) => log === logs[2])).toEqual([true, true, true]);
  };
  fc.assert(fc.property(programs, agree), { seed: 3, numRuns: 200 });
});
