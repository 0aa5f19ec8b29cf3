// Batches pass through the inbox, a boxful at a time.
import { BOX_WORDS } from "../../assembly/abi";
import { checkCount, isTypedArray } from "../checks";
import { reject } from "../errors";
import { checkHandle, checkHandleOutput } from "../handle";
import type { Core } from "./core";

const BOXFUL = BOX_WORDS / 2;

export function acquireMany(core: Core, count: number, out: Float64Array | undefined): number {
  checkCount(count);
  checkHandleOutput(out, count);
  const granted = core.makeRoom(count);
  const inbox = core.arena.inboxHandles;
  for (let done = 0; done < granted; done += BOXFUL) {
    const batch = Math.min(granted - done, BOXFUL);
    core.wasm.acquireMany(core.address, batch);
    if (out && batch === BOXFUL) out.set(inbox, done);
    else if (out) for (let i = 0; i < batch; i++) out[done + i] = inbox[i];
  }
  return granted;
}

export function releaseMany(core: Core, handles: ArrayLike<number>): number {
  if (!isTypedArray(handles, "Float64Array") && !Array.isArray(handles)) {
    reject("handles", handles, "a Float64Array or an array");
  }
  const count = handles.length;
  for (let i = 0; i < count; i++) checkHandle(handles[i]);
  const inbox = core.arena.inboxHandles;
  let released = 0;
  for (let done = 0; done < count; done += BOXFUL) {
    const batch = Math.min(count - done, BOXFUL);
    if (batch === count) inbox.set(handles);
    else for (let i = 0; i < batch; i++) inbox[i] = handles[done + i];
    released += core.wasm.releaseMany(core.address, batch);
  }
  core.settle();
  return released;
}
