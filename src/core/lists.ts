import { NIL } from "../../assembly/abi/constants";

/** What the pool knows of a created list. */
export class ListState {
  /** Its number in the module, or NIL while it is empty. */
  header: number = NIL;
  /** Members that have left, and whose hooks have not finished. */
  departures = 0;
  disposed = false;
  /** The `List` that users hold. */
  face: object | undefined = undefined;

  constructor(
    readonly table: ListTable,
    public id: number,
    readonly counted: boolean,
    readonly name: string | undefined,
    readonly onRemove?: (index: number) => void,
    readonly onEmpty?: () => void,
  ) {}
}

/** A pool's lists. Snapshots know each by its name or else its id, and the module by its header. */
export class ListTable {
  readonly live = new Map<number, ListState>();
  readonly byHeader: (ListState | undefined)[] = [];
  nextId = 0;
}
