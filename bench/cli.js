import { mkdirSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { BROWSER_NAMES, describeMissing, findBrowser } from "../scripts/browsers.js";
import { buildNative } from "./native/native.js";
import { publish, quoted } from "./report/docs.js";
import { figure, sceneTable, targetTable } from "./report/tables.js";
import { printTable, showProgress } from "./report/terminal.js";
import { verdicts } from "./report/verdict.js";
import { EFFORTS, plan } from "./runner.js";
import { SCENES } from "./scenes.js";

const ENGINES = ["node", ...BROWSER_NAMES];
const ROW_IDS = [...new Set(Object.values(SCENES).flatMap(({ rows }) => rows(100).map(({ id }) => id.split("@")[0])))];

const USAGE = `Usage: npm run bench -- [options]. Lists are separated by commas.
  --scene      ${Object.keys(SCENES).join(", ")}
  --size       multiples of 100, up to 1000000 (default: each scene's own)
  --contender  ${ROW_IDS.join(", ")}
  --engine     ${ENGINES.join(", ")} (default: all that are installed)
  --effort     ${Object.keys(EFFORTS).join(", ")} (default: full)
  --out        the folder for results.json and the charts (default: bench/results), or "none"
  --targets    also compare the results with bench/targets.js
  --publish    run what the README and the manual quote, and rewrite their figures; it takes no filter`;

function quit(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const text = { type: "string" };
  const options = {
    scene: text,
    size: text,
    contender: text,
    engine: text,
    effort: text,
    out: text,
    publish: { type: "boolean" },
    targets: { type: "boolean" },
    help: { type: "boolean" },
  };
  let values;
  try {
    ({ values } = parseArgs({ options }));
  } catch (error) {
    quit(error.message);
  }
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  if (values.publish && Object.keys(values).length > (values.targets ? 2 : 1)) quit("--publish takes no filter.");
  const list = (name, isValid) =>
    values[name]?.split(",").map((item) => (isValid(item) ? item : quit(`Bad --${name}: ${item}`)));
  return {
    scenes: list("scene", (scene) => Object.hasOwn(SCENES, scene)),
    sizes: list("size", (size) => size > 0 && size <= 1_000_000 && size % 100 === 0)?.map(Number),
    contenders: list("contender", (id) => ROW_IDS.includes(id)),
    engines: list("engine", (engine) => ENGINES.includes(engine)),
    effort: EFFORTS[list("effort", (effort) => Object.hasOwn(EFFORTS, effort))?.[0] ?? "full"],
    out: values.out ?? "bench/results",
    publish: values.publish,
    targets: values.targets,
  };
}

async function runEngine(name, options) {
  const hasNative = name === "node" && (options.scenes?.includes("kernel") ?? true) && buildNative();
  const planned = plan({ ...options, hasNative });
  const steps = options.publish ? quoted(planned) : planned;
  if (steps.length === 0) quit("No row passes these filters.");
  let stage = "";
  const onProgress = (text) => showProgress(`${stage} ${text}`);
  const engine =
    name === "node"
      ? (await import("./engines/node.js")).openNode(onProgress)
      : await (await import("./engines/browser.js")).openBrowser(name, onProgress);
  try {
    const results = [];
    for (const step of steps) {
      stage = `${engine.version} [${results.length + 1}/${steps.length}]`;
      results.push(await engine.runStep(step, options.effort));
      const table = sceneTable(results.at(-1));
      printTable({ ...table, title: `${table.title}, ${engine.version}` });
      for (const { sentence } of verdicts(results.at(-1))) if (sentence) console.log(sentence);
    }
    const startups = [];
    for (let i = 0; i < options.effort.rounds; i++) startups.push(await engine.timeStartup());
    const startupMs = median(startups);
    console.log(`\nFrom import to the first bullet, program and packer: ${figure(startupMs)} ms`);
    return { name, version: engine.version, startupMs, results };
  } finally {
    await engine.close();
  }
}

const options = readOptions();
const engines = [];
for (const name of options.engines ?? ENGINES) {
  if (name === "node" || findBrowser(name)) engines.push(await runEngine(name, options));
  else if (options.engines || options.publish) quit(describeMissing(name));
  else console.error(describeMissing(name));
}
if (options.targets) printTable(targetTable(engines));

if (options.out !== "none") {
  const hardware = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform} ${process.arch}`;
  const report = { hardware, engines };
  mkdirSync(options.out, { recursive: true });
  writeFileSync(`${options.out}/results.json`, JSON.stringify(report, null, 1));
  if (options.publish) publish(report);
  else (await import("./report/charts.js")).writeCharts(report, options.out);
  console.log(`\nThe results are in ${options.out}/`);
}
