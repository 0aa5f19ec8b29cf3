import { NIL } from "../../../assembly/abi/constants";

/** What the pool knows of a created list. */
export class ListState {
  /** Its number in the module, or NIL while it is empty. */
  header: number = NIL;
  /** Members that have left, and whose hooks have not finished. */
  departures = 0;
  disposed = false;
  /** The `List` that users hold. */
  publicList: object | undefined = undefined;
  /** Whether `createList` has given it out. One that came from a snapshot, or whose making was undone, waits for that. */
  isClaimed = false;
  onRemove: ((index: number) => void) | undefined = undefined;
  onEmpty: (() => void) | undefined = undefined;

  constructor(
    readonly table: ListTable,
    /** NIL unless it is live. */
    public id: number,
    readonly counted: boolean,
    readonly name: string | undefined,
  ) {}
}

/** A pool's lists. Snapshots know each by its name or else its id, and the module by its header. */
export class ListTable {
  readonly live = new Map<number, ListState>();
  readonly byHeader: (ListState | undefined)[] = [];
  /** Named lists whose making was undone. They stay usable, and are no part of the pool's state until they are used. */
  readonly waiting = new Set<ListState>();
  /** Both the live and the waiting. */
  readonly byName = new Map<string, ListState>();
  nextId = 0;

  /** Makes a new or a waiting list the newest live one. */
  add(list: ListState): void {
    list.id = this.nextId++;
    this.live.set(list.id, list);
    this.waiting.delete(list);
    if (list.name !== undefined) this.byName.set(list.name, list);
  }

  delete(list: ListState): void {
    if (!this.waiting.delete(list)) this.live.delete(list.id);
    if (list.name !== undefined) this.byName.delete(list.name);
    list.disposed = true;
  }
}
