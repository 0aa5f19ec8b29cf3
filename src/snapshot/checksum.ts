import type { Core } from "../core/core";
import type { List } from "../list";

export function checksum(core: Core, lists: readonly List[]): number {
  const { wasm, address } = core;
  let hash = wasm.hashSlots(address);
  for (const list of lists) {
    hash = wasm.mix(hash, list.size * 2 + +list.counted);
    list.forEach((slot) => {
      hash = wasm.mix(hash, slot);
    });
  }
  for (const column of core.schema.columns) {
    hash = wasm.hashColumn(address, hash, core.addressOf(column), column.code, column.shift);
  }
  return hash >>> 0;
}
