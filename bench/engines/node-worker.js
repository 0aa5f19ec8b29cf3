import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { parentPort } from "node:worker_threads";
import { createSession } from "../session.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const heapUsed = () => getHeapStatistics().used_heap_size;

function liveBytes() {
  collectGarbage();
  return heapUsed() + process.memoryUsage().arrayBuffers;
}

const session = { ...createSession(liveBytes), heapUsed };
parentPort.on("message", async ([method, argument]) => parentPort.postMessage(await session[method](argument)));
