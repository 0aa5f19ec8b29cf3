import { OPTION, readOptions } from "../common/checks";
import { reject } from "../common/errors";
import { attachState, hide, Opaque } from "../common/opaque";
import type { ObjectPool } from "../objects/object-pool";
import { isCollection } from "../objects/own-fields";
import { FieldsCopy } from "../objects/saving/fields-copy";
import type { State } from "../objects/saving/walk";
import { isObject } from "../objects/slot-tags";
import type { AnyPool } from "../pool/pool";
import { allOrNothing, type Checkpoint, checkpoint, checkRewind, mayFail, rewind } from "../pool/snapshot/checkpoint";
import { checkRewindable } from "../pool/snapshot/format";
import { type RestoreOptions, toBytes } from "../pool/snapshot/restore";
import { Members } from "./members";

class WorldCopy {
  readonly pools: Checkpoint[] = [];
  readonly state = new FieldsCopy();
  isWhole = false;

  constructor(readonly members: Members) {}

  save(): void {
    const { cores, state, walk } = this.members;
    for (let i = 0; i < cores.length; i++) checkRewindable(cores[i]);
    this.isWhole = false;
    for (let i = 0; i < cores.length; i++) this.pools[i] = checkpoint(cores[i], this.pools[i]);
    this.state.clear();
    walk.restart();
    if (state) this.state.add(state, walk);
    this.state.trim();
    this.isWhole = true;
  }

  load(): void {
    const { cores } = this.members;
    for (let i = 0; i < cores.length; i++) checkRewind(cores[i], this.pools[i]);
    if (cores.some(mayFail)) this.rewindOrUndo();
    else this.rewindPools();
    this.state.putBack();
  }

  private rewindOrUndo(): void {
    allOrNothing(this.members.cores, () => this.rewindPools());
  }

  private rewindPools(): void {
    const { cores } = this.members;
    for (let i = 0; i < cores.length; i++) rewind(cores[i], this.pools[i]);
  }
}

const WORLD_COPY = /* @__PURE__ */ Symbol("checkpoint");
const MEMBERS = /* @__PURE__ */ Symbol("world");

/** A world's state at one moment, from its `checkpoint()`. */
export class WorldCheckpoint extends Opaque {
  /** @internal */
  declare readonly [WORLD_COPY]: () => WorldCopy;
  /** Keeps any other object from passing as one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(members: Members) {
    super();
    attachState(this, WORLD_COPY, hide(new WorldCopy(members)));
  }
}

function worldCopyOf(members: Members, name: string, saved: unknown): WorldCopy {
  const copy = saved instanceof WorldCheckpoint ? saved[WORLD_COPY]() : undefined;
  return copy?.members === members ? copy : reject(name, saved, "what this world's checkpoint() returned");
}

/** How to make a `World`. */
export interface WorldOptions<S> {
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
    const { state } = readOptions(options, { state: "" });
    if (state !== undefined && (!isObject(state) || isCollection(state)))
      reject("state", state, "an object with fields", OPTION);
    attachState(this, MEMBERS, hide(new Members(pools, state as State | undefined)));
  }

  /** The object that was given. Going back changes its fields in place. */
  get state(): S {
    return this[MEMBERS]().state as S;
  }

  /** Everything as it is now, at the speed of a copy, for this world's `rewind`. Passing an old one back reuses it. */
  checkpoint(into: WorldCheckpoint = new WorldCheckpoint(this[MEMBERS]())): WorldCheckpoint {
    worldCopyOf(this[MEMBERS](), "into", into).save();
    return into;
  }

  /** Goes back to a checkpoint, running no hook. */
  rewind(checkpoint: WorldCheckpoint): void {
    const copy = worldCopyOf(this[MEMBERS](), "checkpoint", checkpoint);
    if (!copy.isWhole) reject("checkpoint", checkpoint, "one whose saving did not throw");
    copy.load();
  }

  /** Everything as bytes. They are written into `into` if they fit, so keep what is returned. */
  snapshot(into?: Uint8Array): Uint8Array {
    return this[MEMBERS]().snapshot(into);
  }

  /** Goes back to a snapshot. With `adapt`, a pool that it lacks is emptied, and one that this world lacks is skipped. */
  restore(bytes: Uint8Array | ArrayBufferLike, options: RestoreOptions = {}): void {
    const { adapt = false } = readOptions(options, { adapt: "boolean" });
    this[MEMBERS]().restore(toBytes(bytes), adapt);
  }

  /** A 32-bit hash of it all, the same on every engine. */
  checksum(): number {
    return this[MEMBERS]().checksum();
  }
}
