// Format 3 wrote each object as a tree of entries, in its pool's notes. This makes a graph of those.
import type { Extras } from "../../pool/core/extension";
import { damaged } from "../../pool/snapshot/format";
import { checkGraph, type Extra, type Graph, type Written } from "./graph";

const MAX_DEPTH = 100;

export function graphOfFormat3(
  pools: readonly (readonly [name: string, notes: Extras["notes"]])[],
  state: unknown,
): Graph {
  const graph: Graph = { shapes: [], nodes: [], pools: [] };

  function add(entries: unknown, depth: number, isVector = false, extra?: Extra): number {
    if (!Array.isArray(entries) || !entries.every(Array.isArray) || depth > MAX_DEPTH) damaged("has wrong objects");
    const values: Written[] = [];
    const shape =
      graph.shapes.push({ kind: "Object", keys: entries.map(([key]) => key), class: isVector || undefined }) - 1;
    const id = graph.nodes.push([shape, values, extra]) - 1;
    for (const [key, value] of entries) {
      const [tag, content] = Array.isArray(value) ? value : [];
      if (tag === "object" || tag === "vector")
        values.push(["node", add(content, depth + 1, tag === "vector", { origin: [id, key] })]);
      else values.push(tag === "reference" ? ["kept"] : value);
    }
    return id;
  }

  for (const [name, { objects, saved }] of pools) {
    const rows = objects ?? saved;
    if (rows === undefined) continue;
    if (!Array.isArray(rows) || !rows.every(Array.isArray)) damaged("has wrong objects");
    graph.pools.push([name, !objects, rows.map(([, each]) => add(objects ? each : [["saved", ["json", each]]], 0))]);
  }
  if (state !== undefined) graph.state = add(state, 0);
  return checkGraph(graph);
}
