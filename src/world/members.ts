// What a world takes back in time, and its snapshots.
import { fail, reject, show } from "../common/errors";
import { ObjectPool, STORE } from "../objects/object-pool";
import type { Rules } from "../objects/saving/rules";
import { Saver } from "../objects/saving/saver";
import { CORE, Core } from "../pool/core/core";
import { Schema } from "../pool/core/schema";
import type { ListState } from "../pool/lists/table";
import { Pool } from "../pool/pool";
import { savedLists } from "../pool/snapshot/format";
import { Timeline } from "../pool/snapshot/timeline";
import { snapshot } from "../pool/snapshot/write";
import { readBundle, writeBundle } from "./bundle";

/** The bundle that each snapshot still held was made from. Its parts know their lists. */
const bundles = /* @__PURE__ */ new WeakMap<Uint8Array, Map<string, readonly ListState[] | undefined>>();

function coreOfMember(pool: unknown): Core {
  if (pool instanceof ObjectPool) return pool[STORE]().core;
  if (!(pool instanceof Pool)) reject("Each of pools", pool, "a Pool or an ObjectPool");
  return pool[CORE]();
}

const idOf = (core: Core): string => `${core.id}`;

export class Members {
  /** By id, so that the order in which they were given does not count. */
  readonly cores: readonly Core[];
  readonly timeline: Timeline;

  constructor(
    pools: readonly unknown[],
    readonly state: object | undefined,
    rules: Rules,
  ) {
    if (!Array.isArray(pools)) reject("pools", pools, "an array");
    const cores = Array.from(pools, coreOfMember);
    const byId = new Map<string, Core>();
    for (const [i, core] of cores.entries()) {
      if (core.id === undefined)
        fail("INVALID_ARGUMENT", `pools[${i}] has no id, by which a snapshot could find it. Give it that option.`);
      if ((byId.get(idOf(core)) ?? core) !== core)
        fail("INVALID_ARGUMENT", `Two pools have the id ${show(core.id)}. Give each its own.`);
      byId.set(idOf(core), core);
    }
    this.cores = [...byId.values()].sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
    const saver = new Saver(state, rules);
    this.timeline = new Timeline(this.cores, () => saver.follow(this.cores));
    for (const core of this.cores) for (const extension of core.extensions) extension.joinWorld?.();
  }

  snapshot(into: Uint8Array | undefined): Uint8Array {
    this.timeline.checkIdle();
    const objects = this.timeline.objectsOf()?.write();
    const pools = new Map(this.cores.map((core) => [idOf(core), snapshot(core, undefined)]));
    const bytes = writeBundle({ pools, objects }, into);
    bundles.set(bytes, new Map(Array.from(pools, ([id, part]) => [id, savedLists.get(part)])));
    return bytes;
  }

  restore(bytes: Uint8Array, adapt: boolean): void {
    const { cores, state } = this;
    const saved = readBundle(bytes);
    const ids = cores.map(idOf);
    const hasState = (saved.version < 4 ? saved.objects : Object(saved.objects).state) !== undefined;
    const differences = [
      ...ids.filter((id) => !saved.pools.has(id)).map((id) => `lacks the pool ${show(id)}`),
      ...[...saved.pools.keys()].filter((id) => !ids.includes(id)).map((id) => `has the pool ${show(id)}`),
      ...(!state === !hasState ? [] : [state ? "lacks a state" : "has a state"]),
    ];
    if (differences.length > 0 && !adapt)
      fail(
        "SNAPSHOT_MISMATCH",
        `The snapshot ${differences.slice(0, 9).join(", and ")}. Pass { adapt: true } to fit it.`,
      );

    const parts = cores.map((core, i) => {
      const part = saved.pools.get(ids[i]) ?? emptySnapshot(core);
      savedLists.set(part, bundles.get(bytes)?.get(ids[i]) ?? []);
      return [ids[i], part] as const;
    });
    this.timeline.restore(new Map(parts), adapt, saved.version, saved.objects);
  }
}

/** That of a pool that has never been used. Restoring it empties one without running its hooks. */
function emptySnapshot({ salt }: Core): Uint8Array {
  return snapshot(new Core(new Schema([]), 1, salt), undefined);
}
