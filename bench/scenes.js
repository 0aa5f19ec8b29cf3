// What is measured. A scene's rows run side by side, and only those in one `group` are compared.
import { CONTENDERS } from "./contenders/index.js";

const HEADLINE = [10_000, 100_000];

/** Rows with the same `group` must report the same work. */
const row = (driver, contender, options = {}, extra = {}) => ({
  id: contender,
  label: CONTENDERS[contender].label,
  driver,
  contender,
  options,
  ...extra,
});
const rows = (driver, contenders, options) => contenders.map((contender) => row(driver, contender, options));
const direct = (contender, entry, id, label, options, group) =>
  row("direct", contender, { entry, ...options }, { id, label, group });

const variant = (driver, id, label, options) => row(driver, "wasm", options, { id, label });
const HOLES = (size) => ({ live: Math.round(size * 0.7) });

const everyWorld = (size) => [
  ...["wasm", "wasm-scalar", "wasm-objects", "js-typed", "js-linked", "js-new", "deepool", "pixi", "bitecs"],
  ...(size <= 10_000 ? ["js-search"] : []),
];

const atFills = (contenders, fills, options) =>
  contenders.flatMap((contender) =>
    fills.map((percent) =>
      row(
        "acquire",
        contender,
        { ...options, fill: percent / 100 },
        { id: `${contender}@${percent}`, label: `${CONTENDERS[contender].label}, ${percent}% full`, group: percent },
      ),
    ),
  );

const ODD_LAYOUTS = {
  giant: "with one giant",
  outlier: "with one far outlier",
  lattice: "on a lattice",
  far: "with no range, and all far away",
  heap: "all on one point",
  strays: "with no range, and a few far strays",
  ring: "in a ring round the shots",
};

const spatial = (title, call, usualSize, oddities) => ({
  title,
  unit: "call",
  sizes: [usualSize],
  tolerance: 0.01,
  rows: (size) => [
    direct("collision", "wasm", "wasm", "wasm-bullet-pool", { call }),
    direct("collision", "grid", "js-grid", "JS made for this scene", { call }),
    ...(size > usualSize
      ? []
      : [
          ...(call === "collide" ? [direct("collision", "nested", "js-nested", "JS nested loop", { call })] : []),
          direct(
            "collision",
            "wasm",
            "wasm-tenfold",
            "wasm-bullet-pool with ten times as many",
            { call, size: size * 10 },
            "tenfold",
          ),
          direct("collision", "grid", "js-tenfold", "JS with ten times as many", { call, size: size * 10 }, "tenfold"),
          ...oddities.map((oddity) =>
            direct(
              "collision",
              "wasm",
              `wasm-${oddity}`,
              `wasm-bullet-pool, ${ODD_LAYOUTS[oddity]}`,
              { call, oddity },
              oddity,
            ),
          ),
        ]),
  ],
});

const alone = (title, behaviour) => ({
  title,
  unit: "bullet",
  sizes: [10_000],
  tolerance: 0.01,
  rows: () => [
    direct("behaviours", "wasm", "wasm", "a Program", { behaviour }),
    direct("behaviours", "js", "js-typed", "JS typed array", { behaviour }),
  ],
});

