// Which list object stands for which saved list, when a pool goes back in time.
import { NIL } from "../../assembly/abi/constants";
import { fail, show } from "../common/errors";
import type { Core } from "../core/core";
import { ListState } from "../core/lists";

export interface SavedList {
  readonly id: number;
  readonly counted: boolean;
  readonly header: number;
  readonly name: string | undefined;
}

/** Lists keep their objects, and so their hooks: those that were `remembered` with the snapshot, or else the live ones. */
export function matchLists(core: Core, saved: readonly SavedList[], remembered: readonly ListState[]): ListState[] {
  const table = core.lists;
  const live = [...table.live.values()];
  const byName = new Map(live.map((list) => [list.name, list]));
  const savedNames = new Set(saved.map(({ name }) => name ?? NIL));
  return saved.map(({ id, counted, name }, i) => {
    if (remembered[i]?.table === table && remembered[i].counted === counted) return remembered[i];
    const list = name === undefined ? table.live.get(id) : byName.get(name);
    if (name !== undefined && list && list.counted !== counted)
      fail("SNAPSHOT_MISMATCH", `The snapshot's list ${show(name)} has counted: ${counted}, unlike the pool's.`);
    // A list that has been given a name since is still found by its place, unless that name has a list of its own.
    const isTaken = name === undefined && list?.name !== undefined && savedNames.has(list.name);
    return list?.counted === counted && !isTaken ? list : new ListState(table, id, counted, name);
  });
}

/** Makes `lists` the pool's. Any other is disposed of, unless it has a name: then it is left empty. */
export function rewindLists(
  core: Core,
  lists: readonly ListState[],
  saved: readonly SavedList[],
  nextId: number,
): void {
  const table = core.lists;
  const former = [...table.live.values()];
  const names = new Set(lists.map(({ name }) => name));
  for (const list of former) {
    list.disposed = true;
    list.header = NIL;
  }
  table.live.clear();
  table.byHeader.length = 0;
  table.nextId = nextId;
  function revive(list: ListState, id: number, header: number): void {
    list.id = id;
    list.header = header;
    list.disposed = false;
    if (header !== NIL) table.byHeader[header] = list;
    table.live.set(id, list);
    core.observe();
  }
  for (const [i, list] of lists.entries()) revive(list, saved[i].id, saved[i].header);
  for (const list of former) if (list.name !== undefined && !names.has(list.name)) revive(list, table.nextId++, NIL);
}
