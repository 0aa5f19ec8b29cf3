// A method's argument, or a member of one. Only a run shows its type, so that is passed in beside its number.
import type { Routine } from "../program/lower/routine";
import { refuse, type Scalar, type StaticObject } from "../program/lower/values";
import { type Runner, wordsOf } from "../program/run/runner";
import type { Node } from "../wasm/vector/graph";
import { type Field, isTooFine } from "./fields";

export class Argument {
  /** The fields that it is assigned to, whose type it must have. */
  readonly fields: Field[] = [];
  private readonly members: [string, Argument][] = [];
  /** Its words in the frame: two for its number, and then whether it is a boolean, undefined, and true. */
  private readonly words: number[];
  /** Whether it is assigned to a field as it is, and so may not be undefined. */
  isRequired = false;
  private isUsed = false;
  private isNumberUsed = false;
  value: Scalar | undefined;

  constructor(
    readonly name: string,
    routine: Routine,
    byFlag: Map<Node, Argument | Field>,
  ) {
    const input = routine.input();
    const [isBoolean, isUndefined, truth] = [0, 1, 2].map(() => routine.graph.input());
    this.words = [...wordsOf(input), isBoolean.n, isUndefined.n, truth.n];
    byFlag.set(isBoolean, this).set(isUndefined, this);
    const asObject: StaticObject = {
      misuse:
        "Compiled code can't call into an argument. Move this call into a method, and list that in defer; or draw in a loop of its own.",
      get: (key) => {
        if (!this.members.some(([known]) => known === key))
          this.members.push([key, new Argument(`${name}.${key}`, routine, byFlag)]);
        return this.members.find(([known]) => known === key)?.[1].value as Scalar;
      },
      set: (key) =>
        refuse(`Compiled code can't change an argument. Assign ${key} in a method, and list that in defer.`),
    };
    this.value = { ...input, isBoolean, isUndefined, truth, asObject };
  }

  /** Lets go of the graph. Returns whether the routine needs it. */
  finish(runner: Runner): boolean {
    const used = this.words.map((word) => runner.usedWords.has(word));
    this.value = undefined;
    this.isNumberUsed = used[0] || used[1];
    this.isUsed = used.includes(true) || this.isRequired;
    for (const [, member] of this.members) member.finish(runner);
    return this.isUsed || this.members.length > 0;
  }

  /** Returns the part that compiled code would get wrong, if there is one. `changes` picks objects that the run changes. */
  pass(runner: Runner, value: unknown, changes: (object: object) => boolean): Argument | undefined {
    const { words, members, fields } = this;
    if (members.length > 0 && (typeof value !== "object" || value === null || changes(value))) return this;
    for (let i = 0; i < members.length; i++) {
      const misfit = members[i][1].pass(runner, (value as Record<string, unknown>)[members[i][0]], changes);
      if (misfit) return misfit;
    }
    if (!this.isUsed) return undefined;
    if (typeof value === "number" || typeof value === "boolean") {
      if (this.isNumberUsed && isTooFine(+value)) return this;
      for (let i = 0; i < fields.length; i++) if (!fields[i].learn(typeof value === "boolean")) return this;
      runner.set(words[0], words[1], +value);
    } else if (value === undefined) {
      if (this.isRequired) return this;
      runner.set(words[0], words[1], NaN);
    } else if (this.isNumberUsed || value === null) {
      return this;
    }
    runner.ints[words[2]] = typeof value === "boolean" ? -1 : 0;
    runner.ints[words[3]] = value === undefined ? -1 : 0;
    runner.ints[words[4]] = value ? -1 : 0;
    return undefined;
  }
}