export const SCENES = {
  boss: {
    title: "The boss fight's whole frame",
    unit: "frame",
    sizes: [3000, 12_000],
    isFrame: true,
    tolerance: 0.03,
    rows: () => [
      row("boss", "boss-wasm", {}, { id: "wasm", label: "wasm-bullet-pool, a pool for each behaviour" }),
      row("boss", "boss-wasm", { onePool: true }, { id: "wasm-one-pool", label: "wasm-bullet-pool, one pool" }),
      row("boss", "boss-js", {}, { id: "js-typed", label: "JS typed arrays" }),
    ],
  },
  survivors: {
    title: "The survivors game's whole frame",
    unit: "frame",
    sizes: [3000, 30_000],
    isFrame: true,
    // The two part ways within frames, since one sweeps its shots and the other rounds differently.
    tolerance: 0.2,
    rows: () => [
      row("survivors", "survivors-wasm", {}, { id: "wasm", label: "wasm-bullet-pool, a kept grid" }),
      row(
        "survivors",
        "survivors-wasm",
        { keepsGrid: false },
        { id: "wasm-no-grid", label: "wasm-bullet-pool, the pool's own calls" },
      ),
      row("survivors", "survivors-js", {}, { id: "js-typed", label: "JS typed arrays and a grid" }),
    ],
  },
  towers: {
    title: "The tower defence game's whole frame",
    unit: "frame",
    sizes: [3000],
    isFrame: true,
    // Of equally weak creeps, the two pick different ones.
    tolerance: 0.1,
    rows: () => [
      row("towers", "towers-wasm", {}, { id: "wasm", label: "wasm-bullet-pool" }),
      row("towers", "towers-js", {}, { id: "js-typed", label: "JS typed arrays and a grid" }),
    ],
  },
  frame: {
    title: "A frame: step, one circle query, respawn",
    unit: "bullet",
    sizes: [100, 1000, ...HEADLINE, 1_000_000],
    rows: (size) => rows("frame", everyWorld(size)),
  },
  holes: {
    title: "A frame of a pool that is 70% full and scattered",
    unit: "live bullet",
    sizes: HEADLINE,
    rows: (size) => rows("frame", ["wasm", "js-typed", "js-linked"], HOLES(size)),
  },
  pack: {
    title: "A frame, then packing x, y and radius",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => [
      variant("frame", "wasm-index", "a packer in index order", { packs: "index" }),
      variant("frame", "wasm", "a packer in spawn order", { packs: "spawn" }),
      variant("frame", "wasm-index-late", "a packer in index order, made late", { packs: "index", late: true }),
      variant("frame", "wasm-late", "a packer in spawn order, made late", { packs: "spawn", late: true }),
      ...rows("frame", ["wasm-scalar", "js-typed", "js-linked"], { packs: "spawn" }),
    ],
  },
  "holes-pack": {
    title: "A frame of a pool that is 70% full, then packing",
    unit: "live bullet",
    sizes: HEADLINE,
    rows: (size) => [
      variant("frame", "wasm-index", "a packer in index order", { ...HOLES(size), packs: "index" }),
      variant("frame", "wasm", "a packer in spawn order", { ...HOLES(size), packs: "spawn" }),
      row("frame", "js-typed", { ...HOLES(size), packs: "spawn" }),
    ],
  },
  view: {
    title: "A frame, then packing what is in a quarter of the field",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => rows("frame", ["wasm", "js-typed"], { packs: "view" }),
  },
  layers: {
    title: "A frame, then packing five attributes with the heading into three layers",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => rows("frame", ["wasm", "js-typed"], { packs: "layers" }),
  },
  churn: {
    title: "A frame in which 10% die",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => [
      variant("frame", "wasm-many", "wasm-bullet-pool, spawnMany", { meanLife: 10, batched: true }),
      ...rows("frame", ["wasm", "wasm-objects", "js-typed", "js-linked", "js-new", "deepool"], { meanLife: 10 }),
    ],
  },
  sparse: {
    title: "A frame of a pool that is 1% full and scattered",
    unit: "live bullet",
    sizes: HEADLINE,
    rows: (size) => rows("frame", ["wasm", "js-typed", "js-linked"], { live: size / 100 }),
  },
  motion: {
    title: "A frame with turning, drag and speed limits",
    unit: "bullet",
    sizes: HEADLINE,
    // Turning is not exact in either precision, so a few bullets die a frame apart.
    tolerance: 0.05,
    rows: () => rows("frame", ["wasm", "wasm-scalar", "js-typed"], { motion: true }),
  },
  particles: {
    title: "A particle system at each step of a migration from deePool",
    unit: "particle",
    sizes: [4900, 50_000],
    verdictOn: ["wasm-class-packer", "deepool"],
    tolerance: 0.0001,
    rows: () => [
      direct("particles", "stack", "deepool", "deePool", { from: "deepool" }),
      direct("particles", "stack", "js-new", "plain new", { from: "new" }),
      direct("particles", "classes", "wasm-class", "ClassPool, each object read back"),
      direct("particles", "classes", "wasm-class-init", "ClassPool with init, each object read back", {
        init: "spawn",
      }),
      direct("particles", "classes", "wasm-class-plain", "ClassPool with init, not compiled", {
        init: "spawn",
        methods: [],
      }),
      direct("particles", "classes", "wasm-class-packer", "ClassPool with init, and a packer", {
        init: "spawn",
        packs: true,
      }),
      direct("particles", "stack", "wasm-deepool", "our deePool adapter", { from: "adapter" }),
      direct("particles", "objects", "wasm-objects", "ObjectPool, with toArray"),
      direct("particles", "pooledBullets", "wasm-pooled", "PooledBullet, read through its accessors"),
      direct("particles", "columns", "wasm-columns", "BulletPool and a packer"),
    ],
  },
  arena: {
    title: "A game of four classes: a shot, a homing missile, a spark and a pickup",
    unit: "object",
    sizes: [600, 5000, 50_000],
    tolerance: 0.001,
    rows: () => [
      direct("arena", "play", "deepool", "deePool", { from: "deepool" }),
      direct("arena", "play", "js-new", "plain new", { from: "new" }),
      direct("arena", "play", "wasm-class", "ClassPool, each object read back", { from: "class" }),
      direct("arena", "play", "wasm-class-packer", "ClassPool and a packer", { from: "packer" }),
    ],
  },
  wobble: {
    title: "A wobble alone",
    unit: "bullet",
    sizes: [10_000],
    tolerance: 0.0001,
    rows: () => [
      direct("behaviours", "wasm", "wasm", "a Program", { behaviour: "wobble" }),
      direct("behaviours", "js", "js-typed", "JS with a polynomial sine", { behaviour: "wobble", polynomial: true }),
      direct("behaviours", "js", "js-math", "JS with Math.sin", { behaviour: "wobble" }),
    ],
  },
  magnet: {
    title: "A magnet alone",
    unit: "bullet",
    sizes: [10_000],
    tolerance: 0.0001,
    rows: () => [
      direct("behaviours", "wasm", "wasm", "a Program", { behaviour: "magnet" }),
      direct("behaviours", "wasm", "wasm-text", "a Program written as a string", { behaviour: "magnetText" }),
      direct("behaviours", "wasm", "wasm-interpreted", "an interpreted Program", {
        behaviour: "magnet",
        compile: false,
      }),
      direct("behaviours", "js", "js-typed", "JS typed array", { behaviour: "magnet" }),
    ],
  },
  random: alone("A random number for each bullet", "random"),
  table: alone("A look-up in a table for each bullet", "table"),
  "empty-program": {
    title: "A program on an empty pool",
    unit: "run",
    sizes: [10_000],
    rows: () => [direct("behaviours", "wasm", "wasm", "the magnet", { behaviour: "magnet", size: 0 })],
  },
  scaling: {
    title: "A frame of a pool, and of one a tenth the size",
    unit: "bullet",
    sizes: [1_000_000],
    rows: (size) => [
      row("frame", "wasm", {}, { label: "a pool of the whole size" }),
      row(
        "frame",
        "wasm",
        { size: size / 10 },
        { id: "wasm-tenth", label: "a pool of a tenth of the size", group: "tenth" },
      ),
    ],
  },
  emptied: {
    title: "A frame of a pool that was once full",
    unit: "frame",
    sizes: [1_000_000],
    rows: () => [
      row("frame", "wasm", { units: 1 }, { label: "a full pool" }),
      row("frame", "wasm", { live: 0 }, { id: "wasm-empty", label: "an empty pool", group: "empty" }),
      row("frame", "wasm", { live: 1 }, { id: "wasm-one", label: "a pool with one bullet left", group: "one" }),
    ],
  },
  kernel: {
    title: "Moving and culling alone",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => [
      direct("kernel", "wasm", "wasm", "step"),
      direct("kernel", "wasm", "wasm-apart", "move, then cull", { fused: false }),
      direct("native", "native", "native", "C, 128-bit vectors"),
    ],
  },
  "for-each": {
    title: "A loop of your own over two columns",
    unit: "bullet",
    sizes: HEADLINE,
    rows: () => [
      variant("for-each", "wasm", "forEach"),
      variant("for-each", "wasm-indices", "indices, then a loop", { indexed: true }),
      ...rows("for-each", ["js-linked", "js-typed"]),
    ],
  },
  single: {
    title: "One acquire and one release, half full",
    unit: "pair",
    sizes: HEADLINE,
    rows: () => [
      ...rows(
        "acquire",
        ["wasm", "wasm-objects", "wasm-deepool", "wasm-pixi", "deepool", "pixi", "js-linked", "js-search", "bitecs"],
        { fill: 0.5 },
      ),
      row(
        "acquire",
        "wasm-objects",
        { fill: 0.5, reset: true },
        { id: "wasm-reset", label: "wasm-bullet-pool objects with reset" },
      ),
    ],
  },
  batch: {
    title: "Acquiring 1,000 and releasing them, half full",
    unit: "element",
    sizes: HEADLINE,
    rows: () => rows("acquire", ["wasm", "deepool", "pixi", "js-linked"], { fill: 0.5, batched: true }),
  },
  occupancy: {
    title: "One acquire and one release, from empty to 99% full",
    unit: "pair",
    sizes: [10_000],
    rows: () => atFills(["wasm", "js-search"], [0, 1, 50, 90, 99]),
  },
  "batch-occupancy": {
    title: "Batches of up to 1,000, from empty to 99% full",
    unit: "element",
    sizes: [100_000],
    rows: () => atFills(["wasm", "js-search"], [0, 50, 99], { batched: true }),
  },
  counting: {
    title: "What counting costs",
    unit: "element",
    sizes: [10_000],
    rows: () => [
      direct("counting", "wasmCount", "wasm-count", "addRef with dropRef", {}, "count"),
      direct("counting", "jsCount", "js-count", "JS: a count in a field", {}, "count"),
      direct("counting", "wasmCycle", "wasm-cycle", "acquire with release", {}, "cycle"),
      direct("counting", "wasmHandle", "wasm-handle", "a bare handle", {}, "handle"),
      direct("counting", "jsHandle", "js-handle", "JS: an object and a generation", {}, "handle"),
      direct("counting", "wasmRef", "wasm-ref", "a Ref", {}, "ref"),
      direct("counting", "jsRef", "js-ref", "JS: a smart pointer", {}, "ref"),
      direct("counting", "wasmList", "wasm-list", "walking a plain list", { counted: false }, "list"),
      direct("counting", "wasmList", "wasm-counted-list", "walking a counted list", { counted: true }, "list"),
      direct("counting", "jsList", "js-list", "JS: walking a linked list", {}, "list"),
    ],
  },
  collide: spatial("Shots against a quarter as many enemies", "collide", 2000, ["giant", "outlier", "lattice"]),
  swept: spatial("Shots, swept along their moves, against a quarter as many enemies", "swept", 2000, []),
  separate: spatial("Pushing a crowd apart", "separate", 3000, ["giant", "outlier", "lattice"]),
  targets: spatial("The nearest enemy, for two thirds as many shots", "targets", 3000, [
    "outlier",
    "lattice",
    "far",
    "heap",
    "strays",
    "ring",
  ]),
  nearest: {
    title: "500 calls of nearest",
    unit: "500 calls",
    sizes: [3000],
    rows: () => [
      direct("collision", "wasm", "wasm", "nearest on a Grid, with its update", { call: "gridNearest" }),
      direct("collision", "wasm", "wasm-scan", "nearest on the pool", { call: "nearest" }),
    ],
  },
  tiles: spatial("Sliding along the walls of a tile map", "tiles", 3000, []),
  rollback: {
    title: "Saving a pool and going back",
    largest: 100_000,
    unit: "bullet",
    sizes: HEADLINE,
    isFrame: true,
    rows: (size) => [
      direct("rollback", "checkpoint", "wasm-checkpoint", "checkpoint, then rewind"),
      direct("rollback", "checkpoint", "wasm-roomy", "checkpoint, then rewind, in ten times the capacity", {
        capacity: size * 10,
      }),
      direct("rollback", "world", "wasm-world", "a World's checkpoint, then rewind"),
      direct("rollback", "wasm", "wasm", "snapshot, then restore"),
      direct("rollback", "checksum", "wasm-checksum", "checksum", {}, "checksum"),
      direct("rollback", "copy", "js-copy", "JS: copying a typed array out and back"),
      row("frame", "wasm", {}, { id: "wasm-frame", label: "a plain frame", group: "frame" }),
    ],
  },
  "object-rollback": {
    title: "A checkpoint and a rewind of objects with six fields",
    unit: "object",
    sizes: [1000],
    isFrame: true,
    rows: () => [
      direct("rollback", "objects", "wasm", "a World"),
      direct("rollback", "objects", "wasm-deep", "a World, of objects with two vectors and an array", { isDeep: true }),
      direct("rollback", "objectsByHand", "js-copy", "JS: copying the fields by hand"),
    ],
  },
  proportion: {
    title: "Jobs in an easy form, and in an awkward one",
    unit: "element",
    sizes: [10_000],
    rows: () =>
      [
        ["squads", "squads of 10, by list.forEach", "squads of 10, as filters of forEach"],
        ["evictions", "evictions", "evictions behind referenced elements"],
        ["names", "named lists", "ten times as many named lists"],
        ["buried", "a bullet in a wall", "a bullet ten times as deep in a wall"],
      ].flatMap(([job, easy, awkward]) => [
        direct("proportion", job, `wasm-${job}`, easy, {}, job),
        direct("proportion", job, `wasm-${job}-awkward`, awkward, { isAwkward: true }, job),
      ]),
  },
  demo: {
    title: "The demo's stress mode, with packing",
    unit: "bullet",
    sizes: [100_000],
    tolerance: 0.01,
    rows: () => [
      direct("demo", "wasm", "wasm", "the WASM pool"),
      direct("demo", "typed", "js-typed", "JS typed arrays"),
      direct("demo", "js", "js-objects", "JS object pool"),
    ],
  },
};
