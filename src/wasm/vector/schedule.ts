// From a graph to the list of instructions that both back ends take: without what nobody uses, and with registers.
import { OP_GATHER, OP_SKIP } from "../../../assembly/abi/instructions";
import { type Graph, isEffect, type Node, type Region } from "./graph";

/** Passes over the next `length` steps if no lane of its mask is set. */
export interface Skip {
  readonly op: typeof OP_SKIP;
  readonly inputs: readonly [Node];
  readonly length: number;
  /** How many of the steps after those are selects that then give their second input. */
  readonly merges: number;
}

export type Step = Node | Skip;

export const isSkip = (step: Step): step is Skip => step.op === OP_SKIP;

export interface Schedule {
  readonly prelude: readonly Node[];
  readonly body: readonly Step[];
  /** Each node's register, by its id. The prelude's come first, one each. */
  readonly registerOf: Int32Array;
  readonly registers: number;
  /** The last step of the body that reads each node. */
  readonly lastUse: Int32Array;
}

/** A region that costs less than this many simple operations is not worth a branch, which may be mispredicted. */
const WORTH_SKIPPING = 12;

function costOf({ op, isWide }: Node): number {
  const cost = op === OP_GATHER ? 6 : /^(divide|sqrt)/.test(`${op}`) ? 4 : op === "select" ? 2 : 1;
  return isWide ? 2 * cost : cost;
}

/** `steps` are those after the region, last first. */
function countMerges(region: Region, steps: readonly Step[]): number {
  let count = 0;
  for (; count < steps.length; count++) {
    const { op, inputs } = steps[steps.length - 1 - count];
    if (op !== "select" || inputs[2] !== region.test || (inputs[1] as Node).id >= region.firstId) break;
  }
  return count;
}

/** Adds the steps that are used, last first, since only then is that known. Returns their cost. */
function addBackwards(region: Region, isUsed: Uint8Array, steps: Step[]): number {
  let cost = 0;
  for (let i = region.items.length - 1; i >= 0; i--) {
    const item = region.items[i];
    if ("items" in item) {
      const before = steps.length;
      const merges = countMerges(item, steps);
      const inner = addBackwards(item, isUsed, steps);
      const mask = item.mask as Node;
      cost += inner;
      if (inner + 2 * merges < WORTH_SKIPPING) continue;
      steps.push({ op: OP_SKIP, inputs: [mask], length: steps.length - before, merges });
      isUsed[mask.id] = 1;
    } else if (isUsed[item.id] || isEffect(item)) {
      for (const { id } of item.inputs) isUsed[id] = 1;
      steps.push(item);
      cost += costOf(item);
    }
  }
  return cost;
}

export function schedule(graph: Graph): Schedule {
  const isUsed = new Uint8Array(graph.size);
  const body: Step[] = [];
  const prelude: Node[] = [];
  addBackwards(graph.body, isUsed, body);
  addBackwards(graph.prelude, isUsed, prelude);
  body.reverse();
  prelude.reverse();

  const lastUse = new Int32Array(graph.size);
  for (const [i, { inputs }] of body.entries()) for (const { id } of inputs) lastUse[id] = i;
  const registerOf = new Int32Array(graph.size);
  for (const [i, { id }] of prelude.entries()) registerOf[id] = i;
  let registers = prelude.length;
  const free: number[] = [];
  for (const [i, step] of body.entries()) {
    // The target is taken first, since a wide result would overwrite a narrow input as it read it.
    if (!isSkip(step) && !isEffect(step)) registerOf[step.id] = free.pop() ?? registers++;
    for (const { id, region } of new Set(step.inputs))
      if (lastUse[id] === i && region !== graph.prelude) free.push(registerOf[id]);
  }
  return { prelude, body, registerOf, registers, lastUse };
}
