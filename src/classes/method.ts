// One of a class's methods, or the test for release, as a routine over its pool.
import { ACTIVE, NIL, SIGNAL_RELEASE, SLOT_BITS } from "../../assembly/abi/constants";
import { ignore } from "../bullets/spatial/queries";
import { OPTION } from "../common/checks";
import { fail } from "../common/errors";
import type { Store } from "../objects/store";
import type { Core } from "../pool/core/core";
import { noteWords, notifyAndRelease, slotOfEntry } from "../pool/core/pending";
import { emitted } from "../pool/core/results";
import { isScalar, type Thing, type Value } from "../program/lower/values";
import { Runner, valueAt } from "../program/run/runner";
import { describeUnknown } from "../program/syntax/advice";
import { parseFunction } from "../program/syntax/parse";
import { Problem } from "../program/syntax/source";
import { Argument } from "./argument";
import type { Field } from "./fields";
import { AS_BOOLEAN, AS_UNDEFINED, FIRST_SITE, MethodNames, type Site, type Subject } from "./method-names";
import { chainOf, findMember } from "./survey";

/** A method that has been lowered, for a pool that is still to be made: its columns depend on all of the methods. */
export class Draft {
  readonly names: MethodNames;
  readonly parameters: Argument[] = [];
  readonly problems: Problem[];
  /** Whether it includes `releaseIf`, which it can't if a deferred call must come between. */
  releases = false;

  constructor(subject: Subject, name: string | undefined, releaseIf: unknown) {
    const names = new MethodNames(subject);
    const { lowering, routine, self } = names;
    this.names = names;
    this.problems = lowering.collect(() => {
      if (name !== undefined) this.lowerMethod(subject, name);
      if (!releaseIf || names.sites.length > 0) return;
      const parsed = parseFunction(releaseIf, "releaseIf");
      if (parsed instanceof Problem) throw parsed;
      const result = lowering.inline(parsed, [self]);
      const isDone = isScalar(result) ? result : result.scalar;
      if (!isDone || names.sites.length > 0)
        throw new Problem(parsed[1], parsed[0].body.start, "releaseIf must only work out a boolean or a number.");
      routine.flow.branch(routine.values.toMask(isDone), () => routine.raise(SIGNAL_RELEASE));
      this.releases = true;
    });
  }

  private lowerMethod({ prototype, survey }: Subject, name: string): void {
    const { names, parameters } = this;
    const own = survey.ownMethods.has(name);
    if (!own && typeof findMember(prototype, name)?.descriptor.value !== "function") {
      const known = [...chainOf(prototype)].flatMap((each) => Object.getOwnPropertyNames(each));
      fail(
        OPTION,
        describeUnknown("method", name, [
          ...survey.ownMethods.keys(),
          ...known.filter((each) => each !== "constructor"),
        ]),
      );
    }
    for (let i = 0; i < MAX_ARGUMENTS; i++)
      parameters.push(new Argument(`Argument ${i + 1} of ${name}`, names.routine, names.byFlag));
    (names.get(name, prototype, true) as Thing).call?.(
      parameters.map(({ value }) => value as Value),
      names.self,
    );
  }
}

export const MAX_ARGUMENTS = 8;

export class Method {
  readonly runner: Runner;
  /** Those up to the last that it uses. */
  readonly parameters: readonly Argument[];
  readonly releases: boolean;
  private readonly sites: readonly Site[];
  private readonly flags: readonly { readonly field: Field; readonly word: number }[];

  constructor({ names, parameters, releases }: Draft, core: Core, compile: boolean) {
    this.runner = new Runner(names.routine, core, compile);
    this.sites = names.sites;
    this.releases = releases;
    this.flags = Array.from(names.flags, ([field, { n }]) => ({ field, word: n }));
    const used = parameters.map((each) => each.finish(this.runner));
    this.parameters = parameters.slice(0, used.lastIndexOf(true) + 1);
  }

  /** Returns how many it released. */
  run(store: Store<object>): number {
    const { runner, flags } = this;
    for (let i = 0; i < flags.length; i++) runner.ints[flags[i].word] = flags[i].field.isBoolean ? -1 : 0;
    const arena = runner.sweep(undefined);
    if (!arena) return 0;
    if (this.sites.length === 0) return notifyAndRelease(runner.core, arena, runner.width, undefined, ignore);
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
        if (object) callSite(object, this.sites[(entries[at] >> SLOT_BITS) - FIRST_SITE], entries, at + 2);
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

function callSite(object: object, { name, count }: Site, entries: Int32Array, at: number): void {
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
