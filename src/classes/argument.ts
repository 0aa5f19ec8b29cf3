// A method's argument, or a member of one. Only a run shows its type, so that is passed in beside its number.
import { reject } from "../common/errors";
import { isObject } from "../objects/slot-tags";
import type { Routine } from "../program/lower/routine";
import { refuse, type Scalar, type Thing } from "../program/lower/values";
import { type Runner, wordsOf } from "../program/run/runner";
import type { Node } from "../wasm/vector/graph";
import { checkSize, type Field } from "./fields";

export class Argument {
  /** The fields that it is assigned to, whose type it must have. */
  readonly fields = new Set<Field>();
  private readonly members: [string, Argument][] = [];
  /** Its words in the frame: two for its number, and then whether it is a boolean, and whether undefined. */
  private readonly words: number[];
  private isUsed = false;
  isRequired = false;
  value: Scalar | undefined;

  constructor(
    private readonly name: string,
    routine: Routine,
    byFlag: Map<Node, Argument | Field>,
  ) {
    const input = routine.input();
    const [isBoolean, isUndefined] = [routine.graph.input(), routine.graph.input()];
    this.words = [...wordsOf(input), isBoolean.n, isUndefined.n];
    byFlag.set(isBoolean, this).set(isUndefined, this);
    const asObject: Thing = {
      misuse:
        "Compiled code can't call into an argument. Move this call into a method, and list that in defer; or draw in a loop over toArray().",
      get: (key) => {
        if (!this.members.some(([known]) => known === key))
          this.members.push([key, new Argument(`${name}.${key}`, routine, byFlag)]);
        return this.members.find(([known]) => known === key)?.[1].value as Scalar;
      },
      set: (key) =>
        refuse(`Compiled code can't change an argument. Assign ${key} in a method, and list that in defer.`),
    };
    this.value = { ...input, isBoolean, isUndefined, asObject };
  }

  /** Lets go of the graph. Returns whether the routine needs it. */
  finish(runner: Runner): boolean {
    this.value = undefined;
    this.isUsed = this.words.some((word) => runner.usedWords.has(word));
    for (const [, member] of this.members) member.finish(runner);
    return this.isUsed || this.members.length > 0;
  }

  pass(runner: Runner, value: unknown): void {
    const { words, members } = this;
    if (members.length > 0) {
      if (!isObject(value)) reject(this.name, value, "an object");
      for (let i = 0; i < members.length; i++) members[i][1].pass(runner, Reflect.get(value, members[i][0]));
    }
    if (!this.isUsed) return;
    const number = members.length > 0 ? 1 : this.numberOf(value);
    runner.set(words[0], words[1], number);
    runner.ints[words[2]] = -(typeof value === "boolean");
    runner.ints[words[3]] = -(value === undefined);
  }

  private numberOf(value: unknown): number {
    if (value === undefined && !this.isRequired) return NaN;
    if (typeof value !== "number" && typeof value !== "boolean") reject(this.name, value, "a number or a boolean");
    checkSize(this.name, +value, "INVALID_ARGUMENT");
    if (this.fields.size > 0) this.checkType(value);
    return +value;
  }

  private checkType(value: number | boolean): void {
    for (const field of this.fields)
      if (!field.learn(typeof value === "boolean"))
        reject(this.name, value, `a ${field.isBoolean ? "boolean" : "number"}, like the field ${field.path}`);
  }
}
