import { NIL, REASON_CLEARED } from "../../assembly/abi/constants";
import { checkFinite, checkNonNegative, checkPoint, checkRecord, refuseArgument } from "../common/checks";
import { reject } from "../common/errors";
import type { ColumnName, Fields, NoFields } from "../common/fields";
import type { Handle } from "../common/handle";
import { attachState, hide } from "../common/opaque";
import { CORE, type Core } from "../pool/core/core";
import { emittingKernels } from "../pool/core/results";
import { bitmapOf, type Filter, type Kind } from "../pool/filter";
import { createCore } from "../pool/options";
import { type AnyPool, Pool } from "../pool/pool";
import { kernelsOf } from "../wasm/load";
import { type BulletFields, CIRCLE, checkColumns, type Feature, MOTION } from "./columns";
import { cull, move, step } from "./motion/move";
import { type Bounds, type BulletPoolOptions, checkBox, readBulletOptions, UNBOUNDED } from "./options";
import { Packer, type PackerOptions } from "./pack/packer";
import type { PackedAttribute } from "./pack/plan";
import { kindAt } from "./record";
import { collide } from "./spatial/collide";
import { checkedLimit, findTargets, findTargetsBy, type TargetOptions } from "./spatial/find-targets";
import { graze } from "./spatial/graze";
import { Grid, KEPT_GRID_OF } from "./spatial/grid";
import { nearest, nearestMany, separate, steerTowardTargets, type Targets } from "./spatial/neighbours";
import {
  checkCircle,
  checkVisitor,
  findCircle,
  visitAndRelease,
  visitInTimeOrder,
  visitMarked,
} from "./spatial/queries";
import type { BulletValues, KindChange, Kinds } from "./spawn/kinds";
import { type SpawnManyOptions, spawnMany } from "./spawn/many";
import { type FanOptions, type RingOptions, spawnPattern } from "./spawn/patterns";
import { spawn } from "./spawn/spawn";
import { BULLET_STATE, BulletState } from "./state";
import { collideTiles, type TileResponse } from "./tiles/collide";
import type { TileMap } from "./tiles/map";

function coreOf(targets: unknown): Core {
  if (!(targets instanceof BulletPool)) reject("targets", targets, "a BulletPool");
  return targets[CORE]();
}

const targetsOf = (targets: unknown): Targets => (targets instanceof Grid ? targets[KEPT_GRID_OF]() : coreOf(targets));

type NameOf<F extends Fields, Used extends Feature, Previous extends boolean> = keyof BulletFields<F, Used, Previous> &
  string;

/** A `Pool` with the columns `x y vx vy ax ay life radius kind`, and SIMD kernels that move, cull, hit and pack them. */
export class BulletPool<
  const F extends Fields = NoFields,
  const Used extends Feature = never,
  const Previous extends boolean = false,
