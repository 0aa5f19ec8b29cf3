// A scene's result in words. Only rows that do the same work are compared.
import { SCENES } from "../scenes.js";
import { figure, ratioOf } from "./tables.js";

/** A smaller lead is within the noise. */
export const DRAW = 1.05;

/** The adapters are plain JavaScript, though they are ours. */
export function sideOf({ id }) {
  if (id === "native") return "C";
  return id.startsWith("wasm") && !["wasm-deepool", "wasm-pixi"].includes(id) ? "WASM" : "JS";
}

function sentenceFor(rows) {
  const [winner] = rows;
  const rival = rows.find((row) => sideOf(row) !== sideOf(winner)) ?? rows[1];
  if (!rival) return "";
  const ratio = ratioOf(rival, winner);
  if (ratio < DRAW) return `A draw: ${winner.label} is within 5% of ${rival.label}.`;
  const lead = sideOf(rival) === sideOf(winner) ? "" : `${sideOf(winner)} wins: `;
  return `${lead}${winner.label} is ${figure(ratio)} times as fast as ${rival.label}.`;
}

/** Each group's rows, fastest first, and a sentence on the fastest and the best of the other side, or on the scene's own pair. */
export function verdicts({ scene, rows }) {
  const { verdictOn = [] } = SCENES[scene];
  return [...new Set(rows.map(({ group }) => group))].map((group) => {
    const sorted = rows.filter((row) => row.group === group).sort((a, b) => a.ns - b.ns);
    const pair = sorted.filter(({ id }) => verdictOn.includes(id));
    return { rows: sorted, sentence: sentenceFor(pair.length === 2 ? pair : sorted) };
  });
}
