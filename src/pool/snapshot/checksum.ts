import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import { headerOf } from "../lists/members";

export function checksum(core: Core): number {
  const { wasm, address } = core;
  let hash = wasm.hashSlots(address);
  for (const list of core.lists.live.values()) hash = wasm.hashList(address, hash, headerOf(core, list), list.counted);
  for (const column of core.schema.columns) {
    hash = wasm.hashColumn(address, hash, addressOf(core, column), column.code, column.shift);
  }
  for (const extension of core.extensions) hash = extension.hash?.(hash) ?? hash;
  return hash >>> 0;
}
