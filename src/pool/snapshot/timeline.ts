// Taking some pools, and their objects, back in time together: all of them, or none.
import { fail, reject } from "../../common/errors";
import { mixWord } from "../../common/hash";
import { attachState, hide, Opaque } from "../../common/opaque";
import type { Core, Growth } from "../core/core";
import { PoolCopy } from "./checkpoint";
import { checksum } from "./checksum";
import { checkRewindable } from "./format";
import { hasObjects, type Rehearsed, type Rehearsing, rehearse, restore, restoreIfSimple } from "./restore";

/** The objects at one moment. Going back to it takes `check`, `endLives`, `leave`, the pools' own turn, `arrive` and `finish`. */
export interface ObjectsMoment {
  /** With `toUndo`, it is a backup against going to that. */
  save(toUndo?: ObjectsMoment): void;
  /** It may refuse. Returns whether going back runs user code, and so may still fail. */
  check(): boolean;
  endLives(): void;
  leave(): void;
  arrive(): void;
  /** Lets go of the objects. */
  drop(): void;
  /** Destroys those that nothing can bring back. */
  finish(): void;
}

export interface ObjectSaving extends Rehearsing {
  newMoment(): ObjectsMoment;
  hash(hash: number): number;
  write(): unknown;
  read(version: number, written: unknown, pools: ReadonlyMap<string, Rehearsed>, adapt: boolean): ObjectsMoment;
}

interface Destination {
  loadPools(): void;
}

class Moment implements Destination {
  private readonly pools: PoolCopy[];
  private saving: ObjectSaving | undefined = undefined;
  private saved: ObjectsMoment | undefined = undefined;
  /** It is not, once saving into it has thrown. */
  isWhole = false;

  constructor(readonly timeline: Timeline) {
    this.pools = timeline.cores.map((core) => new PoolCopy(core));
  }

  /** It is empty if the objects are newer than this. */
  get objects(): ObjectsMoment | undefined {
    const saving = this.timeline.objectsOf();
    if (saving !== this.saving) this.saved = saving?.newMoment();
    this.saving = saving;
    return this.saved;
  }

  save(toUndo?: ObjectsMoment): void {
    this.isWhole = false;
    this.objects?.save(toUndo);
    for (let i = 0; i < this.pools.length; i++) this.pools[i].save();
    this.isWhole = true;
  }

  loadPools(): void {
    for (let i = 0; i < this.pools.length; i++) this.pools[i].load();
  }
}

const MOMENT = /* @__PURE__ */ Symbol("checkpoint");

/** The state of a pool or a world at one moment, from `checkpoint()`. Only its own `rewind` can use it. */
export class Checkpoint extends Opaque {
  /** @internal */
  declare readonly [MOMENT]: () => Moment;
  /** Keeps any other object from passing as one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(timeline: Timeline) {
    super();
    attachState(this, MOMENT, hide(new Moment(timeline)));
  }
}

export class Timeline {
  private backup: Moment | undefined = undefined;

  constructor(
    readonly cores: readonly Core[],
    readonly objectsOf: () => ObjectSaving | undefined,
  ) {}

  checkIdle(): void {
    for (let i = 0; i < this.cores.length; i++) checkRewindable(this.cores[i]);
  }

  private momentOf(name: string, checkpoint: Checkpoint): Moment {
    if (!(checkpoint instanceof Checkpoint)) reject(name, checkpoint, "what checkpoint() returned");
    const moment = checkpoint[MOMENT]();
    if (moment.timeline !== this) reject(name, checkpoint, "its own, not another pool's or world's");
    this.checkIdle();
    return moment;
  }

  checkpoint(into: Checkpoint = new Checkpoint(this)): Checkpoint {
    const moment = this.momentOf("into", into);
    moment.save();
    moment.objects?.finish();
    return into;
  }

  rewind(checkpoint: Checkpoint): void {
    const moment = this.momentOf("checkpoint", checkpoint);
    if (!moment.isWhole) reject("checkpoint", checkpoint, "one whose saving did not throw");
    const { objects } = moment;
    if (objects?.check()) this.goOrUndo(moment, objects, []);
    else go(moment, objects);
    objects?.finish();
  }

  /** `parts` are the pools' snapshots, by the names that `written` has for them. */
  restore(parts: ReadonlyMap<string, Uint8Array>, adapt: boolean, version?: number, written?: unknown): void {
    const { cores } = this;
    const saving = this.objectsOf();
    const bytes = [...parts.values()];
    this.checkIdle();
    if (!saving && !version && restoreIfSimple(cores[0], bytes[0], adapt)) return;
    const rehearsed = new Map(Array.from(parts, ([name, part], i) => [name, rehearse(cores[i], part, adapt, saving)]));
    const [first] = rehearsed.values();
    const objects = saving?.read(version ?? first.version, version ? written : first.notes.graph, rehearsed, adapt);
    if (!saving && !adapt && hasObjects(first.notes))
      fail("SNAPSHOT_MISMATCH", "The snapshot has objects. Make the ObjectPool first, or pass { adapt: true }.");
    objects?.check();
    const growths: Growth[] = [];
    const capacities = Array.from(rehearsed.values(), ({ capacity }) => capacity);
    const loadPools = (): void => {
      for (const [i, core] of cores.entries())
        if (capacities[i] > core.capacity) growths.push(core.tryMoving(capacities[i]));
      for (const [i, core] of cores.entries()) restore(core, bytes[i], adapt);
    };
    this.goOrUndo({ loadPools }, objects, growths);
    for (const growth of growths) growth.commit();
    objects?.finish();
  }

  private goOrUndo(destination: Destination, objects: ObjectsMoment | undefined, growths: readonly Growth[]): void {
    this.backup ??= new Moment(this);
    const { backup, cores } = this;
    if (objects) backup.save(objects);
    try {
      // No hook runs for what a `reset` does here, all of which is about to be undone.
      for (let i = 0; i < cores.length; i++) cores[i].events.isMuted = true;
      objects?.endLives();
      for (let i = 0; i < cores.length; i++) cores[i].events.isMuted = false;
      go(destination, objects);
    } catch (error) {
      for (const core of cores) core.events.isMuted = false;
      for (const growth of growths) growth.undo();
      try {
        if (objects) go(backup, backup.objects);
      } catch {
        // The first error is the one to report.
      }
      throw error;
    } finally {
      backup.objects?.drop();
    }
  }

  checksum(): number {
    let hash = this.objectsOf()?.hash(0);
    for (let i = 0; i < this.cores.length; i++)
      hash = hash === undefined ? checksum(this.cores[i]) : mixWord(hash, checksum(this.cores[i]));
    return (hash ?? 0) >>> 0;
  }
}

function go(destination: Destination, objects: ObjectsMoment | undefined): void {
  objects?.leave();
  destination.loadPools();
  objects?.arrive();
}

/** For the pools that have an `ObjectPool`. */
export const objectSavings = /* @__PURE__ */ new WeakMap<Core, ObjectSaving>();

const timelines = /* @__PURE__ */ new WeakMap<Core, Timeline>();

/** That of one pool alone. */
export function timelineOf(core: Core): Timeline {
  return timelines.get(core) ?? startTimeline(core);
}

function startTimeline(core: Core): Timeline {
  const timeline = new Timeline([core], () => objectSavings.get(core));
  timelines.set(core, timeline);
  return timeline;
}
