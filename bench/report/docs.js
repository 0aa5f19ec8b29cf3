// Rewrites the generated parts of the README and the manual, which lie between <!-- name --> and <!-- end -->.
import { readFileSync, writeFileSync } from "node:fs";
import { figure, findRow, ratioOf } from "./tables.js";
import { DRAW } from "./verdict.js";

const PAGES = ["README.md", "docs/performance.md"];

/** For each table, its lines: a name, a scene, a size, our row, and the JavaScript beside it. */
const TABLES = {
  classes: [
    ["a class and a packer, against deePool", "particles", 4900, "wasm-class-packer", "deepool"],
    ["a class and a packer, against plain `new`", "particles", 4900, "wasm-class-packer", "js-new"],
    ["a class, each object read back, against deePool", "particles", 4900, "wasm-class-init", "deepool"],
  ],
  games: [
    ["boss fight, 3,000 bullets", "boss", 3000, "wasm", "js-typed"],
    ["boss fight, 12,000", "boss", 12_000, "wasm", "js-typed"],
    ["survivors, 3,000 enemies", "survivors", 3000, "wasm", "js-typed"],
    ["tower defence, 3,000 creeps", "towers", 3000, "wasm", "js-typed"],
    ["plain bullets, 10,000", "frame", 10_000, "wasm", "js-typed"],
  ],
  objects: [
    ["`ClassPool` and a packer, 50,000", "particles", 50_000, "wasm-class-packer", "deepool"],
    ["`ClassPool` read back, 50,000", "particles", 50_000, "wasm-class-init", "deepool"],
    ["`ClassPool` read back, without `init`, 4,900", "particles", 4900, "wasm-class", "deepool"],
    ["`ClassPool`, not compiled, 4,900", "particles", 4900, "wasm-class-plain", "deepool"],
    ["`ObjectPool`, 4,900", "particles", 4900, "wasm-objects", "deepool"],
    ["`PooledBullet` read back, 4,900", "particles", 4900, "wasm-pooled", "deepool"],
    ["the deePool adapter, 4,900", "particles", 4900, "wasm-deepool", "deepool"],
    ["`BulletPool` and a packer, 4,900", "particles", 4900, "wasm-columns", "deepool"],
    ["four classes and packers, 600", "arena", 600, "wasm-class-packer", "deepool"],
    ["four classes and packers, 5,000", "arena", 5000, "wasm-class-packer", "deepool"],
    ["four classes read back, 5,000", "arena", 5000, "wasm-class", "deepool"],
  ],
  others: [
    ["boss fight in one pool, 3,000", "boss", 3000, "wasm-one-pool", "js-typed"],
    ["survivors without a kept grid, 3,000", "survivors", 3000, "wasm-no-grid", "js-typed"],
    ["survivors, 30,000", "survivors", 30_000, "wasm", "js-typed"],
    ["a frame packed in index order, 10,000", "pack", 10_000, "wasm-index", "js-typed"],
    ["a frame packed in spawn order, 10,000", "pack", 10_000, "wasm", "js-typed"],
    ["a magnet program, 10,000", "magnet", 10_000, "wasm", "js-typed"],
    ["a magnet program, interpreted", "magnet", 10_000, "wasm-interpreted", "js-typed"],
    ["`random()`, 10,000", "random", 10_000, "wasm", "js-typed"],
    ["a table look-up, 10,000", "table", 10_000, "wasm", "js-typed"],
    ["a world's checkpoint and rewind, 10,000, against two copies", "rollback", 10_000, "wasm-world", "js-copy"],
    ["a checksum, against two copies", "rollback", 10_000, "wasm-checksum", "js-copy"],
    ["1,000 objects' checkpoint and rewind, against copying by hand", "object-rollback", 1000, "wasm", "js-copy"],
    ["1,000 acquires and releases, one by one, against deePool", "single", 10_000, "wasm", "deepool"],
    ["1,000 acquires and releases as one batch, against deePool", "batch", 10_000, "wasm", "deepool"],
    ["`forEach` over 10,000, against a loop over typed arrays", "for-each", 10_000, "wasm", "js-typed"],
    ["`collide`, against a grid made for the scene", "collide", 2000, "wasm", "js-grid"],
    ["`collideTiles`, against a test that is not swept", "tiles", 3000, "wasm", "js-grid"],
  ],
};

/** Keeps the steps and rows that the manual quotes. */
export function quoted(steps) {
  const lines = Object.values(TABLES).flat();
  return steps
    .map(({ scene, size, rows }) => {
      const ids = lines.flatMap(([, name, at, ...pair]) => (name === scene && at === size ? pair : []));
      return { scene, size, rows: rows.filter(({ id }) => ids.includes(id)) };
    })
    .filter(({ rows }) => rows.length > 0);
}

const markdown = (head, body) =>
  [head, head.map((_, i) => (i ? "--:" : "---")), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function verdict(ours, theirs) {
  const ratio = ratioOf(theirs, ours);
  const [scale, unit] = ours.ns * ours.units < 1000 ? [1, "ns"] : [1000, "µs"];
  const [ourTime, theirTime] = [ours, theirs].map(({ ns }) => figure((ns * ours.units) / scale));
  const lead = Math.max(ratio, 1 / ratio);
  const words = lead < DRAW ? "level" : `${lead.toFixed(1)}× ${ratio > 1 ? "faster" : "slower"}`;
  return `**${words}**: ${ourTime} ${unit}, JS ${theirTime}`;
}

export function publish({ hardware, engines }) {
  const versions = engines.map(({ version }) => version);
  const cellsOf = ([name, scene, size, ...ids]) => [
    name,
    ...engines.map((engine) => verdict(...ids.map((id) => findRow(engine, scene, size, id)))),
  ];
  const parts = {
    ...Object.fromEntries(
      Object.entries(TABLES).map(([name, lines]) => [name, markdown(["", ...versions], lines.map(cellsOf))]),
    ),
    hardware: `${hardware}.`,
    startup: `${engines.map(({ version, startupMs }) => `${figure(startupMs)} ms in ${version}`).join(", ")}.`,
  };
  for (const page of PAGES) {
    const fill = (_, name) => `<!-- ${name} -->\n${parts[name]}\n<!-- end -->`;
    writeFileSync(page, readFileSync(page, "utf8").replace(/<!-- (\w+) -->[\s\S]*?<!-- end -->/g, fill));
  }
}
