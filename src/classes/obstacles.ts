// Choosing what to compile: each method that can be, and `releaseIf` if it can be and one of them is.
import type { Problem } from "../program/syntax/source";
import type { FieldTable } from "./fields";
import { LoweredMethod } from "./method";
import type { CompileTarget } from "./method-names";

/** Why a method, or `releaseIf`, runs as JavaScript. */
export interface Obstacle {
  /** The method's name, or `"releaseIf"`. */
  readonly method: string;
  /** The place, and the edit that removes it. */
  readonly message: string;
}

export const RELEASE_IF = "releaseIf";

export interface Selection {
  /** Only those that the chosen code touches, and those that `columns` lists. */
  readonly fields: FieldTable;
  readonly methods: ReadonlyMap<string, LoweredMethod>;
  readonly releasing: LoweredMethod | undefined;
  readonly problems: readonly (readonly [method: string, Problem])[];
}

/** `newTarget` has no fields yet but the listed ones. A method that fails has added some, so the rest are lowered again. */
export function chooseCompiled(
  newTarget: () => CompileTarget,
  names: readonly string[],
  releaseIf: unknown,
): Selection {
  const problems: [string, Problem][] = [];
  const passes = (name: string, lowered: LoweredMethod): boolean => {
    for (const problem of lowered.problems) problems.push([name, problem]);
    return lowered.problems.length === 0;
  };
  let candidates = [...new Set(names)];
  let test = candidates.length > 0 ? releaseIf : undefined;
  for (;;) {
    const target = newTarget();
    const releasing = test ? new LoweredMethod(target, undefined, test) : undefined;
    if (releasing && !passes(RELEASE_IF, releasing)) {
      test = undefined;
      continue;
    }
    const lowered = candidates.map((name) => [name, new LoweredMethod(target, name, test)] as const);
    const methods = new Map(lowered.filter(([name, each]) => passes(name, each)));
    if (methods.size === candidates.length) return { fields: target.fields, methods, releasing, problems };
    candidates = [...methods.keys()];
    if (methods.size === 0) test = undefined;
  }
}
