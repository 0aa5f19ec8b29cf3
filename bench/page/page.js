import { attempt } from "../../examples/common/page.js";
import { EFFORTS, plan, runStep } from "../runner.js";
import { SCENES } from "../scenes.js";
import { failureSection, resultSection } from "./results.js";

let workersStarted = 0;

function startWorker(signal) {
  const name = `row-${workersStarted++}`;
  const worker = new Worker(new URL("worker.js", import.meta.url), /* @vite-ignore */ { type: "module", name });
  const call = (method, argument) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
      worker.onerror = (event) => reject(new Error(event.message ?? "A worker failed to load"));
      if (signal) signal.onabort = () => reject(signal.reason);
      signal?.throwIfAborted();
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
const GROUPS = {
  "Whole games": ["boss", "survivors", "towers", "demo"],
  Classes: ["particles", "arena"],
  "Moving and packing": ["frame", "holes", "pack", "holes-pack", "view", "layers", "churn", "sparse", "motion"],
  Programs: ["wobble", "magnet", "random", "table", "empty-program"],
  "Acquire, release, iterate and count": ["single", "batch", "occupancy", "batch-occupancy", "for-each", "counting"],
  Searches: ["collide", "swept", "separate", "targets", "nearest", "tiles"],
  "Going back in time": ["rollback", "object-rollback"],
};
GROUPS["Other scenes"] = Object.keys(SCENES).filter((name) => !Object.values(GROUPS).flat().includes(name));
for (const [label, names] of Object.entries(GROUPS)) {
  const group = Object.assign(document.createElement("optgroup"), { label });
  group.append(...names.map((name) => new Option(SCENES[name].title, name)));
  form.scene.add(group);
}
form.scene.value = "boss";

/** A scene is made for sizes within ten times its own. */
function suits(scene, size) {
  const { sizes, largest = 10 * sizes.at(-1) } = SCENES[scene];
  return size >= sizes[0] / 10 && size <= largest;
}

function offerSizes() {
  for (const option of form.size)
    option.disabled = !!option.value && !!form.scene.value && !suits(form.scene.value, +option.value);
  if (form.size.selectedOptions[0].disabled) form.size.value = "";
}
form.scene.addEventListener("change", offerSizes);
offerSizes();

const KEY = "wasm-bullet-pool results";
const kept = attempt(() => JSON.parse(sessionStorage.getItem(KEY))) ?? [];
for (const result of kept) results.prepend(resultSection(result));

/** The newest result goes on top, next to the button that was pressed. */
async function runAll(steps, signal) {
  let failures = 0;
  for (const [i, step] of steps.entries()) {
    function showProgress(text) {
      signal.throwIfAborted();
      status.textContent = `${i + 1} of ${steps.length} · ${text}`;
    }
    try {
      const result = await runStep(step, () => startWorker(signal), EFFORTS.full, showProgress);
      results.prepend(resultSection(result));
      kept.push(result);
      attempt(() => sessionStorage.setItem(KEY, JSON.stringify(kept)));
    } catch (error) {
      if (signal.aborted) return `Stopped after ${i} of ${steps.length}.`;
      failures++;
      results.prepend(failureSection(step, error));
    }
  }
  return failures ? `${failures} of ${steps.length} could not run. The reason is below.` : "Done.";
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
  }).filter((step) => suits(step.scene, step.size));
  status.textContent = await runAll(steps, controller.signal);
  [run.disabled, stop.disabled] = [false, true];
});
