import { OPTION, readOptions } from "../common/checks";
import { reject } from "../common/errors";
import { attachState, hide, Opaque } from "../common/opaque";
import type { ObjectPool } from "../objects/object-pool";
import { sortOf } from "../objects/saving/kinds";
import { DATA_OPTIONS, type DataOptions, Rules } from "../objects/saving/rules";
import { isObject } from "../objects/slot-tags";
import type { AnyPool } from "../pool/pool";
import { adaptsBy, type RestoreOptions, toBytes } from "../pool/snapshot/restore";
import type { Checkpoint } from "../pool/snapshot/timeline";
import { Members } from "./members";

const MEMBERS = /* @__PURE__ */ Symbol("world");

/** How to make a `World`. Its `references` and `classes` serve its pools' objects too. */
export interface WorldOptions<S> extends DataOptions {
  /** An object for the game's own variables, which goes back in time with the pools. */
  readonly state?: S;
}

/** Takes some pools, their objects and a game's own variables back in time together. A call that throws has changed none. */
export class World<S extends object | undefined = undefined> extends Opaque {
  /** @internal */
  declare readonly [MEMBERS]: () => Members;

  /** Each pool needs an `id` of its own. */
  constructor(
    pools: readonly (AnyPool | Pick<ObjectPool<object>, "prewarm" | "dispose">)[],
    options: WorldOptions<S> = {},
  ) {
    super();
    const { state, ...rest } = readOptions(options, { state: "", ...DATA_OPTIONS });
    if (state !== undefined && (!isObject(state) || sortOf(state).kind !== "Object"))
      reject("state", state, "an object with fields", OPTION);
    attachState(this, MEMBERS, hide(new Members(pools, state, new Rules(rest))));
  }

  /** The object that was given. Going back changes its fields in place. */
  get state(): S {
    return this[MEMBERS]().state as S;
  }

  /** Everything as it is now, at the speed of a copy, for this world's `rewind`. Passing an old one back reuses it. */
  checkpoint(into?: Checkpoint): Checkpoint {
    return this[MEMBERS]().timeline.checkpoint(into);
  }

  /** Goes back to a checkpoint, running no hook. */
  rewind(checkpoint: Checkpoint): void {
    this[MEMBERS]().timeline.rewind(checkpoint);
  }

  /** Everything as bytes. They are written into `into` if they fit, so keep what is returned. */
  snapshot(into?: Uint8Array): Uint8Array {
    return this[MEMBERS]().snapshot(into);
  }

  /** Goes back to a snapshot. With `adapt`, a pool that it lacks is emptied, and one that this world lacks is skipped. */
  restore(bytes: Uint8Array | ArrayBufferLike, options: RestoreOptions = {}): void {
    this[MEMBERS]().restore(toBytes(bytes), adaptsBy(options));
  }

  /** A 32-bit hash of it all, the same on every engine. */
  checksum(): number {
    return this[MEMBERS]().timeline.checksum();
  }
}
