import { EVENT_BITS, EVENT_KIND_CHANGED, EVENT_LEFT, EVENT_LEFT_LAST, EVENT_RELEASED, NIL } from "../../assembly/abi";
import type { List } from "../list";
import type { ReleaseReason } from "../options";
import type { Core } from "./core";

/** In the order of the REASON_ numbers. */
const REASONS: readonly ReleaseReason[] = ["released", "cleared", "evicted", "expired", "outOfBounds", "notFinite"];
const TYPE_MASK = (1 << EVENT_BITS) - 1;

/**
 * Runs hooks from a queue, after the module has finished. So a hook always sees a sound pool, and what it
 * releases joins the queue instead of deepening the call stack.
 */
export class Events {
  onRelease: ((index: number, reason: ReleaseReason) => void) | undefined = undefined;
  onKindChange: ((index: number, formerKind: never) => void) | undefined = undefined;
  onFree: ((index: number) => void) | undefined = undefined;
  /** An ObjectPool's, which runs after `onFree`. */
  resetObject: ((index: number) => void) | undefined = undefined;
  /** The list that has each header. */
  readonly listsByHeader: (List | undefined)[] = [];
  running = false;

  /** Two entries for each event: its slot and type, then its detail. */
  private readonly queue: (number | List)[] = [];
  private head = 0;
  private tail = 0;
  private errors: unknown[] | undefined = undefined;

  constructor(private readonly core: Core) {}

  add(type: number, slot: number, detail: number | List): void {
    this.queue[this.tail++] = (slot << EVENT_BITS) | type;
    this.queue[this.tail++] = detail;
  }

  /** Queues what the latest call into the module reported. */
  gather(): void {
    const output = this.core.arena.collect();
    const data = output.data;
    for (let at = output.floor; at < output.length; at += 2) {
      const type = data[at] & TYPE_MASK;
      const slot = data[at] >> EVENT_BITS;
      const detail = data[at + 1];
      if (type === EVENT_LEFT || type === EVENT_LEFT_LAST) this.addDeparture(slot, detail, type === EVENT_LEFT_LAST);
      else if (type !== EVENT_RELEASED || this.onRelease) this.add(type, slot, detail);
    }
    output.drop(output.floor);
  }

  /** The header is turned into its list at once, since a hook could give it to another. */
  private addDeparture(slot: number, header: number, wasLast: boolean): void {
    const list = this.listsByHeader[header] as List;
    if (wasLast) {
      list.header = NIL;
      this.listsByHeader[header] = undefined;
    }
    this.core.leakLog?.forget(slot, list);
    list.departures++;
    this.add(EVENT_LEFT, slot, list);
  }

  release(slot: number, reason: number): void {
    const { wasm, address } = this.core;
    // With nothing to run before its onFree, the slot need not queue.
    if (!this.running && !this.onRelease && wasm.releaseToFree(address, slot)) {
      this.run(slot);
    } else {
      wasm.release(address, slot, reason);
      this.settle();
    }
  }

  settle(): void {
    this.gather();
    if (!this.running && this.tail > 0) this.run(NIL);
  }

  /** Finishes freeing a slot, if given one, and then empties the queue. */
  private run(freeing: number): void {
    this.running = true;
    try {
      if (freeing !== NIL) this.finishFree(freeing);
      while (this.tail > 0) this.runNext();
    } finally {
      this.running = false;
    }
    const errors = this.errors;
    this.errors = undefined;
    if (errors) throw errors[0];
  }

  private runNext(): void {
    const event = this.queue[this.head++] as number;
    const detail = this.queue[this.head];
    this.queue[this.head++] = 0;
    if (this.head === this.tail) {
      this.head = 0;
      this.tail = 0;
    }
    const slot = event >> EVENT_BITS;
    const type = event & TYPE_MASK;
    if (type === EVENT_RELEASED) this.call(this.onRelease, slot, REASONS[detail as number]);
    else if (type === EVENT_KIND_CHANGED) this.call(this.onKindChange, slot, detail as never);
    else if (type === EVENT_LEFT) this.announceDeparture(slot, detail as List);
    else if (this.core.wasm.beginFree(this.core.address, slot)) this.finishFree(slot);
    else this.gather();
  }

  private announceDeparture(slot: number, list: List): void {
    this.call(list.onRemove, slot);
    if (list.departures === 1 && list.header === NIL) this.call(list.onEmpty, NIL);
    list.departures--;
  }

  private finishFree(slot: number): void {
    this.call(this.onFree, slot);
    this.call(this.resetObject, slot);
    this.core.wasm.finishFree(this.core.address, slot);
  }

  /** Passes only the arguments that there are. A rest parameter would allocate. */
  private call<Detail>(
    hook: ((slot: number, detail: Detail) => void) | undefined,
    slot: number,
    detail?: Detail,
  ): void {
    if (!hook) return;
    try {
      if (detail !== undefined) hook(slot, detail);
      else if (slot !== NIL) (hook as (slot: number) => void)(slot);
      else (hook as () => void)();
    } catch (error) {
      this.errors ??= [error];
    }
  }
}
