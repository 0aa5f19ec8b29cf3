import { NIL } from "../../../assembly/abi/constants";
import { checkName } from "../../common/checks";
import { fail, show } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import type { Extension, Extras, Opened } from "../../pool/core/extension";
import { addressOf } from "../../pool/core/place";
import type { Kind } from "../../pool/filter";
import { readNames } from "../../pool/snapshot/shape";
import { matchUnnamed } from "../../pool/snapshot/unnamed";
import { BULLETS } from "../../wasm/exports.generated";
import { bulletsWord } from "../record";
import type { Kinds } from "../spawn/kinds";

/** The names of a pool's kinds. A snapshot finds a kind by its name, and going back in time lets a name be given again. */
export class KindNames implements Extension<number> {
  private readonly kindsByName = new Map<string, number>();
  /** When each named kind was given its name, as a count of `claims`. One whose naming was undone has no entry. */
  private readonly claimedAt = new Map<number, number>();
  private claims = 0;
  private latestClaim = 0;

  constructor(
    private readonly core: Core,
    private readonly kinds: Kinds,
  ) {}

  define(values: object, name: string | undefined): Kind {
    checkName(name, (name) => this.claimedAt.has(this.kindsByName.get(name) ?? NIL), "INVALID_ARGUMENT");
    if (name === undefined) return this.kinds.define(values);
    const kind = this.kinds.define(values, this.kindsByName.get(name));
    this.kindsByName.set(name, kind);
    this.latestClaim = ++this.claims;
    this.claimedAt.set(kind, this.claims);
    return kind;
  }

  checkpoint(): number {
    return this.claims;
  }

  rewind(claims = 0): void {
    if (this.latestClaim <= claims) return;
    for (const [kind, at] of this.claimedAt) if (at > claims) this.claimedAt.delete(kind);
    this.latestClaim = claims;
  }

  private get column(): Uint16Array {
    return new Uint16Array(this.core.arena.buffer, bulletsWord(this.core, BULLETS.kind), this.core.extent);
  }

  /** A kind whose naming was undone is left out, unless a bullet has it. */
  write({ notes }: Extras): void {
    const isKept = (kind: number): boolean =>
      this.claimedAt.has(kind) || this.column.some((each, slot) => each === kind && this.core.exists(slot));
    notes.kinds = [...this.kindsByName].flatMap(([name, kind]) => (isKept(kind) ? [[kind, name]] : []));
  }

  read(snapshot: Opened): () => void {
    const { core, kinds, kindsByName } = this;
    const names = readNames(snapshot.notes.kinds);
    if ([...names].some(([kind, name]) => kindsByName.get(name) !== kind))
      this.renumber(snapshot.u16Column("kind"), snapshot.living, names);
    return () => {
      const kept = new Set(names.values());
      for (const [name, kind] of kindsByName) if (!kept.has(name)) this.claimedAt.delete(kind);
      for (const column of core.schema.columns) {
        if (snapshot.schema.byName.has(column.name)) continue;
        const values = new column.array(core.arena.buffer, addressOf(core, column), core.extent) as Float64Array;
        for (const [slot, kind] of this.column.entries()) values[slot] = kinds.valueFor(kind, column);
      }
    };
  }

  /** Gives each saved kind the number that the pool has for it. */
  private renumber(column: Uint16Array, living: Uint32Array, names: Map<number, string>): void {
    const ourNames = new Map(Array.from(this.kindsByName, ([name, kind]) => [kind, name]));
    const greatest = living.reduce((most, slot) => Math.max(most, column[slot]), 0);
    const rollOf = (length: number, named: Map<number, string>) =>
      Array.from({ length }, (_, key) => ({ key, name: named.get(key) }));
    const later = [...names].flatMap(([key, name]) => (key > greatest ? [{ key, name }] : []));
    const numberOf = matchUnnamed([...rollOf(greatest + 1, names), ...later], rollOf(this.kinds.count, ourNames));
    for (const slot of living) {
      const name = names.get(column[slot]);
      const kind = name === undefined ? numberOf(column[slot]) : this.kindsByName.get(name);
      if (kind === undefined) {
        const which = name === undefined ? "a kind with no name that the pool lacks" : `the kind ${show(name)}`;
        fail("SNAPSHOT_MISMATCH", `The snapshot has a bullet of ${which}. Define it before you restore.`);
      }
      column[slot] = kind;
    }
  }
}