> extends Pool<BulletFields<F, Used, Previous>> {
  /** @internal */
  declare readonly [BULLET_STATE]: () => BulletState;

  constructor(options: BulletPoolOptions<F, Used, Previous>) {
    const [checked, standard] = readBulletOptions(options);
    const core = createCore(checked, standard.specs, (arena, capacity, rowBytes) =>
      kernelsOf(arena).extensionBytes(capacity, rowBytes, !!checked.trackPrevious),
    );
    core.events.onKindChange = checked.onKindChange;
    if (checked.onKindChange) core.observe();
    const bullets = new BulletState(core, standard);
    const { left, top, right, bottom } = checked.bounds as Bounds;
    bullets.setBounds(left, top, right, bottom, checked.margin as number);
    super(core);
    attachState(this, BULLET_STATE, hide(bullets));
  }

  /** Replaces the bounds, as when the camera moves. `undefined` removes them. The margin stays unless given. */
  setBounds(bounds: Bounds | undefined = UNBOUNDED, margin: number = this[BULLET_STATE]().margin): void {
    checkRecord("bounds", bounds, "INVALID_ARGUMENT");
    const { left, top, right, bottom } = bounds;
    checkBox("bounds.", left, top, right, bottom);
    checkNonNegative("margin", margin);
    this[BULLET_STATE]().setBounds(left, top, right, bottom, margin);
  }

  /** Defines a set of starting values for any columns. `restore` finds a kind by its `name`, whatever the order of definition. */
  defineKind(values: BulletValues<BulletFields<F, Used, Previous>> & KindChange, name?: string): Kind {
    return this[BULLET_STATE]().kindNames.define(values, name);
  }

  /** Replaces a kind's definition, which lets kinds turn into each other in a circle. Bullets keep their columns. */
  redefineKind(kind: Kind, values: BulletValues<BulletFields<F, Used, Previous>> & KindChange): void {
    const kinds: Kinds = this[BULLET_STATE]().kinds;
    kinds.check(kind);
    if (kind === 0) reject("kind", kind, "one that defineKind() returned", "UNKNOWN_KIND");
    kinds.define(values, kind);
  }

  /** Turns a bullet into another kind: it takes that kind's motion, and the other columns that it names. Returns false if the bullet is gone. */
  setKind(handle: Handle, kind: Kind): boolean {
    const { core, kinds } = this[BULLET_STATE]();
    kinds.load(kind);
    const slot = core.find(handle);
    if (slot !== NIL) kinds.change(slot, kind);
    return slot !== NIL;
  }

  /** The `kind` column at an index, typed as a kind. */
  kindAt(index: number): Kind {
    const core = this[CORE]();
    core.checkIndex(index);
    return kindAt(core, index) as Kind;
  }

  /** Sets the point that kinds with `aim: true` head for. It starts at (0, 0). */
  setTarget(x: number, y: number): void {
    checkPoint(x, y);
    this[BULLET_STATE]().setTarget(x, y);
  }

  /** Acquires a bullet with a position, a velocity and a kind's values. Returns its handle, or `NONE` if the pool is full. */
  spawn(x: number, y: number, vx: number, vy: number, kind: Kind | 0 = 0): Handle {
    return spawn(this[BULLET_STATE](), x, y, vx, vy, kind);
  }

  /** Does what `count` calls of `spawn` would, faster. Returns how many there was room for. */
  spawnMany(options: SpawnManyOptions<BulletFields<F, Used, Previous>>): number {
    return spawnMany(this[BULLET_STATE](), options, BulletPool.prototype.spawnMany);
  }

  /** Spawns bullets evenly round a circle. Returns how many there was room for. */
  spawnRing(options: RingOptions<BulletFields<F, Used, Previous>>): number {
    return spawnPattern(this[BULLET_STATE](), options, false, BulletPool.prototype.spawnRing);
  }

  /** Spawns bullets evenly across an arc. Returns how many there was room for. */
  spawnFan(options: FanOptions<BulletFields<F, Used, Previous>>): number {
    return spawnPattern(this[BULLET_STATE](), options, true, BulletPool.prototype.spawnFan);
  }

  /** `move(dt, filter)`, then `cull(filter)`. Returns how many bullets it released. `step(0)` is a pause, and does not cull. */
  step(dt: number, filter?: Filter): number {
    return step(this[BULLET_STATE](), dt, filter);
  }

  /** Advances the active bullets by `dt`, or those of some kinds, or a list's members, retained ones too. It releases only those that a wall has ended. */
  move(dt: number, filter?: Filter): void {
    move(this[BULLET_STATE](), dt, filter);
  }

  /** Releases the bullets whose life is over, that are outside the bounds, whose position is not finite, or that a wall has ended. Returns how many. */
  cull(filter?: Filter): number {
    return cull(this[CORE](), filter);
  }

  /** Turns each bullet toward a point by at most `rate` radians, keeping its speed. For a rate in time, pass `rate * dt`. */
  steerToward(x: number, y: number, rate: number, filter?: Filter): void {
    checkPoint(x, y);
    if (rate !== Infinity) checkNonNegative("rate", rate);
    const core = this[CORE]();
    checkColumns(core, MOTION);
    const bitmap = bitmapOf(core, filter);
    if (rate > 0) kernelsOf(core.arena).steerToward(core.address, bitmap, x, y, rate);
  }

  /** Visits the bullets that touch a circle, by ascending index. Returns how many. */
  queryCircle(x: number, y: number, radius: number, visit?: (index: number) => void, filter?: Filter): number {
    const core = this[CORE]();
    findCircle(core, x, y, radius, visit, filter);
    return visitMarked(core, visit);
  }

  /** Visits the bullets that touch a rectangle, by ascending index. Returns how many. */
  queryRect(
    left: number,
    top: number,
    right: number,
    bottom: number,
    visit?: (index: number) => void,
    filter?: Filter,
  ): number {
    checkBox("", left, top, right, bottom);
    checkVisitor(visit);
    const core = this[CORE]();
    checkColumns(core, CIRCLE);
    const bitmap = bitmapOf(core, filter);
    kernelsOf(core.arena).findRect(core.address, bitmap, left, top, right, bottom);
    return visitMarked(core, visit);
  }

  /** Visits the bullets within `radius` of a segment, such as a laser, by ascending index. Returns how many. */
  queryCapsule(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
    visit?: (index: number) => void,
    filter?: Filter,
  ): number {
    checkFinite("x1", x1);
    checkFinite("y1", y1);
    checkFinite("x2", x2);
    checkFinite("y2", y2);
    checkNonNegative("radius", radius);
    checkVisitor(visit);
    const core = this[CORE]();
    checkColumns(core, CIRCLE);
    const bitmap = bitmapOf(core, filter);
    kernelsOf(core.arena).findCapsule(core.address, bitmap, x1, y1, x2, y2, radius);
    return visitMarked(core, visit);
  }

  /** Visits the bullets that touched a circle anywhere along their last move, earliest first. Call it between `move` and `cull`. Returns how many. */
  querySweptCircle(x: number, y: number, radius: number, visit?: (index: number) => void, filter?: Filter): number {
    const { core, standard } = this[BULLET_STATE]();
    standard.demand("trackPrevious", "querySweptCircle");
    checkCircle(x, y, radius, visit);
    checkColumns(core, CIRCLE);
    const bitmap = bitmapOf(core, filter);
    emittingKernels(core).findSwept(core.address, bitmap, x, y, radius, !!visit);
    return visit ? visitInTimeOrder(core, visit) : core.wasm.countMarked(core.address);
  }

  /** Like `queryCircle`, but reports each bullet only once in its life to each `player`, from 0 to 7. Returns how many were new. */
  graze(x: number, y: number, radius: number, visit?: (index: number) => void, filter?: Filter, player = 0): number {
    return graze(this[BULLET_STATE](), x, y, radius, visit, filter, player);
  }

  /** Releases the bullets that touch a circle, as a bomb does. `visit` sees each just before it goes. Returns how many. */
  clearCircle(x: number, y: number, radius: number, visit?: (index: number) => void, filter?: Filter): number {
    const core = this[CORE]();
    findCircle(core, x, y, radius, visit, filter);
    return visit ? visitAndRelease(core, visit) : core.releaseMarked(REASON_CLEARED);
  }

  /**
   * Visits each pair of one of these bullets and one of `targets` that touch. Where a pool tracks previous positions,
   * its whole last move counts and pairs come earliest first, so a shot meets the first target on its path.
   * Returns how many.
   */
  collide<G extends Fields, U extends Feature, P extends boolean>(
    targets: BulletPool<G, U, P> | Grid<never>,
    visit?: (index: number, targetIndex: number) => void,
    filter?: Filter,
    targetFilter?: Filter,
  ): number {
    const others = targetsOf(targets);
    checkVisitor(visit);
    return collide(this[BULLET_STATE](), others, visit, filter, targetFilter);
  }

  /** The index of the bullet whose centre is nearest to a point and within `range`, or -1. Ties go to the lower index. */
  nearest(x: number, y: number, range: number, filter?: Filter): number {
    return nearest(this[CORE](), x, y, range, filter);
  }

  /** Fills `out` with the indices of the nearest bullets within `range`, nearest first. Returns how many. */
  nearestMany(x: number, y: number, range: number, out: Int32Array | Uint32Array, filter?: Filter): number {
    return nearestMany(this[CORE](), x, y, range, out, filter);
  }

  /** Writes each bullet's target, or `NONE`, to a `handle` column: the nearest within `range`, or as the options say. Returns how many have one. A bullet is never its own target. */
  findTargets<Theirs extends string, Column extends string, Range extends string = never, Rank extends string = never>(
    targets: (AnyPool & { readonly columns: Readonly<Record<Theirs, unknown>> }) | Grid<Theirs>,
    column: ColumnName<keyof F & string, Column>,
    range: number | TargetOptions<ColumnName<NameOf<F, Used, Previous>, Range>, ColumnName<Theirs & {}, Rank>>,
    filter?: Filter,
    targetFilter?: Filter,
  ): number {
    if (typeof range !== "object" || range === null)
      return findTargets(this[BULLET_STATE](), targetsOf(targets), column, checkedLimit(range), filter, targetFilter);
    if (filter !== undefined || targetFilter !== undefined)
      refuseArgument("With options, findTargets", "Put the filters in them.");
    return findTargetsBy(this[BULLET_STATE](), targetsOf(targets), column, range);
  }

  /** `steerToward`, with each bullet's point being its target in a `handle` column. One whose target is not active flies on. */
  steerTowardTargets<G extends Fields, U extends Feature, P extends boolean, Column extends string>(
    targets: BulletPool<G, U, P>,
    column: ColumnName<keyof F & string, Column>,
    rate: number,
    filter?: Filter,
  ): void {
    steerTowardTargets(this[BULLET_STATE](), coreOf(targets), column, rate, filter);
  }

  /** Moves the two bullets of each overlapping pair apart, each by `strength` times half of the overlap. */
  separate(strength: number, filter?: Filter): void {
    separate(this[CORE](), strength, filter);
  }

  /** Sweeps each bullet, as a square, along its last move, and has it respond to the walls. `visit` runs for each wall met. Call it between `move` and `cull`. Returns how many bullets met one. */
  collideTiles(
    map: TileMap,
    response: TileResponse,
    visit?: (index: number, tile: number, normalX: number, normalY: number) => void,
    filter?: Filter,
  ): number {
    return collideTiles(this[BULLET_STATE](), map, response, visit, filter);
  }

  /** Makes a packer, which writes these attributes of each bullet side by side. */
  createPacker<Column extends string = never>(
    attributes: readonly PackedAttribute<BulletFields<F, Used, Previous>>[],
    options: PackerOptions<ColumnName<NameOf<F, Used, Previous>, Column>> = {},
  ): Packer {
    return new Packer(this[BULLET_STATE](), attributes, options);
  }
}
