import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import { headerOf } from "../list/members";

export function checksum(core: Core): number {
  const { wasm, address } = core;
  let hash = wasm.hashSlots(address);
  for (const list of core.lists.live.values()) hash = wasm.hashList(address, hash, headerOf(core, list), list.counted);
  for (const column of core.schema.columns) {
    hash = wasm.hashColumn(address, hash, addressOf(core, column), column.code, column.shift);
  }
  return (core.extension === "tracked bullets" ? wasm.hashSpent(address, hash) : hash) >>> 0;
}
