import { mixWord } from "../../common/hash";
import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import { headerOf } from "../lists/members";

export function checksum(core: Core): number {
  const { wasm, address, extensions } = core;
  const { columns } = core.schema;
  const inbox = core.arena.inboxInts(columns.length);
  // A column starts on a cache line, which leaves six bits.
  for (let i = 0; i < columns.length; i++)
    inbox[i] = addressOf(core, columns[i]) | (columns[i].code << 2) | columns[i].shift;
  let hash = wasm.hashSlots(address, mixWord(core.seed, core.size), columns.length);
  if (core.lists.live.size > 0)
    for (const list of core.lists.live.values())
      hash = wasm.hashList(address, hash, headerOf(core, list), list.counted);
  for (let i = 0; i < extensions.length; i++) hash = extensions[i].hash?.(hash) ?? hash;
  return hash >>> 0;
}
