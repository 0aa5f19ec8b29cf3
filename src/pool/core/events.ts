import {
  EVENT_BITS,
  EVENT_KIND_CHANGED,
  EVENT_LEFT,
  EVENT_LEFT_LAST,
  EVENT_RELEASED,
  NIL,
} from "../../../assembly/abi/constants";
import { Words } from "../../wasm/words";
import type { ListState, ListTable } from "../lists/table";
import type { LeakLog } from "./leak-log";
import type { Place } from "./place";

/** Why an element left the used list. The last three come from `step` and `cull`. */
export type ReleaseReason = "released" | "cleared" | "evicted" | "expired" | "outOfBounds" | "notFinite";

/** In the order of the REASON_ numbers. */
const REASONS: readonly ReleaseReason[] = ["released", "cleared", "evicted", "expired", "outOfBounds", "notFinite"];
const TYPE_MASK = (1 << EVENT_BITS) - 1;
// What is left in the queue of an event that has run out of turn: nothing, or only to free its slot.
const DONE = TYPE_MASK;
const HALF_FREED = TYPE_MASK - 1;

interface Source extends Place {
  readonly lists: ListTable;
  readonly leakLog: LeakLog | undefined;
}

/**
 * Runs hooks from a queue, after the module has finished. So a hook always sees a sound pool, and what it
 * releases joins the queue instead of deepening the call stack.
 *
 * Any call here can overflow the stack. So an event leaves each stage only once it is done, and the next call goes on.
 */
export class Events {
  onRelease: ((index: number, reason: ReleaseReason) => void) | undefined = undefined;
  onKindChange: ((index: number, formerKind: never) => void) | undefined = undefined;
  onFree: ((index: number) => void) | undefined = undefined;
  /** For whatever builds on the pool. It runs after `onFree`. */
  afterFree: ((index: number) => void) | undefined = undefined;
  running = false;
  isMuted = false;

  /** Whether the module may have reported something that is not in the queue yet. */
  private listening = false;
  private readonly reported = new Words();
  private gathered = 0;
  /** Two entries for each event: its slot and type, then its detail. */
  private readonly queue: (number | ListState)[] = [];
  private head = 0;
  private tail = 0;
  /** The slot between `beginFree` and `finishFree`. */
  private freeing: number = NIL;
  private errors: unknown[] | undefined = undefined;
  private isEvicting = false;
  /** The slots that can't be evicted yet, each with the place of its last event before `sparedUpTo`. */
  private readonly spared = new Map<number, number>();
  private sparedUpTo = 0;

  constructor(private readonly source: Source) {
    this.reported.losesNothing = true;
  }

  /** Comes before each call into the module that can report events. */
  listen(): void {
    this.catchUp();
    this.source.arena.open(this.reported);
    this.listening = true;
  }

  /** Queues what the module has reported. */
  catchUp(): void {
    if (this.listening) this.gather();
  }

  private gather(): void {
    const { reported, queue } = this;
    const { arena, lists, leakLog } = this.source;
    if (arena.sink === reported) arena.close();
    for (const data = reported.data; this.gathered < reported.length; this.gathered += 2) {
      const event = data[this.gathered];
      const type = event & TYPE_MASK;
      let detail: number | ListState = data[this.gathered + 1];
      if (type === EVENT_RELEASED && !this.onRelease) continue;
      if (type === EVENT_LEFT || type === EVENT_LEFT_LAST) {
        // The header is turned into its list at once, since a hook could give it to another.
        const list = lists.byHeader[detail] as ListState;
        leakLog?.forget(event >> EVENT_BITS, list);
        if (type === EVENT_LEFT_LAST) {
          list.header = NIL;
          lists.byHeader[detail] = undefined;
        }
        list.departures++;
        detail = list;
      }
      queue[this.tail++] = event;
      queue[this.tail++] = detail;
    }
    reported.length = 0;
    this.gathered = 0;
    this.listening = false;
  }

  release(slot: number, reason: number): void {
    const { wasm, address } = this.source;
    // With nothing to run before its onFree, the slot need not queue.
    if (!(this.running || this.onRelease || this.isBehind()) && wasm.releaseToFree(address, slot)) {
      this.freeing = slot;
      this.run(true);
    } else {
      this.listen();
      wasm.release(address, slot, reason);
      this.runHooks();
    }
  }

  /** Evicts up to `count`, and runs their hooks. Those evict nothing themselves, or one spawn could empty the pool. */
  evict(count: number): void {
    if (this.isEvicting) return;
    this.listen();
    if (this.running) this.spareQueued();
    const start = this.tail;
    this.isEvicting = true;
    try {
      this.source.wasm.evict(this.source.address, count);
      if (this.running) this.runOutOfTurn(start);
      else this.runHooks();
    } finally {
      this.isEvicting = false;
    }
  }

