// Random constructors that keep, share, hand out and alias `this` and its inner objects. The plain class is the model.
import fc from "fast-check";
import { expect, test } from "vitest";
import { ClassPool } from "wasm-bullet-pool";

const STEPS = [
  "game.kept.push(this)",
  "game.kept.push(this.pos)",
  "game.kept.push({ inner: this.pos, owner: this })",
  "this.hitbox = new Box(this.pos)",
  "this.alias = this.pos",
  "this.self = this",
  "this.pos.owner = this",
  "this.game = game",
  "this.previous = game.last; game.last = this",
  "this.read = () => this.x + this.pos.x",
  "this.pos = { x: 2, get length() { return Math.abs(this.x); } }",
  "this.pos = new Box({})",
  "this.pos = game.origin",
  "this.register(game)",
  "this.tidy()",
  "this.onMade = game.onMade; this.onMade()",
  "this.tidy = game.onMade; this.tidy()",
  "this.watcher = game",
  `game.tag\`\${this}\``,
  "game.kept.push(eval('this'))",
  "this[game.TAG] = 5",
  "Object.defineProperty(this, 'twice', { get() { return 2 * this.x; }, enumerable: true, configurable: true })",
  "game.kept.push(this.valueOf())",
];

const sourceOf = (steps) => `
  class Box { x = 3; constructor(centre) { this.centre = centre; game.kept.push(this); } }
  return class {
    constructor(x) { this.x = x; this.pos = { x: 1 }; ${steps.join("; ")}; }
    register(game) { game.kept.push(this); }
    tidy() { this.x = Math.abs(this.x); }
    set watcher(game) { game.kept.push(this); }
    update() { this.x++; }
    drift() { this.pos.x += this.x; }
  }`;

const TAG = Symbol("tag");

function createGame() {
  const kept = [];
  function onMade() {
    kept.push(this);
  }
  return { kept, TAG, origin: { x: 0 }, onMade, tag: (_, value) => kept.push(value) };
}

/** Everything that can be reached, with each object as the number of its first visit. */
function graphOf(root) {
  const ids = new Map([[root, 0]]);
  const idOf = (value) => {
    if (typeof value === "function") return value.name || value();
    if (typeof value !== "object" || value === null) return value;
    if (!ids.has(value)) ids.set(value, ids.size);
    return `#${ids.get(value)}`;
  };
  const rows = [];
  for (const [object] of ids)
    rows.push([object[TAG], ...Object.entries(object).map(([key, value]) => [key, idOf(value)])]);
  return rows;
}

function play(steps, makePool) {
  const game = createGame();
  const pool = makePool(new Function("game", sourceOf(steps))(game));
  const all = [];
  for (let frame = 0; frame < 4; frame++) {
    all.push(pool.acquire(frame), pool.acquire(10 + frame));
    pool.run("update");
    pool.run("drift");
    pool.release(all[frame]);
  }
  return graphOf({ all, game, reads: all.map((each) => each.read?.()) });
}

function plainPool(Class) {
  const live = new Set();
  return {
    acquire: (x) => [...live.add(new Class(x))].at(-1),
    release: (object) => live.delete(object),
    run: (name) => live.forEach((object) => void object[name]()),
  };
}

test("each holder has the very object, whatever the constructor does with it", () => {
  const steps = fc.array(fc.constantFrom(...STEPS), { maxLength: 3 });
  fc.assert(
    fc.property(steps, fc.boolean(), (steps, isListed) => {
      const options = { methods: ["update", "drift"], columns: isListed ? { y: "pos.x" } : {} };
      const pooled = () => play(steps, (Class) => new ClassPool(Class, options));
      const isShared = steps.findLast((step) => step.startsWith("this.pos ="))?.includes("origin");
      if (isListed && isShared) expect(pooled).toThrow("A shared object can't be listed");
      else expect(pooled()).toEqual(play(steps, plainPool));
    }),
    { seed: 32, numRuns: 400 },
  );
});
