// `run`: compiled where that is known to be right, and else JavaScript.

import { fail, show } from "../common/errors";
import type { Store } from "../objects/store";
import type { Extension } from "../pool/core/extension";
import { releasingKernels } from "../pool/core/results";
import { refuseCode } from "../program/syntax/source";
import type { Instances } from "./instances";
import { firstBroken } from "./members";
import { CompiledMethod, MAX_ARGUMENTS } from "./method";
import { type Obstacle, RELEASE_IF, type Selection } from "./obstacles";
import { callSitesFor, runPlain, type Test } from "./plain-run";

const NO_VALUES: readonly unknown[] = [];

interface RunOptions {
  readonly releaseIf: Test | undefined;
  readonly strict: boolean;
  readonly compile: boolean;
  readonly trackPrevious: boolean;
  /** Whether a method, or `releaseIf`, draws random numbers. */
  usesRandom(name: string): boolean;
}

const WORLD_REASON = "It uses Math.random(), which goes back in time with a World only in compiled code";

export class Runs implements Extension {
  obstacles: readonly Obstacle[];
  private readonly methods: ReadonlyMap<string, CompiledMethod>;
  private readonly releasing: CompiledMethod | undefined;
  /** The names that must not run as JavaScript, and why. */
  private readonly strictOnes = new Map<string, string>();

  constructor(
    private readonly store: Store<object>,
    private readonly instances: Instances,
    { methods, releasing, problems }: Selection,
    private readonly options: RunOptions,
  ) {
    const { core } = store;
    this.methods = new Map(
      Array.from(methods, ([name, each]) => [name, new CompiledMethod(each, core, options.compile)]),
    );
    this.releasing = releasing && new CompiledMethod(releasing, core, options.compile);
    this.obstacles = Object.freeze(
      problems.map(([method, problem]) => Object.freeze({ method, message: problem.describe().message })),
    );
    if (options.strict) for (const name of this.compiledNames) this.strictOnes.set(name, "The pool is strict");
  }

  private get compiledNames(): string[] {
    return [...this.methods.keys(), ...(this.releasing ? [RELEASE_IF] : [])];
  }

  get isCompiled(): boolean {
    const all = [...this.methods.values()];
    return this.obstacles.length === 0 && all.length > 0 && all.every(({ runner }) => runner.isCompiled);
  }

  joinWorld(): void {
    const { usesRandom } = this.options;
    const obstacle = this.obstacles.find(({ method }) => usesRandom(method));
    if (obstacle)
      fail("INVALID_PROGRAM", `${obstacle.method} is not compiled. ${WORLD_REASON}.\n\n${obstacle.message}`);
    for (const name of this.compiledNames) if (usesRandom(name)) this.strictOnes.set(name, WORLD_REASON);
  }

  /** For an object that compiled code does not fit. */
  noteMisfit(message: string): void {
    for (const [name, why] of this.strictOnes)
      fail("INVALID_OBJECT", `${name} would run as JavaScript. ${why}. ${message}`);
    if (this.obstacles.some((each) => each.message === message)) return;
    const added = [...this.methods.keys()].map((method) => Object.freeze({ method, message }));
    this.obstacles = Object.freeze([...this.obstacles, ...added]);
  }

  /** Returns how many `releaseIf` released. */
  run(name: string, values: readonly unknown[]): number {
    const { store } = this;
    const { core } = store;
    store.checkOpen();
    const method = this.methods.get(name);
    const isCompiled = method !== undefined && this.fits(name, method, values);
    if (this.options.trackPrevious) {
      releasingKernels(core).move(core.address, core.active, 0);
      core.runHooks();
    }
    if (!isCompiled) runPlain(callSitesFor(this.instances.prototype, name), store, name, values);
    else if (method.releases) return method.run(store);
    else this.runAndDefer(method);
    return this.release();
  }

  /** If a deferred call throws, the rest still happens. */
  private runAndDefer(method: CompiledMethod): void {
    try {
      method.run(this.store);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  private release(): number {
    const { store, releasing } = this;
    const { releaseIf } = this.options;
    if (!releaseIf || store.isDisposed) return 0;
    if (releasing && this.fits(RELEASE_IF, releasing, NO_VALUES)) return releasing.run(store);
    return runPlain(callSitesFor(this.instances.prototype, ""), store, RELEASE_IF, NO_VALUES, releaseIf);
  }

  /** Whether compiled code would get this run right. If so, it has the arguments. */
  private fits(name: string, method: CompiledMethod, values: readonly unknown[]): boolean {
    const broken = firstBroken(method.reliances);
    if (broken && !broken.isCode)
      fail(
        "INVALID_OBJECT",
        `The prototype's ${broken.name} has changed, and each object has a copy in a column. Pass it as an argument.`,
      );
    if (broken) return this.fallBack(name, "INVALID_OBJECT", "the class has replaced", broken.name);
    if (this.instances.hasHadMisfit && this.hasMisfit())
      return this.fallBack(name, "INVALID_OBJECT", "it does not fit", "an object");
    if (values.length > MAX_ARGUMENTS) return this.fallBack(name, "INVALID_ARGUMENT", "it has", "too many arguments");
    const misfit = method.pass(values, this.instances.changes);
    return !misfit || this.fallBack(name, "INVALID_ARGUMENT", "compiled code can't take the value of", misfit.name);
  }

  private hasMisfit(): boolean {
    const { core, objects } = this.store;
    return objects.some((object, slot) => object && core.isActive(slot) && this.instances.isMisfit(object));
  }

  /** The cause comes in two parts, so that no text is made for a run that goes on. */
  private fallBack(name: string, code: "INVALID_OBJECT" | "INVALID_ARGUMENT", cause: string, culprit: string): false {
    const why = this.strictOnes.get(name);
    if (why) fail(code, `${show(name)} would run as JavaScript, since ${cause} ${culprit}. ${why}.`);
    return false;
  }
}

export function refuseObstacles({ problems }: Selection): void {
  const byMessage = new Map(problems.map(([, problem]) => [problem.describe().message, problem]));
  if (byMessage.size > 0) refuseCode([...byMessage.values()]);
}
