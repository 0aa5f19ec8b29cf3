// How the objects of one pool, or of a world's pools, go back in time with them.

import type { Core } from "../../pool/core/core";
import type { Opened } from "../../pool/core/extension";
import type { Rehearsed } from "../../pool/snapshot/restore";
import type { ObjectSaving } from "../../pool/snapshot/timeline";
import { objectSavings } from "../../pool/snapshot/timeline";
import type { Store } from "../store";
import { graphOfFormat3 } from "./format-3";
import { checkGraph, type Graph } from "./graph";
import { hashObjects } from "./hash";
import { ObjectsCopy, type SavedPool, type Scope } from "./objects-copy";
import { readGraph } from "./read-graph";
import { Rules } from "./rules";
import { writeGraph } from "./write-graph";

const NO_GRAPH: Graph = { shapes: [], nodes: [], pools: [] };

/** `notes` are each pool's, by name. */
export function graphOf(version: number, written: unknown, notes: Parameters<typeof graphOfFormat3>[0]): Graph {
  return version < 4 ? graphOfFormat3(notes, written) : written === undefined ? NO_GRAPH : checkGraph(written);
}

export class Saver implements ObjectSaving, Scope {
  savedPools: SavedPool[] = [];
  /** For snapshots and checksums. */
  private readonly scratch = new ObjectsCopy(this);

  constructor(
    readonly state: object | undefined,
    readonly rules: Rules,
  ) {
    if (state) rules.origins.note(state);
  }

  /** That of one pool alone. */
  static of(store: Store<object>, rules: Rules): Saver {
    const saver = new Saver(undefined, new Rules({}));
    saver.savedPools = [{ name: "", store, rules, references: rules.references }];
    return saver;
  }

  /** For a world, whose pools may gain and lose their objects. */
  follow(cores: readonly Core[]): this {
    let count = 0;
    for (let i = 0; i < cores.length; i++) {
      const own = (objectSavings.get(cores[i]) as Saver | undefined)?.savedPools[0];
      if (own && this.savedPools[count++]?.store !== own.store)
        this.savedPools[count - 1] = {
          ...own,
          name: `${cores[i].id}`,
          references: new Set([...own.references, ...this.rules.references]),
        };
    }
    if (this.savedPools.length > count) this.savedPools.length = count;
    return this;
  }

  newMoment(): ObjectsCopy {
    return new ObjectsCopy(this);
  }

  hash(hash: number): number {
    return hashObjects(hash, this, this.scratch);
  }

  write(): Graph {
    return writeGraph(this, this.scratch);
  }

  rehearse(core: Core, snapshot: Opened, slots: readonly number[]): Rehearsed["moveFields"] {
    return this.savedPools.find(({ store }) => store.core === core)?.rules.ofClass?.planMoves(snapshot, slots);
  }

  read(version: number, written: unknown, pools: ReadonlyMap<string, Rehearsed>, adapt: boolean): ObjectsCopy {
    const graph = graphOf(
      version,
      written,
      Array.from(pools, ([name, { notes }]) => [name, notes]),
    );
    return readGraph(this, graph, pools, adapt);
  }
}
