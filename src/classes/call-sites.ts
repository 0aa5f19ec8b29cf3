// The places where a ClassPool calls its user's code. The build repeats this file, and each class takes a copy, so that an
// engine can inline those calls as it would in the user's own loop. The loops are `visitActive`'s.
import type { Store } from "../objects/store";
import { POOL } from "../wasm/exports.generated";

const CURSOR = POOL.loopCursor >> 2;
const END = POOL.loopEnd >> 2;

type Instance = Record<string, (...values: unknown[]) => unknown>;

export default {
  methodOf: (object: object, name: string): unknown => (object as Instance)[name],

  /** Returns false if an object has no such method. */
  callEach({ core, objects }: Store<object>, name: string, values: readonly unknown[]): boolean {
    const count = values.length;
    const first = count > 0 ? values[0] : undefined;
    const second = count > 1 ? values[1] : undefined;
    let { order, header } = core;
    for (let at = 0, end = header[END]; at < end; ) {
      const slot = order[at++];
      if (slot < 0) continue;
      header[CURSOR] = at;
      const object = objects[slot] as Instance;
      if (typeof object[name] !== "function") return false;
      if (count === 0) object[name]();
      else if (count === 1) object[name](first);
      else if (count === 2) object[name](first, second);
      else object[name](...values);
      if (header[END] === end) continue;
      ({ order, header } = core);
      at = header[CURSOR];
      end = header[END];
    }
    return true;
  },

  /** Returns how many it released. */
  releaseEach({ core, objects }: Store<object>, test: (object: object) => unknown): number {
    let released = 0;
    let { order, header } = core;
    for (let at = 0, end = header[END]; at < end; ) {
      const slot = order[at++];
      if (slot < 0) continue;
      header[CURSOR] = at;
      // If the test has released it, its place in the order has a tombstone or an older element.
      if (test(objects[slot]) && core.order[core.header[CURSOR] - 1] === slot && core.release(slot)) released++;
      if (header[END] === end) continue;
      ({ order, header } = core);
      at = header[CURSOR];
      end = header[END];
    }
    return released;
  },
};
