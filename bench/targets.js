// Each target: in `scene`, the time of `against` divided by the time of `subject` must be at least `ratio`.
const target = (scene, subject, against, ratio, claim, sizes = [10_000, 100_000]) => ({
  scene,
  subject,
  against,
  ratio,
  claim,
  sizes,
});

/** Against the JS typed array, with a ratio for 10,000 and one for 100,000. */
const bySize = (scene, subject, ratios, name) =>
  ratios.map((ratio, i) =>
    target(scene, subject, "js-typed", ratio, `${name}: ${ratio}× the JS typed array`, [10_000 * 10 ** i]),
  );

const spatial = (scene, name, ratio, size, oddities) => [
  target(scene, "wasm", "js-grid", ratio, `${name}: ${ratio}× JS made for the scene`, [size]),
  target(scene, "wasm-tenfold", "wasm", 1 / 12, `${name}: ten times as many within 12×`, [size]),
  ...oddities.map((odd) => target(scene, `wasm-${odd}`, "wasm", 1 / 3, `${name}, ${odd}: within 3× the usual`, [size])),
];

export const TARGETS = [
  target("survivors", "wasm", "js-typed", 1.5, "the survivors game: 1.5× the JS typed arrays", [3000, 30_000]),
  target("boss", "wasm", "js-typed", 2.5, "the boss fight: 2.5× the JS typed arrays", [3000, 12_000]),
  target("boss", "wasm-one-pool", "js-typed", 1.7, "the boss fight in one pool: 1.7× those", [3000, 12_000]),
  target("magnet", "wasm", "wasm-text", 1 / 1.1, "a function: within 1.1× of the same string", [10_000]),
  target("random", "wasm", "js-typed", 2, "random(): 2× JS", [10_000]),
  target("table", "wasm", "js-typed", 2, "a table look-up: 2× JS", [10_000]),
  ...[
    ["wasm-deepool", 1 / 1.05, "the adapter: within 1.05× of deePool"],
    ["wasm-objects", 1 / 1.3, "ObjectPool: within 1.3× of deePool"],
    ["wasm-pooled", 1, "PooledBullet: no slower than deePool"],
    ["wasm", 4, "BulletPool and a packer: 4× deePool"],
  ].map(([id, ratio, claim]) => target("particles", id, "deepool", ratio, `particles on ${claim}`, [4900, 50_000])),
  target("single", "wasm-deepool", "deepool", 1 / 2, "the deePool adapter's pair: within 2× of deePool's"),
  target("single", "wasm-pixi", "pixi", 1 / 2, "the PixiJS adapter's pair: within 2× of PixiJS's"),
  target("wobble", "wasm", "js-math", 4, "the wobble: 4× JS with Math.sin", [10_000]),
  target("wobble", "wasm", "js-typed", 4, "the wobble: 4× JS with a polynomial sine", [10_000]),
  target("magnet", "wasm", "js-typed", 4, "the magnet: 4× JS", [10_000]),
  ...bySize("frame", "wasm", [3.5, 3], "frame"),
  ...bySize("holes", "wasm", [2, 2], "frame, 70% full"),
  ...bySize("pack", "wasm-index", [3, 2.5], "frame with pack in index order"),
  ...bySize("view", "wasm", [2, 2], "frame with pack of a view"),
  ...bySize("pack", "wasm", [2, 1.5], "frame with pack in spawn order"),
  ...bySize("layers", "wasm", [2, 2], "frame with pack into layers"),
  ...bySize("churn", "wasm-many", [2, 1.8], "10% churn with spawnMany"),
  ...bySize("churn", "wasm", [1.5, 1.5], "10% churn with single spawns"),
  target("pack", "wasm-index-late", "wasm-index", 1 / 1.1, "a late packer in index order: within 1.1× of an early one"),
  target("pack", "wasm-late", "wasm", 1 / 1.1, "a late packer in spawn order: within 1.1× of an early one"),
  target("frame", "wasm", "js-linked", 10, "frame: 10× JS linked objects"),
  target("frame", "wasm", "deepool", 10, "frame: 10× deePool"),
  target("frame", "wasm", "pixi", 10, "frame: 10× PixiJS's Pool"),
  target("frame", "wasm", "bitecs", 10, "frame: 10× bitECS"),
  target("frame", "wasm-objects", "deepool", 5, "frame of PooledBullet objects: 5× deePool", [10_000]),
  target("motion", "wasm", "js-typed", 3, "frame with motion: 3× the JS typed array"),
  target("sparse", "wasm", "js-linked", 1, "frame, 1% full: no slower than JS linked objects"),
  target("scaling", "wasm", "wasm-tenth", 1 / 2, "frame: within 2× per bullet of one at a tenth the size", [1_000_000]),
  target("emptied", "wasm-empty", "wasm", 100, "frame of an empty pool: under 1% of a full one", [1_000_000]),
  target("kernel", "wasm", "native", 1 / 1.5, "step: within 1.5× of C"),
  target("kernel", "wasm-apart", "native", 1 / 1.5, "move and cull as two calls: within 1.5× of C"),
  target("for-each", "wasm", "js-linked", 1, "forEach: no slower than JS linked objects"),
  target("for-each", "wasm-indices", "js-typed", 1 / 2, "indices and a loop: within 2× of a loop over packed arrays"),
  target("batch", "wasm", "deepool", 1, "batch acquire and release: no slower than deePool"),
  target("single", "wasm", "deepool", 1 / 2.5, "acquire and release: within 2.5× of deePool"),
  target("single", "wasm-objects", "deepool", 1 / 4, "acquire and release of an object: within 4× of deePool"),
  target("single", "wasm-reset", "deepool", 1 / 4, "the same with a reset: within 4× of deePool"),
  target("occupancy", "wasm@99", "wasm@1", 1 / 1.5, "acquire and release: 99% full within 1.5× of 1% full", [10_000]),
  target(
    "counting",
    "wasm-count",
    "wasm-cycle",
    1,
    "addRef with dropRef: no slower than acquire with release",
    [10_000],
  ),
  target("collide", "wasm", "js-nested", 3, "collide: 3× the nested JS loop", [2000]),
  ...spatial("collide", "collide", 2, 2000, ["giant", "outlier", "lattice"]),
  ...spatial("swept", "swept collide", 1.5, 2000, []),
  ...spatial("separate", "separate", 1.7, 3000, ["giant", "outlier", "lattice"]),
  ...spatial("targets", "findTargets", 1.7, 3000, ["outlier", "lattice", "far"]),
  ...spatial("tiles", "collideTiles", 1, 3000, []),
  target("rollback", "wasm-checkpoint", "js-copy", 1 / 1.2, "checkpoint and rewind: within 1.2× of a copy"),
  target("rollback", "wasm-roomy", "wasm-checkpoint", 1 / 1.2, "the same in ten times the capacity: within 1.2×"),
  target("rollback", "wasm", "wasm-frame", 1 / 50, "snapshot and restore: within 50 frames", [10_000]),
  ...Object.entries({ squads: 5, evictions: 10, names: 3, buried: 10 }).map(([job, most]) =>
    target(
      "proportion",
      `wasm-${job}-awkward`,
      `wasm-${job}`,
      1 / most,
      `${job}, awkward: within ${most}× the easy`,
      [10_000],
    ),
  ),
  target("demo", "wasm", "js-objects", 3, "the demo: 3× its JS pool", [100_000]),
];

export const STARTUP_TARGET_MS = 10;
