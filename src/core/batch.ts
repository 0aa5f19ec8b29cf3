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
  for (let done = 0; done < granted; done += BOXFUL) {
    const batch = Math.min(granted - done, BOXFUL);
    core.wasm.acquireMany(core.address, batch);
    out?.set(core.arena.inboxHandles(batch), done);
  }
  return granted;
}

function checkAll(handles: ArrayLike<number>): void {
  for (let i = 0; i < handles.length; i++) checkHandle(handles[i]);
}

export function releaseMany(core: Core, handles: ArrayLike<number>): number {
  const isTyped = isTypedArray(handles, "Float64Array");
  if (!isTyped && !Array.isArray(handles)) reject("handles", handles, "a Float64Array or an array");
  const count = handles.length;
  // The module checks a boxful before it releases any, which is enough if there is only one.
  if (!isTyped || count > BOXFUL) checkAll(handles);
  const inbox = core.arena.inboxHandles(BOXFUL);
  let released = 0;
  for (let done = 0; done < count; done += BOXFUL) {
    const batch = Math.min(count - done, BOXFUL);
    if (batch === count) inbox.set(handles);
    else for (let i = 0; i < batch; i++) inbox[i] = handles[done + i];
    released += core.wasm.releaseMany(core.address, batch);
  }
  if (released < 0) checkAll(handles);
  core.settle();
  return released;
}
