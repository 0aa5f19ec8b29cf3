import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { runStep } from "../runner.js";

function startWorker() {
  const worker = new Worker(new URL("node-worker.js", import.meta.url));
  async function call(method, argument) {
    worker.postMessage([method, argument]);
    return (await once(worker, "message"))[0];
  }
  return { call, heapUsed: () => call("heapUsed"), stop: () => worker.terminate() };
}

const STARTUP = fileURLToPath(new URL("node-startup.js", import.meta.url));

export function openNode(onProgress) {
  return {
    version: `Node ${process.versions.node}`,
    runStep: (step, effort) => runStep(step, startWorker, effort, onProgress),
    timeStartup: () => Number(execFileSync(process.execPath, [STARTUP], { encoding: "utf8" })),
    close() {},
  };
}
