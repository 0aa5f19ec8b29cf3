import { NIL } from "../../assembly/abi/constants";
import type { BulletPool } from "../bullets/bullet-pool";
import type { Feature } from "../bullets/columns";
import { fail, reject, show } from "../common/errors";
import type { Fields, NoFields } from "../common/fields";
import { attachState, hide } from "../common/opaque";
import type { Bound } from "../objects/binding";
import { type Assembled, ObjectPool } from "../objects/object-pool";
import { assembleClass, type ClassState } from "./assemble";
import { MAX_ARGUMENTS, type Method } from "./method";
import type { ArgumentsOf, ClassFields, ClassPoolOptions, Constructor, MethodName } from "./options";

const CLASS = /* @__PURE__ */ Symbol("class");

function runAndRelease(method: Method, { releasing, assembled: { store } }: ClassState): number {
  if (method.releases || !releasing) return method.run(store);
  try {
    method.run(store);
  } catch (error) {
    releasing.run(store);
    throw error;
  }
  return releasing.run(store);
}

function refuseMethod(name: unknown, { methods }: ClassState): never {
  fail(
    "INVALID_ARGUMENT",
    `${show(name)} is not compiled. Add it to methods, which has ${[...methods.keys()].join(", ") || "none"}.`,
  );
}

/** An `ObjectPool` of your own class, unchanged, whose `methods` run on all of its objects at once, as WebAssembly. */
export class ClassPool<
  C extends Constructor,
  const Methods extends MethodName<InstanceType<C>> = never,
  const Init extends MethodName<InstanceType<C>> = never,
  const Named extends string = never,
  const F extends Fields = NoFields,
  const Used extends Feature = never,
  const Previous extends boolean = false,
> extends ObjectPool<
  InstanceType<C>,
  [Init] extends [never] ? ConstructorParameters<C> : ArgumentsOf<InstanceType<C>, Init>
> {
  /** @internal */
  declare readonly [CLASS]: () => ClassState;

  constructor(Class: C, options: ClassPoolOptions<InstanceType<C>, Methods, Init, Named, F, Used, Previous> = {}) {
    const state = assembleClass(Class, options);
    super(state.assembled as unknown as Assembled<InstanceType<C>>);
    attachState(this, CLASS, hide(state));
  }

  /** The `BulletPool` whose columns hold the fields, for packers, sprites, queries and grids. */
  get pool(): BulletPool<F & ClassFields<InstanceType<C>, Named>, Used, Previous> {
    return this[CLASS]().assembled.pool as never;
  }

  /** Whether its methods were compiled to WebAssembly. If not, they are interpreted, with the same results. */
  get isCompiled(): boolean {
    return [...this[CLASS]().methods.values()].every(({ runner }) => runner.isCompiled);
  }

  /** Gives an instance as the constructor leaves it, or with `init` as that does. Returns `undefined` if the pool is full. */
  override acquire(
    ...values: [Init] extends [never] ? ConstructorParameters<C> : ArgumentsOf<InstanceType<C>, Init>
  ): InstanceType<C> | undefined {
    const { Class, init, instances, assembled } = this[CLASS]();
    const { store } = assembled;
    const slot = store.nextSlot();
    if (slot === NIL) return undefined;
    if (init === undefined) {
      const made = new Class(...values);
      // The constructor may have used the pool.
      const next = store.nextSlot();
      return next === NIL ? undefined : (instances.admit(store, made, next) as InstanceType<C>);
    }
    const object = store.take() as Bound & Record<string, (...given: unknown[]) => void>;
    const word = store.core.wordOf(slot);
    try {
      object[init](...values);
      instances.checkSet(object, init);
    } catch (error) {
      if (store.core.wordOf(slot) === word) store.core.release(slot);
      throw error;
    }
    return object as InstanceType<C>;
  }

  /** Does what calling that one of `methods` on each active object would, and then applies `releaseIf`. Returns how many that released. */
  run<Name extends Methods>(name: Name, ...values: ArgumentsOf<InstanceType<C>, Name>): number {
    const state = this[CLASS]();
    const method = state.methods.get(name) ?? refuseMethod(name, state);
    state.assembled.store.checkOpen();
    state.instances.checkUnchanged();
    if (values.length > MAX_ARGUMENTS) reject("The number of arguments", values.length, `at most ${MAX_ARGUMENTS}`);
    const { parameters, runner } = method;
    for (let i = 0; i < parameters.length; i++) parameters[i].pass(runner, i < values.length ? values[i] : undefined);
    return runAndRelease(method, state);
  }
}
