import { LAUNCHES } from "../../../assembly/abi/memory";
import { checkCount, checkOptionNames, F32_MAX, type OptionTypes, readRecord } from "../../common/checks";
import { reject } from "../../common/errors";
import type { Fields } from "../../common/fields";
import { checkHandleOutput } from "../../common/handle";
import { giveBackNumbers, takeNumbers } from "../../common/numbers";
import type { Core } from "../../pool/core/core";
import { emitted, emittingKernels } from "../../pool/core/results";
import type { Column } from "../../pool/core/schema";
import { viewsOf } from "../../pool/core/views";
import type { Kind } from "../../pool/filter";
import { type List, readList } from "../../pool/lists/list";
import { checkOpen } from "../../pool/lists/members";
import type { ListState } from "../../pool/lists/table";
import { checkColumns, MOTION } from "../columns";
import type { BulletState } from "../state";
import { handOut } from "./batch";
import type { BulletValues } from "./kinds";
import { isEach, Launches } from "./launches";
import { LAUNCHED, settableColumn, storedValue } from "./values";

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

type Caller = (options: never) => number;

const OPTIONS: OptionTypes = { count: "", x: "", y: "", vx: "", vy: "", kind: "", set: "", out: "", list: "" };
/** A call copies as many as the pool holds at a time, or at least these. */
const LEAST_PIECE = 1 << 14;
const MOST_KEPT = 1 << 18;

/** A checked copy of one call's arrays. A getter or a hook may make a call of its own meanwhile, so each call takes one. */
class CheckedLaunches {
  launches = new Launches(0);
  private readonly columns: Column[] = [];
  private readonly values: Float64Array[] = [];
  /** 1 for an array, and 0 for one value. */
  private readonly steps: number[] = [];
  private sets = 0;

  /** Copies and checks `count` bullets from `first`. Returns whether any value is an array. */
  read(bullets: BulletState, { x, y, vx, vy, kind = 0, set }: AnyBatch, first: number, count: number): boolean {
    const room = Launches.roomFor(count, x);
    if (room > this.launches.room) this.launches = new Launches(Math.ceil(1.25 * room));
    const { launches } = this;
    launches.readFloats(0, x, first, count);
    launches.readFloats(1, y, first, count);
    launches.readFloats(2, vx, first, count);
    launches.readFloats(3, vy, first, count);
    launches.readKinds(bullets.kinds, kind, first, count);
    launches.check(bullets.core, bullets.kinds, count);
    this.dropSets();
    if (set !== undefined) this.readSet(bullets, readRecord("set", set), first, count);
    let varies = !(typeof x === "number" && typeof y === "number" && typeof vx === "number" && typeof vy === "number");
    for (let i = 0; i < this.sets; i++) varies ||= this.steps[i] > 0;
    return varies || typeof kind !== "number";
  }

  private readSet({ core, standard }: BulletState, set: Record<string, unknown>, first: number, count: number): void {
    for (const name in set) {
      const value = set[name];
      if (value === undefined) continue;
      const column = settableColumn(standard, core.schema, name, LAUNCHED);
      const rule = standard.rules.get(name);
      const array = isEach(name, value, first + count) ? value : undefined;
      const copy = takeNumbers(array ? count : 1);
      for (let i = 0; i < (array ? count : 1); i++) {
        copy[i] = storedValue(column, rule, array ? array[first + i] : value);
        if (!rule && !(Math.abs(copy[i]) <= (column.type === "f32" ? F32_MAX : Number.MAX_VALUE)))
          reject(name, copy[i], "a finite number");
      }
      this.columns[this.sets] = column;
      this.steps[this.sets] = array ? 1 : 0;
      this.values[this.sets++] = copy;
    }
  }

  /** Spawns the `count` that it holds, which are the call's from `first`. Returns how many there was room for. */
  spawn(
    { core, kinds }: BulletState,
    first: number,
    count: number,
    out: Float64Array | undefined,
    list: ListState | undefined,
    caller: Caller,
  ): number {
    // As with `spawn`, a full pool makes room for one at a time.
    let done = 0;
    while (done < count) {
      const room = core.wasm.freeSlots(core.address) || core.makeRoom(1);
      if (room === 0) break;
      const boxful = kinds.loadRun(
        this.launches.kinds,
        done,
        Math.min(room, count - done, LAUNCHES - (done % LAUNCHES)),
      );
      this.spawnBoxful(core, done, boxful);
      handOut(core, out, first + done, list, caller);
      done += boxful;
    }
    return done;
  }

  /** It leaves their slots emitted. */
  private spawnBoxful(core: Core, first: number, count: number): void {
    this.launches.send(core, first);
    emittingKernels(core).spawnMany(core.address, first % LAUNCHES, count);
    const slots = emitted(core);
    for (let set = 0; set < this.sets; set++) {
      const view = viewsOf(core)[this.columns[set].name];
      const values = this.values[set];
      const step = this.steps[set];
      for (let i = 0; i < count; i++) view[slots[core.floor + i]] = values[(first + i) * step];
    }
  }

  private dropSets(): void {
    for (; this.sets > 0; this.sets--) giveBackNumbers(this.values[this.sets - 1]);
  }

  giveBack(): void {
    this.dropSets();
    if (this.launches.room <= MOST_KEPT) idleLaunches.push(this);
  }
}

const idleLaunches: CheckedLaunches[] = [];

export function spawnMany(bullets: BulletState, options: AnyBatch, caller: Caller): number {
  const { core } = bullets;
  checkOptionNames(options, OPTIONS);
  const { count, out, list } = options;
  checkCount(count);
  checkHandleOutput(out, count);
  const members = list === undefined ? undefined : readList(core, list);
  checkColumns(core, MOTION);
  const checked = idleLaunches.pop() ?? new CheckedLaunches();
  const piece = Math.min(count, Math.max(core.capacity, LEAST_PIECE));
  const varies = checked.read(bullets, options, 0, piece);
  const isPiecemeal = varies && piece < count;
  // Every piece is checked before any is spawned.
  for (let first = piece; isPiecemeal && first < count; first += piece)
    checked.read(bullets, options, first, Math.min(piece, count - first));
  if (members) checkOpen(members);

  let done = 0;
  while (done < count) {
    const wanted = Math.min(piece, count - done);
    if (isPiecemeal) checked.read(bullets, options, done, wanted);
    const spawned = checked.spawn(bullets, done, wanted, out, members, caller);
    done += spawned;
    if (spawned === wanted) continue;
    // The rest are refused too.
    core.wasm.grant(core.address, count - done - 1);
    break;
  }
  checked.giveBack();
  return done;
}
