// Rewrites the generated parts of the README and the manual, which lie between <!-- name --> and <!-- end -->.
import { readFileSync, writeFileSync } from "node:fs";
import { SCENES } from "../scenes.js";
import { writeCharts } from "./charts.js";
import { count, figure, findRow, ratioOf, sceneTable, targetTable } from "./tables.js";
import { DRAW } from "./verdict.js";

const PAGES = ["README.md", "docs/performance.md", "docs/migrating.md"];

const markdown = ({ head, body }) =>
  [head, head.map((_, i) => (i ? "--:" : "---")), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** A row for each contender, and a column for each size on each engine. */
function timesOf(engines, scene) {
  const { title, unit, sizes, rows } = SCENES[scene];
  const cell = (engine, size, id) => {
    const row = findRow(engine, scene, size, id);
    return row ? `${figure(row.ns)} ±${Math.round(row.spread * 50)}%` : "";
  };
  const table = (columns) =>
    markdown({
      head: ["", ...columns.map(([engine, size]) => `${engine.version.split(" ")[0]}, ${count(size)}`)],
      body: rows(sizes[0]).map(({ id, label }) => [label, ...columns.map(([engine, size]) => cell(engine, size, id))]),
    });
  const byEngine = engines.map((engine) => sizes.map((size) => [engine, size]));
  return [
    `### ${title}`,
    `Scene \`${scene}\`, in ns per ${unit}.`,
    ...(sizes.length > 2 ? byEngine : [byEngine.flat()]).map(table),
  ].join("\n\n");
}

function tailsOf(engine) {
  const { head, body } = sceneTable(engine.results.find(({ scene, size }) => scene === "frame" && size === 100_000));
  const withoutTimes = ([label, , , , ...rest]) => [label, ...rest];
  return markdown({ head: withoutTimes([engine.version, ...head.slice(1)]), body: body.map(withoutTimes) });
}

/** A line for each `[name, scene, size, id, id]`, and a column for each engine. */
const comparison = (engines, lines, cell) =>
  markdown({
    head: ["", ...engines.map(({ version }) => version)],
    body: lines.map(([name, scene, size, ...ids]) => [
      name,
      ...engines.map((engine) => cell(...ids.map((id) => findRow(engine, scene, size, id)))),
    ]),
  });

const HEADLINES = [
  ["boss fight, 3,000 bullets", "boss", 3000],
  ["boss fight, 12,000", "boss", 12_000],
  ["survivors, 3,000 enemies", "survivors", 3000],
  ["survivors, 30,000", "survivors", 30_000],
  ["plain bullets, 10,000", "frame", 10_000],
].map((line) => [...line, "wasm", "js-typed"]);

function headline(ours, theirs) {
  const ratio = ratioOf(theirs, ours);
  const [ourTime, theirTime] = [ours, theirs].map(({ ns, units }) => count((ns * units) / 1000));
  const lead = Math.max(ratio, 1 / ratio);
  const verdict = lead < DRAW ? "level" : `${lead.toFixed(1)}× ${ratio > 1 ? "faster" : "slower"}`;
  return `**${verdict}**: ${ourTime} µs, JS ${theirTime}`;
}

const MIGRATION = SCENES.particles
  .rows()
  .slice(1)
  .flatMap(({ id, label }) =>
    SCENES.particles.sizes.map((size) => [`${label}, ${count(size)}`, "particles", size, id, "deepool"]),
  );

export function publish(report) {
  const { hardware, engines } = report;
  const parts = {
    hardware: `${hardware}. ${engines.map(({ version }) => version).join(", ")}.`,
    games: comparison(engines, HEADLINES, headline),
    particles: comparison(engines, MIGRATION, (step, deePool) => ratioOf(step, deePool).toFixed(2)),
    targets: markdown(targetTable(engines)),
    times: Object.keys(SCENES)
      .map((scene) => timesOf(engines, scene))
      .join("\n\n"),
    tails: engines.map(tailsOf).join("\n\n"),
    startup: markdown({
      head: ["engine", "ms"],
      body: engines.map(({ version, startupMs }) => [version, figure(startupMs)]),
    }),
  };
  for (const page of PAGES) {
    const fill = (_, name) => `<!-- ${name} -->\n${parts[name]}\n<!-- end -->`;
    writeFileSync(page, readFileSync(page, "utf8").replace(/<!-- (\w+) -->[\s\S]*?<!-- end -->/g, fill));
  }
  writeCharts(report, "docs/images");
}
