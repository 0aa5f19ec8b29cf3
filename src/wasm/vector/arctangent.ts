import type { Graph, Node } from "./graph";

/** From 0 to 1, within 2e-5 radians. It has the bits of `arctangent` in assembly/simd/trig.ts. */
export function arctangent(graph: Graph, tangent: Node): Node {
  const squared = graph.op("multiply", tangent, tangent);
  const sum = [-0.085133, 0.180141, -0.3302995, 0.999866].reduce(
    (sum, term) => graph.op("add", graph.op("multiply", squared, sum), term),
    graph.float(0.0208351),
  );
  return graph.op("multiply", tangent, sum);
}

/** Turns an angle of the first eighth of a circle into one of the upper half. */
export function unfold(graph: Graph, angle: Node, isSteep: Node, isLeft: Node): Node {
  const quarter = graph.select(isSteep, graph.op("subtract", Math.PI / 2, angle), angle);
  return graph.select(isLeft, graph.op("subtract", Math.PI, quarter), quarter);
}
