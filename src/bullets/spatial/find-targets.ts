import { STATE_BITS } from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import { checkOptionNames, OPTION, type OptionTypes } from "../../common/checks";
import { fail, reject, show } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import type { Column } from "../../pool/core/schema";
import { type Filter, readFilter, select, selectAndKeep } from "../../pool/filter";
import { BODY_COLUMNS, SEEKING, SLOT } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { planWork } from "../../wasm/workspace";
import { checkColumns, POSITION } from "../columns";
import type { BulletState } from "../state";
import { CENTRES, declareBodies } from "./body-columns";
import { checkLimit, handleColumn, keptGridIn, poolOf, type Targets } from "./neighbours";

/** How `findTargets` chooses. */
export interface TargetOptions<Own extends string = string, Theirs extends string = string> {
  /** How far a seeker sees: a number, or the name of one of its columns. */
  readonly range: number | Own;
  /** A column of the targets. The one in range with the highest value wins, not the nearest. */
  readonly highest?: Theirs;
  /** The same, for the lowest value. */
  readonly lowest?: Theirs;
  /** Whether a target that is still active and in range stays. */
  readonly keep?: boolean;
  /** Which bullets seek. */
  readonly filter?: Filter;
  /** Which can be targets. A grid has its own. */
  readonly targetFilter?: Filter;
}

const TARGET_OPTIONS: OptionTypes = { range: "", highest: "", lowest: "", keep: "", filter: "", targetFilter: "" };
const SEEKING_AT = /* @__PURE__ */ (() => INBOX + 2 * BODY_COLUMNS.BYTES)();

function numberColumn({ schema, columnGuard }: Core, option: string, name: unknown): Column {
  columnGuard?.check(name as string);
  const column = schema.byName.get(name as string);
  if (!column)
    fail(
      "UNKNOWN_COLUMN",
      `${option} names ${show(name)}, which is no column. Use ${[...schema.byName.keys()].join(", ")}.`,
    );
  if (column.type === "handle") reject(`The type of ${name}`, column.type, "a number's");
  return column;
}

export function findTargetsBy(bullets: BulletState, targets: Targets, name: string, options: TargetOptions): number {
  checkOptionNames(options, TARGET_OPTIONS);
  const { range, highest, lowest, keep = false, filter, targetFilter } = options;
  if (typeof keep !== "boolean") reject("keep", keep, "a boolean", OPTION);
  if (highest !== undefined && lowest !== undefined) fail(OPTION, "Give highest or lowest, not both.");
  const sign = highest !== undefined ? 1 : lowest !== undefined ? -1 : 0;
  const ranks = sign ? numberColumn(poolOf(targets), sign > 0 ? "highest" : "lowest", highest ?? lowest) : undefined;
  const reach = typeof range === "string" ? numberColumn(bullets.core, "range", range) : checkedLimit(range);
  return findTargets(bullets, targets, name, reach, filter, targetFilter, keep, ranks, sign);
}

export function checkedLimit(range: number): number {
  checkLimit("range", range);
  return range;
}

export function findTargets(
  bullets: BulletState,
  targets: Targets,
  name: string,
  range: number | Column,
  filter: unknown,
  targetFilter: unknown,
  keeps = false,
  ranks?: Column,
  rankSign = 0,
): number {
  const { core } = bullets;
  const others = poolOf(targets);
  const column = handleColumn(bullets, name);
  checkColumns(core, POSITION);
  checkColumns(others, POSITION);
  const shotsPassing = readFilter(core, filter);
  const keptGrid = keptGridIn(targets, targetFilter);
  const targetsPassing = readFilter(others, targetFilter);
  const ranges = typeof range === "number" ? undefined : range;
  const work = planWork(keptGrid ?? core);
  declareBodies(work, 0, core, selectAndKeep(core, shotsPassing), CENTRES);
  if (!keptGrid) declareBodies(work, 1, others, select(others, targetsPassing), CENTRES);
  const first = keptGrid ? keptGrid.declare(work) : work.reads(others, others.records, SLOT.BYTES);
  work.changes(core, addressOf(core, column), 8, SEEKING_AT + SEEKING.handles);
  work.reads(core, ranges ? addressOf(core, ranges) : 0, 1 << (ranges?.shift ?? 0), SEEKING_AT + SEEKING.ranges);
  const rankSlots = Math.max(others.copiedSlots, keptGrid?.slots ?? 0);
  const ranked = work.readsBytes(others, ranks ? addressOf(others, ranks) : 0, ranks ? rankSlots << ranks.shift : 0);
  work.value(others.salt << STATE_BITS, SEEKING_AT + SEEKING.salt);
  work.value(+(core === others), SEEKING_AT + SEEKING.isOnePool);
  work.value(+keeps, SEEKING_AT + SEEKING.keeps);
  work.value(ranges?.code ?? 0, SEEKING_AT + SEEKING.rangeType);
  work.value(ranks?.code ?? 0, SEEKING_AT + SEEKING.rankType);
  work.value(rankSign, SEEKING_AT + SEEKING.rankSign);
  const scratch = work.room(kernelsOf(core.arena).targetsBytes(core.size, targets.size));
  const arena = work.open();
  const { ints } = arena;
  ints[(SEEKING_AT + SEEKING.records) >> 2] = work.addressOf(keptGrid ? first + 1 : first);
  ints[(SEEKING_AT + SEEKING.ranks) >> 2] = work.addressOf(ranked);
  const found = kernelsOf(arena).findTargets(
    work.addressOf(scratch),
    keptGrid ? work.addressOf(first) : 0,
    keptGrid?.mayHaveLostAny ?? false,
    ranges ? 0 : (range as number),
  );
  work.close();
  return found;
}
