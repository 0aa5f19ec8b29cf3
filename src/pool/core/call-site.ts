// The loop of `visitActive`. The build repeats this file, and each callback takes a copy, so that an engine can inline it.
import { POOL } from "../../wasm/exports.generated";
import type { Core } from "./core";

export default function visitInOrder<T>(core: Core, visit: (element: T) => void, objects?: readonly T[]): void {
  let { order, header } = core;
  for (let at = 0, end = header[POOL.loopEnd >> 2]; at < end; ) {
    const slot = order[at++];
    if (slot < 0) continue;
    header[POOL.loopCursor >> 2] = at;
    visit(objects === undefined ? (slot as T) : objects[slot]);
    // It changes if the order was closed up, or the pool has moved.
    if (header[POOL.loopEnd >> 2] === end) continue;
    ({ order, header } = core);
    at = header[POOL.loopCursor >> 2];
    end = header[POOL.loopEnd >> 2];
  }
}
