import { NIL, REASON_CLEARED } from "../../assembly/abi";
import { checkFinite, checkFunction, checkNonNegative, checkPoint } from "../checks";
import { visitEmitted } from "../core/visit";
import { reject } from "../errors";
import type { Fields, NoFields } from "../fields";
import { type Handle, NONE } from "../handle";
import { checkList, type List } from "../list";
import { Pool } from "../pool";
import { addBodies, collisionWorkspace, visitPairs } from "./collide";
import type { BulletFields, Feature, StandardColumns } from "./columns";
import { sortImpacts } from "./impacts";
import { type BulletValues, type Kind, type KindChange, type KindFilter, Kinds } from "./kinds";
import { type Bounds, type BulletPoolOptions, checkBounds, checkBox, standardColumnsFor, UNBOUNDED } from "./options";
import { type PackedAttribute, Packer } from "./packer";
import { type FanOptions, type RingOptions, spawnPattern } from "./patterns";

/** A swept query's entries: time of impact, slot and word. */
const IMPACT_WORDS = 3;

function ignore(): void {}

function checkCircle(x: number, y: number, radius: number, visit: unknown): void {
  checkPoint(x, y);
  checkNonNegative("radius", radius);
  checkVisitor(visit);
}

function checkVisitor(visit: unknown): void {
  if (visit !== undefined) checkFunction("visit", visit);
}

/** A `Pool` with the columns `x y vx vy ax ay life radius kind`, and SIMD kernels that move, cull, hit and pack them. */
export class BulletPool<
  const F extends Fields = NoFields,
  const Used extends Feature = never,
  const Previous extends boolean = false,
