// An ObjectPool's objects: which slot has which, making them, and handing each out clean.
import { MAX_CAPACITY, NIL, STATE_BITS } from "../../assembly/abi/constants";
import { checkSameCopy, fail, reject } from "../common/errors";
import type { Core } from "../core/core";
import { POOL } from "../wasm/exports.generated";
import { type Binding, type BulletViews, bulletViews } from "./binding";
import { BINDING, PooledBullet } from "./pooled-bullet";
import { isObject, SlotTags } from "./slot-tags";

const pooled = /* @__PURE__ */ new WeakSet<object>();

export class Store<T extends object> {
  readonly tags = new SlotTags<T>();
  private readonly objects = this.tags.objects;
  private readonly bindings: (Binding | undefined)[] = [];
  /** The generation that each slot's object was last handed out for. */
  private readonly lives: number[] = [];
  /** Made for a slot that a nested acquire then filled. */
  private readonly spares: T[] = [];
  private views: BulletViews | undefined = undefined;

  constructor(
    readonly core: Core,
    private readonly create: () => T,
    private readonly reset: ((object: T) => void) | undefined,
    private readonly grows: boolean,
  ) {
    if (reset) {
      core.observe();
      core.events.resetObject = (slot) => {
        const object = this.objects[slot];
        if (object) reset(object);
      };
    }
    if (core.kindCount > 0) {
      this.attachAll();
      core.afterMove.push(() => this.attachAll());
    }
  }

  private attachAll(): void {
    const views = bulletViews(this.core);
    this.views = views;
    this.bindings.forEach((binding, slot) => void binding?.attach(views, slot));
  }

  acquire(): T | undefined {
    const core = this.core;
    const next = core.arena.ints[(core.address + POOL.freeHead) >> 2];
    if ((next === NIL || this.objects[next] === undefined) && !this.prepareNext()) return undefined;
    const slot = core.wasm.acquire(core.address);
    if (this.views === undefined) return this.objects[slot];
    this.bindings[slot]?.applyPresets();
    return this.objectAt(slot);
  }

  /** An element that was spawned straight into the pool gets its object here, when it is first asked for. */
  objectAt(slot: number): T {
    const object = this.objects[slot] ?? this.furnish(slot);
    if (this.views === undefined) return object;
    const life = this.core.wordOf(slot) >>> STATE_BITS;
    if (this.lives[slot] !== life) {
      this.lives[slot] = life;
      this.bindings[slot]?.restoreFields(object as Record<string, unknown>);
    }
    return object;
  }

  /** Makes sure that there is a next slot and that it has an object. No slot is held while `create` runs. */
  private prepareNext(): boolean {
    const core = this.core;
    for (;;) {
      const slot = core.wasm.nextFree(core.address);
      if (slot !== NIL && this.objects[slot]) return true;
      if (slot !== NIL) this.furnish(slot);
      else if (this.grows && core.capacity < MAX_CAPACITY) core.moveTo(Math.min(2 * core.capacity, MAX_CAPACITY));
      else if (!core.makeRoom(1)) return false;
    }
  }

  private furnish(slot: number): T {
    const object = this.spares.pop() ?? this.make();
    const rival = this.objects[slot];
    if (rival) {
      this.spares.push(object);
      return rival;
    }
    while (this.lives.length <= slot) {
      this.bindings.push(undefined);
      this.lives.push(NIL);
    }
    if (object instanceof PooledBullet) {
      this.bindings[slot] = object[BINDING];
      object[BINDING].attach(this.views as BulletViews, slot);
    }
    this.tags.set(slot, object);
    return object;
  }

  private make(): T {
    const create = this.create;
    const object = create();
    if (!isObject(object)) reject("create()", object, "an object", "INVALID_OBJECT");
    checkSameCopy("What create returned", object, "INVALID_OBJECT");
    if (pooled.has(object)) fail("INVALID_OBJECT", "create returned a pooled object. Return a new one.");
    if (object instanceof PooledBullet) {
      if (!this.views) fail("INVALID_OBJECT", "A PooledBullet needs the option pool: a BulletPool.");
      object[BINDING].adopt(object, !this.reset);
    }
    pooled.add(object);
    return object;
  }
}
