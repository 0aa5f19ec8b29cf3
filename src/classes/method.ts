// One of a class's methods, or the test for release, as a routine over its pool.
import { ACTIVE, NIL, SIGNAL_RELEASE, SLOT_BITS } from "../../assembly/abi/constants";
import { ignore } from "../bullets/spatial/queries";
import type { Store } from "../objects/store";
import type { Core } from "../pool/core/core";
import { noteWords, notifyAndRelease, slotOfEntry } from "../pool/core/pending";
import { emitted } from "../pool/core/results";
import { isScalar, Refusal, type StaticObject, type Value } from "../program/lower/values";
import { Runner, valueAt, wordsOf } from "../program/run/runner";
import { parseFunction } from "../program/syntax/parse";
import { Problem } from "../program/syntax/source";
import { Argument } from "./argument";
import type { Field } from "./fields";
import type { Reliance } from "./members";
import {
  AS_BOOLEAN,
  AS_UNDEFINED,
  type CompileTarget,
  type DeferredCall,
  FIRST_CALL,
  MethodNames,
} from "./method-names";

export const MAX_ARGUMENTS = 16;

/** A method that has been lowered, for a pool that is still to be made: its columns depend on all of the methods. */
export class LoweredMethod {
  readonly names: MethodNames;
  readonly parameters: Argument[] = [];
  readonly count;
  readonly problems: Problem[];
  /** Whether it includes `releaseIf`, which it can't if a deferred call must come between. */
  releases = false;

  constructor(target: CompileTarget, name: string | undefined, releaseIf: unknown) {
    const names = new MethodNames(target);
    this.names = names;
    this.count = names.routine.input();
    this.problems = names.lowering.collect(() => {
      if (name !== undefined) this.lowerMethod(target, name);
      if (releaseIf && names.deferredCalls.length === 0) this.lowerTest(releaseIf);
    });
  }

  private lowerMethod({ prototype }: CompileTarget, name: string): void {
    const { names, parameters, count } = this;
    const problemOf = (remedy: string) =>
      new Problem({ text: name, label: prototype.constructor.name, shift: 0 }, 0, remedy);
    for (let i = 0; i < MAX_ARGUMENTS; i++)
      parameters.push(new Argument(`argument ${i + 1}`, names.routine, names.access.byFlag));
    try {
      const { call } = names.get(name, prototype, true) as StaticObject;
      if (!call) throw problemOf(`The class's text does not show ${name}. Write it as a plain method.`);
      call(
        Object.assign(
          parameters.map(({ value }) => value as Value),
          { count },
        ),
        names.self,
      );
    } catch (error) {
      throw error instanceof Refusal ? problemOf(error.remedy) : error;
    }
  }

  private lowerTest(releaseIf: unknown): void {
    const { lowering, routine, self, deferredCalls } = this.names;
    const parsed = parseFunction(releaseIf, "releaseIf");
    if (parsed instanceof Problem) throw parsed;
    const result = lowering.inline(parsed, [self]);
    const isDone = isScalar(result) ? result : result.scalar;
    if (!isDone || deferredCalls.length > 0)
      throw new Problem(parsed[1], parsed[0].body.start, "releaseIf must only work out a boolean or a number.");
    routine.flow.branch(routine.values.toMask(isDone), () => routine.raise(SIGNAL_RELEASE));
    this.releases = true;
  }
}

export class CompiledMethod {
  readonly runner: Runner;
  readonly releases: boolean;
  readonly reliances: readonly Reliance[];
  /** Those up to the last that it uses. */
  private readonly parameters: readonly Argument[];
  private readonly countWords: readonly number[];
  private readonly deferredCalls: readonly DeferredCall[];
  private readonly flags: readonly { readonly field: Field; readonly word: number }[];

  constructor({ names, parameters, count, releases }: LoweredMethod, core: Core, compile: boolean) {
    this.runner = new Runner(names.routine, core, compile);
    this.deferredCalls = names.deferredCalls;
    this.reliances = names.reliances;
    this.releases = releases;
    this.countWords = wordsOf(count);
    this.flags = Array.from(names.access.flags, ([field, { n }]) => ({ field, word: n }));
    const used = parameters.map((each) => each.finish(this.runner));
    this.parameters = parameters.slice(0, used.lastIndexOf(true) + 1);
  }

  /** Sets the arguments for `run`. Returns one that it would get wrong, if there is any. */
  pass(values: readonly unknown[], changes: (object: object) => boolean): Argument | undefined {
    const { parameters, runner, countWords } = this;
    const count = values.length;
    runner.set(countWords[0], countWords[1], count);
    for (let i = 0; i < parameters.length; i++) {
      const misfit = parameters[i].pass(runner, i < count ? values[i] : undefined, changes);
      if (misfit) return misfit;
    }
    return undefined;
  }

  /** Returns how many it released. */
  run(store: Store<object>): number {
    const { runner, flags } = this;
    for (let i = 0; i < flags.length; i++) runner.ints[flags[i].word] = flags[i].field.isBoolean ? -1 : 0;
    const arena = runner.sweep(undefined);
    if (!arena) return 0;
    if (this.deferredCalls.length === 0) return notifyAndRelease(runner.core, arena, runner.width, undefined, ignore);
    this.callDeferred(store, emitted(runner.core, arena));
    return 0;
  }

  /** An object that is still there at its turn gets all of its calls. One that throws does not stop the others. */
  private callDeferred(store: Store<object>, entries: Int32Array): void {
    const { core, width } = this.runner;
    const { floor } = core;
    const end = core.results.length;
    noteWords(core, entries, width);
    let errors: unknown[] | undefined;
    let object: object | undefined;
    core.floor = end;
    core.loops++;
    for (let at = floor, last = NIL; at < end; at += width) {
      const slot = slotOfEntry(entries[at]);
      try {
        if (slot !== last) object = core.wordOf(slot) === entries[at + 1] ? store.objectAt(slot) : undefined;
        // Once its slot has a new life, the object is that life's.
        else if (core.wordOf(slot) !== entries[at + 1] && core.stateOf(slot) === ACTIVE) object = undefined;
        last = slot;
        if (object) makeCall(object, this.deferredCalls[(entries[at] >> SLOT_BITS) - FIRST_CALL], entries, at + 2);
      } catch (error) {
        errors ??= [error];
      }
    }
    core.loops--;
    core.floor = floor;
    if (errors) throw errors[0];
  }
}

function argumentAt(entries: Int32Array, at: number): number | boolean | undefined {
  const type = valueAt(entries, at + 2);
  return type === AS_UNDEFINED ? undefined : type === AS_BOOLEAN ? valueAt(entries, at) !== 0 : valueAt(entries, at);
}

function makeCall(object: object, { name, count }: DeferredCall, entries: Int32Array, at: number): void {
  const methods = object as Record<string, (...values: unknown[]) => void>;
  // The usual counts need no array.
  if (count === 0) methods[name]();
  else if (count === 1) methods[name](argumentAt(entries, at));
  else if (count === 2) methods[name](argumentAt(entries, at), argumentAt(entries, at + 4));
  else callWithMany(methods, name, count, entries, at);
}

function callWithMany(
  methods: Record<string, (...values: unknown[]) => void>,
  name: string,
  count: number,
  entries: Int32Array,
  at: number,
): void {
  methods[name](...Array.from({ length: count }, (_, i) => argumentAt(entries, at + 4 * i)));
}
