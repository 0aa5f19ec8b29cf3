import { sceneTable } from "../report/tables.js";
import { EFFORTS, plan, runStep } from "../runner.js";
import { SCENES } from "../scenes.js";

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

function show(result) {
  const { title, head, body } = sceneTable(result);
  const table = document.createElement("table");
  table.createCaption().textContent = title;
  for (const cells of [head, ...body]) {
    const row = table.insertRow();
    for (const text of cells) row.appendChild(document.createElement(cells === head ? "th" : "td")).textContent = text;
  }
  document.querySelector("#results").append(table);
}

const form = document.querySelector("form");
const status = document.querySelector("#status");
for (const [name, { title }] of Object.entries(SCENES)) form.scene.add(new Option(title, name));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.run.disabled = true;
  try {
    const { scene, size } = form;
    for (const step of plan({
      scenes: scene.value ? [scene.value] : undefined,
      sizes: size.value ? [Number(size.value)] : undefined,
    })) {
      show(await runStep(step, startWorker, EFFORTS.full, (text) => status.replaceChildren(text)));
    }
    status.replaceChildren("Done.");
  } catch (error) {
    status.replaceChildren(`${error}`);
  }
  form.run.disabled = false;
});
form.scene.value = "frame";