  /** A hook's index must still be its element's when the hook runs, and until it returns. */
  private spareQueued(): void {
    for (let at = Math.max(this.head, this.sparedUpTo); at < this.tail; at += 2) {
      const event = this.queue[at] as number;
      const type = event & TYPE_MASK;
      if (type !== EVENT_KIND_CHANGED && type !== EVENT_LEFT && type !== EVENT_LEFT_LAST) continue;
      this.spared.set(event >> EVENT_BITS, at);
      this.source.wasm.setAwaitsHook(this.source.address, event >> EVENT_BITS, true);
    }
    this.sparedUpTo = this.tail;
  }

  /** A hook needs its victims' slots now, so their events go first. What those cause waits its turn. */
  private runOutOfTurn(start: number): void {
    const { queue, source } = this;
    this.catchUp();
    for (let at = start, end = this.tail; at < end; at += 2) {
      const slot = this.runEvent(at);
      if (slot !== NIL) {
        queue[at] = (slot << EVENT_BITS) | HALF_FREED;
        this.callFreeHooks(slot);
        source.wasm.finishFree(source.address, slot);
      }
      queue[at] = (queue[at] as number) | DONE;
    }
  }

  private isBehind(): boolean {
    return this.listening || this.tail > 0 || this.freeing !== NIL;
  }

  runHooks(): void {
    this.catchUp();
    if (!this.running && this.isBehind()) this.run(false);
  }

  /** Finishes freeing a slot, if one is waiting, and then empties the queue. */
  private run(withHooks: boolean): void {
    let errors: unknown[] | undefined;
    this.running = true;
    try {
      if (this.freeing !== NIL) this.finishFree(withHooks);
      for (this.catchUp(); this.tail > 0; this.catchUp()) this.runNext();
    } finally {
      this.running = false;
      errors = this.errors;
      this.errors = undefined;
    }
    if (errors) throw errors[0];
  }

  /** Returns the event's slot if it is now to be freed, and else NIL. */
  private runEvent(at: number): number {
    const event = this.queue[at] as number;
    const detail = this.queue[at + 1];
    const slot = event >> EVENT_BITS;
    const type = event & TYPE_MASK;
    if (type === EVENT_RELEASED) this.call(this.onRelease, slot, REASONS[detail as number]);
    else if (type === EVENT_KIND_CHANGED) this.call(this.onKindChange, slot, detail as never);
    else if (type === EVENT_LEFT || type === EVENT_LEFT_LAST) this.announceDeparture(slot, detail as ListState);
    else if (type === HALF_FREED) this.source.wasm.finishFree(this.source.address, slot);
    else if (type !== DONE) {
      this.listen();
      if (this.source.wasm.beginFree(this.source.address, slot)) return slot;
    }
    return NIL;
  }

  private runNext(): void {
    const { head, queue } = this;
    const slot = (queue[head] as number) >> EVENT_BITS;
    this.freeing = this.runEvent(head);
    queue[head] = (slot << EVENT_BITS) | DONE;
    queue[head + 1] = 0;
    if (head < this.sparedUpTo) this.stopSparing(slot);
    this.head += 2;
    if (this.head === this.tail) {
      this.head = 0;
      this.tail = 0;
      this.sparedUpTo = 0;
    }
    if (this.freeing !== NIL) this.finishFree(true);
  }

  private stopSparing(slot: number): void {
    const { spared, source } = this;
    if (spared.get(slot) !== this.head) return;
    source.wasm.setAwaitsHook(source.address, slot, false);
    spared.delete(slot);
  }

  private announceDeparture(slot: number, list: ListState): void {
    this.call(list.onRemove, slot);
    if (list.departures === 1 && list.header === NIL) this.call(list.onEmpty, NIL);
    list.departures--;
  }

  private callFreeHooks(slot: number): void {
    this.call(this.onFree, slot);
    this.call(this.afterFree, slot);
  }

  private finishFree(withHooks: boolean): void {
    if (withHooks) this.callFreeHooks(this.freeing);
    this.source.wasm.finishFree(this.source.address, this.freeing);
    this.freeing = NIL;
  }

  /** Passes only the arguments that there are. A rest parameter would allocate. */
  private call<Detail>(
    hook: ((slot: number, detail: Detail) => void) | undefined,
    slot: number,
    detail?: Detail,
  ): void {
    if (!hook || this.isMuted) return;
    try {
      if (detail !== undefined) hook(slot, detail);
      else if (slot !== NIL) (hook as (slot: number) => void)(slot);
      else (hook as () => void)();
    } catch (error) {
      this.errors ??= [error];
    }
  }
}
