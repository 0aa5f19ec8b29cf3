// Asking the host to compile a routine. It may refuse, and the caller then has the shipped module do the work.

import { fail, isStackOverflow } from "../../common/errors";
import type { Arena } from "../arena";
import { kernelsOf } from "../load";
import { generate } from "./generate";
import type { Schedule } from "./schedule";

export type Run = (frame: number, list: number, count: number, output: number) => number;

/** An engine takes seconds over more steps than these, and allows 50,000 locals. */
const MOST_STEPS = 6000;

/** Each attempt that a Content Security Policy stops is reported to the site, so there is only one. */
let hasRefused = false;

function attempt<Result>(action: () => Result, bytes?: Uint8Array<ArrayBuffer>): Result | undefined {
  if (hasRefused) return undefined;
  try {
    return action();
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    // No host's policy stops validating.
    if (bytes && !WebAssembly.validate(bytes))
      fail(
        "INVALID_PROGRAM",
        `wasm-bullet-pool made invalid code. Please report it, and pass compile: false. ${error}`,
      );
    // A RangeError is for this one's size.
    hasRefused = (error as Error).name !== "RangeError";
    return undefined;
  }
}

/** It is compiled once. Addresses are passed in, so another memory takes only another instance. */
export class Compiled {
  private module: WebAssembly.Module | undefined = undefined;
  private readonly instances = new WeakMap<Arena, Run>();

  /** `groups` is how many to take in each turn. */
  constructor(schedule: Schedule, groups: number, arena: Arena) {
    if (kernelsOf(arena).usesSimd() && !hasRefused && schedule.prelude.length + schedule.body.length <= MOST_STEPS) {
      const bytes = generate(schedule, groups);
      this.module = attempt(() => new WebAssembly.Module(bytes), bytes);
    }
    this.runIn(arena);
  }

  get exists(): boolean {
    return this.module !== undefined;
  }

  runIn(arena: Arena): Run | undefined {
    return this.module && (this.instances.get(arena) ?? this.instantiate(this.module, arena));
  }

  private instantiate(module: WebAssembly.Module, arena: Arena): Run | undefined {
    const run = attempt(() => new WebAssembly.Instance(module, arena.imports).exports.run as Run);
    if (run) this.instances.set(arena, run);
    else this.module = undefined;
    return run;
  }
}
