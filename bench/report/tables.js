// Results as rows of text, for the terminal, the page and the docs.
import { SCENES } from "../scenes.js";
import { TARGETS } from "../targets.js";

export const count = (value) => Math.round(value).toLocaleString("en-US");
export const figure = (value) => (value >= 100 ? count(value) : value.toPrecision(value >= 1 ? 3 : 2));

/** How many times as long `row` takes as `base`, by the times that are shown. */
export const ratioOf = (row, base) => row.ns / base.ns;

export function sceneTable({ scene, size, rows }) {
  const { title, unit } = SCENES[scene];
  const fastestBeside = ({ group }) => rows.filter((row) => row.group === group).sort((a, b) => a.ns - b.ns)[0];
  const columns = [
    [`ns/${unit}`, (row) => row.ns, figure],
    ["spread", (row) => row.spread, (spread) => `${Math.round(spread * 100)}%`],
    ["time ÷ fastest", (row) => ratioOf(row, fastestBeside(row)), (ratio) => `${figure(ratio)}×`],
    ["p99 µs", (row) => row.p99Ms * 1000, count],
    ["worst µs", (row) => row.worstMs * 1000, count],
    ["garbage B/frame", (row) => row.allocatedPerFrame, count],
    ["B/slot", (row) => (size >= 10_000 && scene === "frame" ? row.bytes / size : undefined), count],
  ].filter(([, get]) => rows.some((row) => Number.isFinite(get(row))));
  return {
    title: `${title} (${count(size)})`,
    head: ["", ...columns.map(([name]) => name)],
    body: rows.map((row) => [
      row.label,
      ...columns.map(([, get, format]) => (Number.isFinite(get(row)) ? format(get(row)) : "")),
    ]),
  };
}

export function findRow({ results }, scene, size, id) {
  return results.find((result) => result.scene === scene && result.size === size)?.rows.find((row) => row.id === id);
}

function verdict(engine, { scene, subject, against, ratio }, size) {
  const [ours, theirs] = [subject, against].map((id) => findRow(engine, scene, size, id));
  if (!ours || !theirs) return "";
  const measured = ratioOf(theirs, ours);
  return `${ratio < 1 ? `costs ${figure(1 / measured)}` : figure(measured)}×${measured >= ratio ? "" : " (missed)"}`;
}

export function targetTable(engines) {
  const body = TARGETS.flatMap((target) =>
    target.sizes.map((size) => [target.claim, count(size), ...engines.map((engine) => verdict(engine, target, size))]),
  );
  return {
    title: "Targets",
    head: ["target", "size", ...engines.map(({ version }) => version)],
    body: body.filter((cells) => cells.slice(2).some(Boolean)),
  };
}
