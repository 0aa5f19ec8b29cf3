import { EFFORTS, plan, runStep } from "../runner.js";
import { SCENES } from "../scenes.js";
import { failureSection, resultSection } from "./results.js";

let workersStarted = 0;

function startWorker() {
  const name = `row-${workersStarted++}`;
  const worker = new Worker(new URL("worker.js", import.meta.url), /* @vite-ignore */ { type: "module", name });
  const call = (method, argument) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
      worker.onerror = (event) => reject(new Error(event.message ?? "A worker failed to load"));
      worker.postMessage([method, argument]);
    });
  // Only a driver outside the page can read a worker's heap.
  return { call, heapUsed: window.heapUsed && (() => window.heapUsed(name)), stop: () => worker.terminate() };
}

window.benchmark = {
  runStep: (step, effort) => runStep(step, startWorker, effort, window.onProgress),
  async timeStartup() {
    const worker = startWorker();
    const milliseconds = await worker.call("timeStartup");
    worker.stop();
    return milliseconds;
  },
};

const form = document.querySelector("form");
const status = document.querySelector("#status");
const results = document.querySelector("#results");
for (const [name, { title }] of Object.entries(SCENES)) form.scene.add(new Option(title, name));
form.scene.value = "boss";

/** The newest result goes on top, next to the button that was pressed. */
async function runAll(steps, signal) {
  for (const [i, step] of steps.entries()) {
    function showProgress(text) {
      signal.throwIfAborted();
      status.textContent = `${i + 1} of ${steps.length} · ${text}`;
    }
    try {
      results.prepend(resultSection(await runStep(step, startWorker, EFFORTS.full, showProgress)));
    } catch (error) {
      if (signal.aborted) return `Stopped after ${i} of ${steps.length}.`;
      results.prepend(failureSection(step, error));
    }
  }
  return "Done.";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { scene, size, run, stop } = form;
  const controller = new AbortController();
  stop.onclick = () => controller.abort();
  [run.disabled, stop.disabled] = [true, false];
  const steps = plan({
    scenes: scene.value ? [scene.value] : undefined,
    sizes: size.value ? [Number(size.value)] : undefined,
  });
  status.textContent = await runAll(steps, controller.signal);
  [run.disabled, stop.disabled] = [false, true];
});
