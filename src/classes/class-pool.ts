import type { BulletPool } from "../bullets/bullet-pool";
import type { Feature } from "../bullets/columns";
import { reject } from "../common/errors";
import type { Fields, NoFields } from "../common/fields";
import { attachState, hide } from "../common/opaque";
import { type Assembled, ObjectPool } from "../objects/object-pool";
import { assembleClass, type ClassParts } from "./assemble";
import type { Obstacle } from "./obstacles";
import type { ArgumentsOf, ClassPoolOptions, Constructor, MethodName } from "./options";

const CLASS = /* @__PURE__ */ Symbol("class");

/** Arrays for arguments, by length. A rest parameter that is passed on would be garbage. */
const spareArrays: (unknown[] | undefined)[] = [];

/** An `ObjectPool` of your own class, unchanged. It compiles what it can of `methods`, to run on all of its objects at once. */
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
  declare readonly [CLASS]: () => ClassParts;

  constructor(Class: C, options: ClassPoolOptions<InstanceType<C>, Methods, Init, Named, F, Used, Previous> = {}) {
    const parts = assembleClass(Class, options);
    super(parts.assembled as unknown as Assembled<InstanceType<C>>);
    attachState(this, CLASS, hide(parts));
  }

  /** The `BulletPool` whose columns hold the fields, for packers, queries and grids. */
  get pool(): BulletPool<F & Record<Named, "f32">, Used, Previous> {
    return this[CLASS]().assembled.pool as never;
  }

  /** The field that each column holds, such as `{ x: "pos.x", life: "life" }`. */
  get fieldsInColumns(): Readonly<Record<string, string>> {
    return this[CLASS]().instances.fieldsInColumns;
  }

  /** Why any of `methods`, or `releaseIf`, runs as JavaScript. */
  get obstacles(): readonly Obstacle[] {
    return this[CLASS]().runs.obstacles;
  }

  /** Whether there is no obstacle, and `methods` were compiled to WebAssembly. */
  get isCompiled(): boolean {
    return this[CLASS]().runs.isCompiled;
  }

  /** Gives a new instance, or with `init` a reused one that it has set up. Returns `undefined` if the pool is full. */
  override acquire(
    ...values: [Init] extends [never] ? ConstructorParameters<C> : ArgumentsOf<InstanceType<C>, Init>
  ): InstanceType<C> | undefined {
    const { lives, assembled } = this[CLASS]();
    const { store } = assembled;
    // The pool can't go back in time inside a constructor, or inside `init`.
    store.core.loops++;
    try {
      return lives.acquire(...values) as InstanceType<C> | undefined;
    } finally {
      store.core.loops--;
    }
  }

  /** Does what calling a method on each active object would, and then applies `releaseIf`. Returns how many that released. */
  run<Name extends MethodName<InstanceType<C>>>(name: Name, ...values: ArgumentsOf<InstanceType<C>, Name>): number {
    if (typeof name !== "string") reject("name", name, "the name of a method");
    const { length } = values;
    const copy = spareArrays[length] ?? Array.from({ length });
    spareArrays[length] = undefined;
    for (let i = 0; i < length; i++) copy[i] = values[i];
    const released = this[CLASS]().runs.run(name, copy);
    for (let i = 0; i < length; i++) copy[i] = undefined;
    spareArrays[length] = copy;
    return released;
  }
}