> extends Pool<BulletFields<F, Used, Previous>> {
  /** @internal */
  readonly standard: StandardColumns;
  private readonly kinds: Kinds;
  private readonly hasTimers: boolean;
  /** The bounds' left, top, right and bottom, then the margin. */
  private readonly field = new Float64Array(5);

  constructor(options: BulletPoolOptions<F, Used, Previous>) {
    const standard = standardColumnsFor(options);
    super(options, standard.specs);
    const core = this.core;
    this.standard = standard;
    this.hasTimers = standard.names.has("timer");
    standard.bind(core);
    this.kinds = new Kinds(core, standard);
    this.setBounds(options.bounds, options.margin);
    core.afterMove.push(() => {
      standard.bind(core);
      this.applyBounds();
    });
    core.events.onKindChange = options.onKindChange;
    if (options.onKindChange) core.observe();
  }

  /** Replaces the bounds, as when the camera moves. `undefined` removes them. The margin stays unless given. */
  setBounds(bounds: Bounds | undefined = UNBOUNDED, margin: number = this.field[4]): void {
    checkBounds(bounds, margin, "INVALID_ARGUMENT");
    const field = this.field;
    field[0] = bounds.left;
    field[1] = bounds.top;
    field[2] = bounds.right;
    field[3] = bounds.bottom;
    field[4] = margin;
    this.applyBounds();
  }

  private applyBounds(): void {
    const field = this.field;
    this.core.wasm.setBounds(this.core.address, field[0], field[1], field[2], field[3], field[4]);
  }

  /** Names a set of starting values for any columns. */
  defineKind(values: BulletValues<BulletFields<F, Used, Previous>> & KindChange): Kind {
    return this.kinds.define(values);
  }

  /** Replaces a kind's definition, which lets kinds turn into each other in a circle. Bullets keep their columns. */
  redefineKind(kind: Kind, values: BulletValues<BulletFields<F, Used, Previous>> & KindChange): void {
    this.kinds.check(kind);
    if (kind === 0) reject("kind", kind, "one that defineKind() returned", "UNKNOWN_KIND");
    this.kinds.define(values, kind);
  }

  /** Turns a bullet into another kind: it takes that kind's motion, and the other columns that it names. Returns false if the bullet is gone. */
  setKind(handle: Handle, kind: Kind): boolean {
    this.kinds.check(kind);
    const slot = this.core.find(handle);
    if (slot !== NIL) this.kinds.change(slot, kind);
    return slot !== NIL;
  }

  /** Sets the point that kinds with `aim: true` head for. It starts at (0, 0). */
  setTarget(x: number, y: number): void {
    checkPoint(x, y);
    this.kinds.targetX = x;
    this.kinds.targetY = y;
  }

  /** Acquires a bullet with a position, a velocity and a kind's values. Returns its handle, or `NONE` if the pool is full. */
  spawn(x: number, y: number, vx: number, vy: number, kind: Kind | 0 = 0): Handle {
    checkPoint(x, y);
    checkFinite("vx", vx);
    checkFinite("vy", vy);
    const core = this.core;
    const launch = core.arena.inboxFloats;
    launch[0] = x;
    launch[1] = y;
    launch[2] = vx;
    launch[3] = vy;
    const slot = core.wasm.spawn(core.address, this.kinds.rowOf(kind));
    if (slot !== NIL) return core.handleOf(slot);
    return core.makeRoom(1) ? this.spawn(x, y, vx, vy, kind) : NONE;
  }

  /** Spawns bullets evenly round a circle. Returns how many there was room for. */
  spawnRing(options: RingOptions<BulletFields<F, Used, Previous>>): number {
    return spawnPattern(this.core, this.kinds, options, false, this.spawnRing);
  }

  /** Spawns bullets evenly across an arc. Returns how many there was room for. */
  spawnFan(options: FanOptions<BulletFields<F, Used, Previous>>): number {
    return spawnPattern(this.core, this.kinds, options, true, this.spawnFan);
  }

  /** `move(dt)`, then `cull()`. Returns how many bullets were culled. `step(0)` does nothing. */
  step(dt: number): number {
    checkNonNegative("dt", dt);
    if (dt === 0) return 0;
    if (this.hasTimers) return this.stepWithTimers(dt);
    const core = this.core;
    const culled = core.wasm.step(core.address, dt);
    core.settle();
    return culled;
  }

  private stepWithTimers(dt: number): number {
    try {
      this.move(dt);
    } catch (first) {
      // An onKindChange threw. The step still finishes, and the first error is the one reported.
      try {
        this.cull();
      } catch {}
      throw first;
    }
    return this.cull();
  }

  /** Advances the active bullets by `dt`, or a list's members, retained ones too. It releases nothing. */
  move(dt: number, list?: List): void {
    checkNonNegative("dt", dt);
    const core = this.core;
    if (list !== undefined) checkList(core, list);
    if (dt === 0 || list?.isEmpty()) return;
    const selected = list ? 1 : 0;
    if (list) core.wasm.selectList(core.address, list.header);
    core.wasm.move(core.address, dt, selected);
    if (this.hasTimers) this.kinds.runTimers(dt, selected);
    core.settle();
  }

  /** Releases the bullets whose life is over, that are outside the bounds, or whose position is not finite. Returns how many. */
  cull(): number {
    const core = this.core;
    const culled = core.wasm.cull(core.address);
    core.settle();
    return culled;
  }

  /** Turns each bullet toward a point by at most `rate` radians, keeping its speed. For a rate in time, pass `rate * dt`. */
  steerToward(x: number, y: number, rate: number, kinds?: KindFilter): void {
    checkPoint(x, y);
    if (rate !== Infinity) checkNonNegative("rate", rate);
    const selected = this.kinds.select(kinds);
    if (rate > 0) this.core.wasm.steerToward(this.core.address, x, y, rate, selected);
  }

  /** Visits the bullets that touch a circle, by ascending index. Returns how many. */
  queryCircle(x: number, y: number, radius: number, visit?: (index: number) => void, kinds?: KindFilter): number {
    this.findCircle(x, y, radius, visit, kinds);
    return this.visitFound(visit);
  }

  /** Visits the bullets that touch a rectangle, by ascending index. Returns how many. */
  queryRect(
    left: number,
    top: number,
    right: number,
    bottom: number,
    visit?: (index: number) => void,
    kinds?: KindFilter,
  ): number {
    checkBox(left, top, right, bottom);
    checkVisitor(visit);
    this.core.wasm.findRect(this.core.address, left, top, right, bottom, this.kinds.select(kinds));
    return this.visitFound(visit);
  }

  /** Visits the bullets within `radius` of a segment, such as a laser, by ascending index. Returns how many. */
  queryCapsule(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
    visit?: (index: number) => void,
    kinds?: KindFilter,
  ): number {
    checkCircle(x1, y1, radius, visit);
    checkFinite("x2", x2);
    checkFinite("y2", y2);
    this.core.wasm.findSegment(this.core.address, x1, y1, radius, x2 - x1, y2 - y1, 0, this.kinds.select(kinds));
    return this.visitFound(visit);
  }

  /** Visits the bullets that touched a circle anywhere along their last move, earliest first. Call it between `move` and `cull`. Returns how many. */
  querySweptCircle(x: number, y: number, radius: number, visit?: (index: number) => void, kinds?: KindFilter): number {
    this.standard.require("trackPrevious", "querySweptCircle");
    checkCircle(x, y, radius, visit);
    const { wasm, address, arena } = this.core;
    wasm.findSegment(address, x, y, radius, 0, 0, 1, this.kinds.select(kinds));
    if (!visit) return wasm.countFound(address);
    wasm.emitImpacts(address, x, y, radius);
    sortImpacts(arena.collect(), IMPACT_WORDS);
    return visitEmitted(this.core, visit, IMPACT_WORDS);
  }

  /** Like `queryCircle`, but reports each bullet only once in its life. Returns how many were new. */
  graze(x: number, y: number, radius: number, visit?: (index: number) => void, kinds?: KindFilter): number {
    this.standard.require("graze", "graze");
    this.findCircle(x, y, radius, visit, kinds);
    this.core.wasm.emitFound(this.core.address, 1);
    return visitEmitted(this.core, visit ?? ignore);
  }

  /** Releases the bullets that touch a circle, as a bomb does. `visit` sees each just before it goes. Returns how many. */
  clearCircle(x: number, y: number, radius: number, visit?: (index: number) => void, kinds?: KindFilter): number {
    this.findCircle(x, y, radius, visit, kinds);
    if (!visit) return this.releaseFound();
    const core = this.core;
    return this.visitFound((slot) => {
      const word = core.wordOf(slot);
      visit(slot);
      if (core.wordOf(slot) === word) core.release(slot, REASON_CLEARED);
    });
  }

  /** Releases every active bullet, or those of some kinds. */
  override clear(kinds?: KindFilter): void {
    if (this.kinds.select(kinds)) {
      this.core.wasm.findAll(this.core.address, 1);
      this.releaseFound();
    } else {
      super.clear();
    }
  }

  /**
   * Visits each pair of one of these bullets and one of `targets` that touch. Where a pool tracks previous positions,
   * its whole last move counts and pairs come earliest first, so a shot meets the first target on its path.
   * Returns how many.
   */
  collide<G extends Fields, U extends Feature, P extends boolean>(
    targets: BulletPool<G, U, P>,
    visit?: (index: number, targetIndex: number) => void,
    kinds?: KindFilter,
    targetKinds?: KindFilter,
  ): number {
    if (!(targets instanceof BulletPool)) reject("targets", targets, "a BulletPool");
    checkVisitor(visit);
    const workspace = collisionWorkspace(this.core, targets.core);
    const shotsEnd = addBodies(workspace, this.core, this.kinds.select(kinds));
    const targetsEnd = addBodies(workspace, targets.core, targets.kinds.select(targetKinds));
    workspace.arena.wasm.collide(workspace.address, shotsEnd, targetsEnd);
    return visitPairs(workspace, this.core, targets.core, visit);
  }

  /** Makes a packer, which writes these attributes of each bullet side by side. */
  createPacker(attributes: readonly PackedAttribute<BulletFields<F, Used, Previous>>[]): Packer {
    return new Packer(this.core, this.standard, attributes);
  }

  private findCircle(x: number, y: number, radius: number, visit: unknown, kinds: KindFilter | undefined): void {
    checkCircle(x, y, radius, visit);
    this.core.wasm.findCircle(this.core.address, x, y, radius, this.kinds.select(kinds));
  }

  private visitFound(visit: ((index: number) => void) | undefined): number {
    const core = this.core;
    if (!visit) return core.wasm.countFound(core.address);
    core.wasm.emitFound(core.address, 0);
    return visitEmitted(core, visit);
  }

  private releaseFound(): number {
    const core = this.core;
    const released = core.wasm.releaseFound(core.address);
    core.settle();
    return released;
  }
}
