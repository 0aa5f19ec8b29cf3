// A checkpoint is a plain copy of the used part of each of a pool's arrays, with what its lists and extensions save.
import { NIL } from "../../../assembly/abi/constants";
import { POOL } from "../../wasm/exports.generated";
import type { Core } from "../core/core";
import type { Extension } from "../core/extension";
import { columnParts, headerWord, slotParts } from "../core/place";
import type { ListState } from "../lists/table";
import { finishRewind } from "./format";
import { rewindLists } from "./lists";
import { PartCopy } from "./part-copy";

interface ListRecord {
  id: number;
  header: number;
  isClaimed: boolean;
  readonly counted: boolean;
  readonly name: string | undefined;
}

export class PoolCopy {
  private slots: PartCopy;
  private hasLists = false;
  private readonly columns: PartCopy;
  private salt = 0;
  private seed = 0;
  private luck = 0;
  private nextListId = 0;
  private lists: ListState[] = [];
  private records: ListRecord[] = [];
  private readonly ofExtensions = new WeakMap<Extension, unknown>();

  constructor(readonly core: Core) {
    this.slots = new PartCopy(core, slotParts(false, false));
    this.columns = new PartCopy(core, columnParts(core.schema));
  }

  /** Whether the pool has the same lists, under the same ids. */
  private hasSameLists(): boolean {
    const { lists, records } = this;
    const { live } = this.core.lists;
    for (let i = 0; i < lists.length; i++) if (live.get(records[i].id) !== lists[i]) return false;
    return live.size === lists.length;
  }

  save(): void {
    const { core } = this;
    for (const each of core.extensions) this.ofExtensions.set(each, each.checkpoint?.(this.ofExtensions.get(each)));
    if (!this.hasLists && headerWord(core, POOL.listExtent) > 0) {
      this.slots = new PartCopy(core, slotParts(true, false));
      this.hasLists = true;
    }
    this.slots.save(core.touchedSlots);
    this.columns.save(core.extent);

    if (!this.hasSameLists()) {
      this.lists = [...core.lists.live.values()];
      this.records = this.lists.map(({ id, counted, name }) => ({ id, counted, name, header: NIL, isClaimed: false }));
    }
    for (let i = 0; i < this.lists.length; i++) {
      this.records[i].header = this.lists[i].header;
      this.records[i].isClaimed = this.lists[i].isClaimed;
    }
    this.nextListId = core.lists.nextId;
    this.salt = core.salt;
    this.seed = core.seed;
    this.luck = core.luck;
  }

  load(): void {
    const { core, lists, records } = this;
    this.slots.load(core.touchedSlots);
    this.columns.load();

    if (this.hasSameLists()) {
      const { byHeader } = core.lists;
      byHeader.fill(undefined);
      for (let i = 0; i < lists.length; i++) {
        lists[i].header = records[i].header;
        lists[i].isClaimed = records[i].isClaimed;
        if (lists[i].header !== NIL) byHeader[lists[i].header] = lists[i];
      }
      core.lists.nextId = this.nextListId;
    } else {
      rewindLists(core, lists, records, this.nextListId);
    }
    finishRewind(core, this.salt, this.seed, this.luck);
    for (const each of core.extensions) each.rewind?.(this.ofExtensions.get(each));
  }
}
