// Batches pass through the inbox, a boxful at a time.
import { BOX_WORDS } from "../../assembly/abi/memory";
import { checkCount, isTypedArray } from "../common/checks";
import { reject } from "../common/errors";
import { checkHandle, checkHandleOutput } from "../common/handle";
import { giveBackNumbers, takeNumbers } from "../common/numbers";
import type { Core } from "./core/core";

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

function checkedCopy(handles: ArrayLike<number>, count: number): Float64Array {
  const copy = takeNumbers(count);
  for (let i = 0; i < count; i++) {
    const handle = handles[i];
    checkHandle(handle);
    copy[i] = handle;
  }
  return copy;
}

export function releaseMany(core: Core, handles: ArrayLike<number>): number {
  const isTyped = isTypedArray(handles, "Float64Array");
  if (!isTyped && !Array.isArray(handles)) reject("handles", handles, "a Float64Array or an array");
  const count = handles.length;
  let released = -1;
  if (isTyped && count <= BOXFUL) {
    // The module checks a boxful before it releases any, which is enough if there is only one.
    core.arena.inboxHandles(BOXFUL).set(handles);
    released = core.withEvents().releaseMany(core.address, count);
  }
  if (released < 0) {
    const copy = checkedCopy(handles, count);
    const inbox = core.arena.inboxHandles(BOXFUL);
    released = 0;
    for (let done = 0; done < count; done += BOXFUL) {
      const batch = Math.min(count - done, BOXFUL);
      for (let i = 0; i < batch; i++) inbox[i] = copy[done + i];
      released += core.withEvents().releaseMany(core.address, batch);
    }
    giveBackNumbers(copy);
  }
  core.runHooks();
  return released;
}
