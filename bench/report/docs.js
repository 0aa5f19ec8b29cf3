// Rewrites the generated parts of docs/performance.md, which lie between <!-- name --> and <!-- end -->.
import { readFileSync, writeFileSync } from "node:fs";
import { SCENES } from "../scenes.js";
import { writeCharts } from "./charts.js";
import { count, figure, findRow, sceneTable, targetTable } from "./tables.js";

const PAGE = "docs/performance.md";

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

export function publish(report) {
  const { hardware, engines } = report;
  const parts = {
    hardware: `${hardware}. ${engines.map(({ version }) => version).join(", ")}.`,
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
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(
      /<!-- (\w+) -->[\s\S]*?<!-- end -->/g,
      (_, name) => `<!-- ${name} -->\n${parts[name]}\n<!-- end -->`,
    ),
  );
  writeCharts(report, "docs/images");
}
