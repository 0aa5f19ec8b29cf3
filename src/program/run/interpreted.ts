// The interpreting back end: a schedule as the words that assembly/program/interpret.ts reads.
import { FIRST_OPERATION, INSTRUCTION_WORDS, OP_SKIP, OPERAND_BYTES } from "../../../assembly/abi/instructions";
import { OPERATIONS } from "../../../assembly/abi/operations";
import type { Node } from "../../wasm/vector/graph";
import { isSkip, type Schedule, type Step } from "../../wasm/vector/schedule";

export function encodeInstructions({ prelude, body, registerOf }: Schedule): Int32Array {
  const names = Object.keys(OPERATIONS);
  const steps: Step[] = [...prelude, ...body];
  const words = new Int32Array(steps.length * INSTRUCTION_WORDS);
  const operand = ({ id }: Node): number => registerOf[id] * OPERAND_BYTES;
  for (const [i, step] of steps.entries()) {
    const head = isSkip(step)
      ? [OP_SKIP, step.length, 0, 0]
      : [
          typeof step.op === "number" ? step.op : FIRST_OPERATION + names.indexOf(step.op),
          step.n,
          step.type,
          operand(step),
        ];
    words.set([...head, ...step.inputs.map(operand)], i * INSTRUCTION_WORDS);
  }
  return words;
}
