// One scene's result: for each group of rows that do the same work, a sentence and sorted bars.
import { count, figure } from "../report/tables.js";
import { sideOf, verdicts } from "../report/verdict.js";
import { SCENES } from "../scenes.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function duration(ns) {
  const [scale, unit] = ns >= 1e6 ? [1e6, "ms"] : ns >= 1e3 ? [1e3, "µs"] : [1, "ns"];
  return `${figure(ns / scale)} ${unit}`;
}

function bar(row, slowest) {
  const side = sideOf(row);
  const item = element(
    "li",
    { className: side },
    element("b", {}, side),
    element("span", {}, row.label),
    element("data", { value: row.ns }, duration(row.ns)),
  );
  item.style.setProperty("--share", `${(100 * row.ns) / slowest.ns}%`);
  return item;
}

const section = ({ scene, size }, ...children) =>
  element("section", {}, element("h2", {}, `${SCENES[scene].title}, at ${count(size)}`), ...children);

export function resultSection(result) {
  // One scale for the whole section, so that a longer bar is always a longer time.
  const slowest = result.rows.reduce((a, b) => (a.ns > b.ns ? a : b));
  const groups = verdicts(result).flatMap(({ rows, sentence }) => [
    element("p", { className: "verdict" }, sentence),
    element("ol", {}, ...rows.map((row) => bar(row, slowest))),
  ]);
  return section(
    result,
    element("p", { className: "help" }, `Each bar is the time per ${SCENES[result.scene].unit}, so shorter is better.`),
    ...groups,
  );
}

export const failureSection = (step, error) => section(step, element("p", {}, `It could not run: ${error.message}`));
