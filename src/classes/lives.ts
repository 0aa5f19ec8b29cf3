// How a ClassPool's lives begin: each with its own construction, or with `init` on an object that is constructed once.
import { NIL } from "../../assembly/abi/constants";
import { fail } from "../common/errors";
import { bindingOf } from "../objects/binding";
import { FirstFields } from "../objects/first-fields";
import type { Origins } from "../objects/saving/origins";
import type { Lifecycle, Member, Store } from "../objects/store";
import type { Instances } from "./instances";
import { findMember, firstBroken, type Reliance } from "./members";
import type { AnyClassOptions, Constructor } from "./options";
import { type CallSites, callSitesFor, refuseMethod } from "./plain-run";
import { assignedFirst, Confinement } from "./proof";

export interface Lives {
  readonly lifecycle: Lifecycle<object>;
  /** It is set once the store has been made from `lifecycle`. */
  store: Store<object>;
  /** The values are passed on alone, since Firefox is several times slower to spread them after another argument. */
  acquire(...values: unknown[]): object | undefined;
}

/** What the constructor's proof relies on, or nothing if there is no proof. */
export function proveConstructor(Class: Constructor): readonly Reliance[] | undefined {
  const proof = new Confinement(Class.prototype);
  return proof.ofConstructor(Class) ? proof.reliances : undefined;
}

const holds = (proof: readonly Reliance[] | undefined): boolean => !!proof && !firstBroken(proof);

export class ConstructedLives implements Lives {
  private latest: object | undefined = undefined;
  readonly lifecycle: Lifecycle<object>;
  store!: Store<object>;

  constructor(
    private readonly Class: Constructor,
    private readonly instances: Instances,
    private readonly proof: readonly Reliance[] | undefined,
    { reset, destroy }: AnyClassOptions,
  ) {
    const blanks = new WeakSet<object>();
    this.lifecycle = {
      isSingleUse: true,
      create() {
        const blank = instances.blank();
        blanks.add(blank);
        return blank;
      },
      reset: reset as Lifecycle<object>["reset"],
      destroy: destroy && ((object) => void (blanks.has(object) || destroy(object as never))),
    };
  }

  acquire(...values: unknown[]): object | undefined {
    const { store } = this;
    const { core } = store;
    store.checkOpen();
    // Nothing is evicted until the new object has passed.
    if (!core.evicts && core.wasm.nextFree(core.address) === NIL && !core.makeRoom(1)) return undefined;
    const mayCopy = holds(this.proof);
    const made = new this.Class(...(values as never[]));
    if (!mayCopy) store.checkNew(made);
    const member = store.enrol(this.bind(made, mayCopy));
    this.latest = member.object;
    if (store.admit(member)) return member.object;
    store.destroy(member);
    return undefined;
  }

  sample(): object | undefined {
    return this.latest;
  }

  /** A snapshot gives back only ordinary instances of the class. */
  check(object: object): void {
    if (Object.getPrototypeOf(object) !== this.Class.prototype || this.instances.isMisfit(object))
      fail(
        "INVALID_OBJECT",
        "An object is not as its class would make it, and restore runs no constructor. To save such objects, use init.",
      );
  }

  private bind(made: object, mayCopy: boolean): object {
    try {
      return this.instances.bind(made, mayCopy);
    } catch (error) {
      this.lifecycle.destroy?.(made);
      throw error;
    }
  }
}

export class InitialisedLives implements Lives {
  readonly lifecycle: Lifecycle<object>;
  store!: Store<object>;
  private readonly init: string;
  private readonly sites: CallSites;
  /** What `init` was when its text was read, and how many of an object's presets it assigns. */
  private readonly method: unknown;
  private readonly skipped: number;
  private readonly isConfined: boolean;

  constructor(
    Class: Constructor,
    private readonly instances: Instances,
    proof: readonly Reliance[] | undefined,
    { init = "", create, reset, destroy }: AnyClassOptions,
    origins: Origins,
  ) {
    const { prototype } = Class;
    const assigned = assignedFirst(prototype, init);
    const skipped = instances.fields.filter(({ path }) => assigned.has(path));
    const preset = new Set([...skipped, ...instances.fields]);
    let firstFields: FirstFields | undefined;
    instances.assigned = assigned;
    this.init = init;
    this.sites = callSitesFor(prototype, "");
    this.method = findMember(prototype, init)?.descriptor.value;
    this.skipped = skipped.length;
    this.isConfined = new Confinement(prototype).ofMethod(init);
    this.lifecycle = {
      create(store) {
        // What `create` does with the object is beyond the proof.
        const mayCopy = !create && holds(proof);
        const made = create ? create() : new Class();
        store.checkNew(made);
        const object = instances.bind(made, mayCopy, true);
        const binding = bindingOf(object);
        if (binding) for (const field of preset) field.preset(binding);
        origins.note(object);
        return object;
      },
      inspect(object) {
        const inColumns = bindingOf(object) && instances.shape.keys;
        if (instances.hasHadUnbound || !firstFields?.suits(object))
          firstFields = new FirstFields(object, proof && !reset ? "primitives" : "none", inColumns, assigned);
        return firstFields;
      },
      reset: reset as Lifecycle<object>["reset"],
      destroy: destroy as Lifecycle<object>["destroy"],
    };
  }

  acquire(...values: unknown[]): object | undefined {
    const { store } = this;
    const { core } = store;
    if (core.evicts && this.isConfined && core.wasm.nextFree(core.address) === NIL)
      return this.replaceOldest(...values);
    const slot = store.acquire(true);
    if (slot === NIL) return undefined;
    const member = store.members[slot] as Member<object>;
    const word = core.wordOf(slot);
    try {
      this.prepare(member).apply(member.object, values);
      this.instances.reclaimInners(member.object);
    } catch (error) {
      if (core.wordOf(slot) === word) core.release(slot);
      throw error;
    }
    return member.object;
  }

  /** Puts back what `init` will not assign, and returns that method. */
  private prepare({ object, binding, firstFields }: Member<object>): (...values: unknown[]) => void {
    const method = this.sites.methodOf(object, this.init);
    const isKnown = method === this.method;
    if (typeof method !== "function") refuseMethod(this.init);
    if (!isKnown) firstFields?.restore(object);
    binding?.applyPresets(isKnown ? this.skipped : 0);
    return method as () => void;
  }

  /** `init` runs on a spare, so that nothing is evicted if it is refused. It can't tell, as it hands `this` to nobody. */
  private replaceOldest(...values: unknown[]): object | undefined {
    const { store } = this;
    const spare = store.takeSpare();
    let isAdmitted = false;
    try {
      this.prepare(spare).apply(spare.object, values);
      this.instances.reclaimInners(spare.object);
      isAdmitted = store.admit(spare);
    } finally {
      if (!isAdmitted) store.giveBack(spare);
    }
    return isAdmitted ? spare.object : undefined;
  }
}
