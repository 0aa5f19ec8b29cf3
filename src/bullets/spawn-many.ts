import { LAUNCHES } from "../../assembly/abi/memory";
import { checkCount, checkOptionNames, checkRecord, F32_MAX, type OptionTypes } from "../common/checks";
import { reject } from "../common/errors";
import type { Fields } from "../common/fields";
import { checkHandleOutput } from "../common/handle";
import { giveBackNumbers, takeNumbers } from "../common/numbers";
import type { Core } from "../core/core";
import { emitted, emitting } from "../core/results";
import type { Column } from "../core/schema";
import { viewsOf } from "../core/views";
import { type List, readList } from "../list/list";
import { checkOpen } from "../list/members";
import type { Kind } from "../pool/filter";
import { handOut } from "./batch";
import type { BulletValues } from "./kinds";
import { isEach, Launches } from "./launches";
import type { BulletState } from "./state";
import { storedValue } from "./values";

/** A batch of bullets, for `spawnMany`. Each value is one for them all, or an array with one for each. */
export interface SpawnManyOptions<F extends Fields = Fields> {
  /** How many bullets. */
  readonly count: number;
  /** The position's x. */
  readonly x: number | ArrayLike<number>;
  /** The position's y. */
  readonly y: number | ArrayLike<number>;
  /** The velocity's x. */
  readonly vx: number | ArrayLike<number>;
  /** The velocity's y. */
  readonly vy: number | ArrayLike<number>;
  /** The kind. */
  readonly kind?: Kind | 0 | readonly (Kind | 0)[] | Uint16Array;
  /** Column values for this call, which replace the kind's. */
  readonly set?: {
    readonly [Name in keyof BulletValues<F>]?: BulletValues<F>[Name] | ArrayLike<NonNullable<BulletValues<F>[Name]>>;
  };
  /** Receives the bullets' handles. */
  readonly out?: Float64Array;
  /** A list that the bullets are pushed on. */
  readonly list?: List;
}

type AnyBatch = Omit<SpawnManyOptions, "set"> & { readonly set?: object };

const OPTIONS: OptionTypes = { count: "", x: "", y: "", vx: "", vy: "", kind: "", set: "", out: "", list: "" };
/** As in a pattern, `set` has no say in these. */
const LAUNCHED = ["x", "y", "vx", "vy", "prevX", "prevY"];
const MOST_KEPT = 1 << 18;

/** A checked copy of one call's arrays. A getter or a hook may make a call of its own meanwhile, so each call takes one. */
class Draft {
  launches = new Launches(0);
  private readonly columns: Column[] = [];
  private readonly values: Float64Array[] = [];
  /** 1 for an array, and 0 for one value. */
  private readonly steps: number[] = [];
  private sets = 0;

  expect(room: number): Launches {
    this.sets = 0;
    if (room > this.launches.room) this.launches = new Launches(Math.ceil(1.25 * room));
    return this.launches;
  }

  readSet({ core, standard }: BulletState, set: object, count: number): void {
    checkRecord("set", set);
    for (const name in set) {
      const value = (set as Record<string, unknown>)[name];
      if (value === undefined) continue;
      const column = standard.find(core.schema, name);
      const rule = standard.rules.get(name);
      const array = isEach(name, value, count) ? value : undefined;
      const copy = takeNumbers(array ? count : 1);
      for (let i = 0; i < (array ? count : 1); i++) {
        copy[i] = storedValue(column, rule, array ? array[i] : value);
        if (!rule && !(Math.abs(copy[i]) <= (column.type === "f32" ? F32_MAX : Number.MAX_VALUE)))
          reject(name, copy[i], "a finite number");
      }
      if (rule && LAUNCHED.includes(name)) continue;
      this.columns[this.sets] = column;
      this.steps[this.sets] = array ? 1 : 0;
      this.values[this.sets++] = copy;
    }
  }

  /** Spawns `count` from `first`, all of one boxful, and leaves their slots emitted. */
  spawn(core: Core, first: number, count: number): void {
    this.launches.send(core, first);
    emitting(core).spawnMany(core.address, first % LAUNCHES, count);
    const slots = emitted(core);
    for (let set = 0; set < this.sets; set++) {
      const view = viewsOf(core)[this.columns[set].name];
      const values = this.values[set];
      const step = this.steps[set];
      for (let i = 0; i < count; i++) view[slots[core.floor + i]] = values[(first + i) * step];
    }
  }

  giveBack(): void {
    for (let set = 0; set < this.sets; set++) giveBackNumbers(this.values[set]);
    if (this.launches.room <= MOST_KEPT) drafts.push(this);
  }
}

const drafts: Draft[] = [];

export function spawnMany(bullets: BulletState, options: AnyBatch, caller: (options: never) => number): number {
  const { core } = bullets;
  checkOptionNames(options, OPTIONS);
  const { count, x, y, vx, vy, kind = 0, set, out, list } = options;
  checkCount(count);
  checkHandleOutput(out, count);
  const members = list === undefined ? undefined : readList(core, list);
  const draft = drafts.pop() ?? new Draft();
  const launches = draft.expect(Launches.roomFor(count, x));
  launches.readFloats(0, x, count);
  launches.readFloats(1, y, count);
  launches.readFloats(2, vx, count);
  launches.readFloats(3, vy, count);
  launches.readKinds(core, kind, count);
  launches.check(core, count);
  if (set !== undefined) draft.readSet(bullets, set, count);
  if (members) checkOpen(members);

  // As with `spawn`, a full pool makes room for one at a time.
  let done = 0;
  while (done < count) {
    const room = core.wasm.freeSlots(core.address) || core.makeRoom(1);
    if (room === 0) {
      core.wasm.grant(core.address, count - done - 1);
      break;
    }
    const piece = Math.min(room, count - done, LAUNCHES - (done % LAUNCHES));
    draft.spawn(core, done, piece);
    handOut(core, out, done, members, caller);
    done += piece;
  }
  draft.giveBack();
  return done;
}
