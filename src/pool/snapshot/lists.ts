// Which list object stands for which saved list, when a pool goes back in time.
import { NIL } from "../../../assembly/abi/constants";
import { fail, show } from "../../common/errors";
import type { Core } from "../core/core";
import { ListState } from "../lists/table";
import { matchUnnamed } from "./unnamed";

export interface SavedList {
  readonly id: number;
  readonly counted: boolean;
  readonly header: number;
  readonly name: string | undefined;
  /** Only a checkpoint knows. */
  readonly isClaimed?: boolean;
}

/** Lists keep their objects, and so their hooks: those that were `remembered` with the snapshot, or else the live ones. */
export function matchLists(core: Core, saved: readonly SavedList[], remembered: readonly ListState[]): ListState[] {
  const table = core.lists;
  const rollOf = (lists: Iterable<SavedList>) => Array.from(lists, ({ id, name }) => ({ key: id, name }));
  const idOf = matchUnnamed(rollOf(saved), rollOf(table.live.values()));
  return saved.map(({ id, counted, name }, i) => {
    if (remembered[i]?.table === table && remembered[i].counted === counted) return remembered[i];
    const list = name === undefined ? table.live.get(idOf(id) ?? NIL) : table.byName.get(name);
    if (name !== undefined && list && list.counted !== counted)
      fail("SNAPSHOT_MISMATCH", `The snapshot's list ${show(name)} has counted: ${counted}, unlike the pool's.`);
    return list?.counted === counted ? list : new ListState(table, id, counted, name);
  });
}

/** Makes `lists` the pool's. Any other is disposed of, unless it has a name: then it waits, empty. */
export function rewindLists(
  core: Core,
  lists: readonly ListState[],
  saved: readonly SavedList[],
  nextId: number,
): void {
  const table = core.lists;
  const former = [...table.live.values(), ...table.waiting];
  for (const list of former) Object.assign(list, { disposed: true, header: NIL, id: NIL });
  for (const collection of [table.live, table.waiting, table.byName]) collection.clear();
  table.byHeader.length = 0;
  for (const [i, list] of lists.entries()) {
    const { id, header, isClaimed = list.isClaimed } = saved[i];
    Object.assign(list, { disposed: false, header, isClaimed });
    table.nextId = id;
    table.add(list);
    if (header !== NIL) table.byHeader[header] = list;
    core.observe();
  }
  table.nextId = nextId;
  for (const list of former) {
    if (list.name === undefined || table.byName.has(list.name)) continue;
    Object.assign(list, { disposed: false, isClaimed: false });
    table.waiting.add(list);
    table.byName.set(list.name, list);
  }
}
