// Runs scenes on one engine. Benchmark libraries time all contenders in one isolate, where each spoils the next
// one's compiled code and collects its garbage, so here every row has a worker and the workers take turns.
import { max, median, quantile } from "simple-statistics";
import { SCENES } from "./scenes.js";

export const EFFORTS = {
  full: { warmUpMs: 250, roundMs: 20, rounds: 15, tailMs: 400 },
  quick: { warmUpMs: 80, roundMs: 12, rounds: 7, tailMs: 0 },
  // It times nothing worth keeping, so a scene's rows can share a worker.
  smoke: { warmUpMs: 0, roundMs: 1, rounds: 1, tailMs: 0, sharesWorker: true },
};

/** The scenes and sizes that pass the filters. A size that is asked for replaces a scene's own. */
export function plan({ scenes = Object.keys(SCENES), sizes, contenders, hasNative = false }) {
  const isWanted = ({ id, contender }) =>
    (contender !== "native" || hasNative) && (!contenders || contenders.includes(id.split("@")[0]));
  return scenes.flatMap((scene) =>
    (sizes ?? SCENES[scene].sizes)
      .map((size) => ({ scene, size, rows: SCENES[scene].rows(size).filter(isWanted) }))
      .filter(({ rows }) => rows.length > 0),
  );
}

export function checkAgreement(rows, tolerance = 0) {
  for (const row of rows) {
    const first = rows.find(({ group }) => group === row.group);
    for (const [name, expected] of Object.entries(first.work)) {
      // Where the arithmetic is inexact, a small count also differs by chance.
      const allowed = tolerance && tolerance * expected + 4 * Math.sqrt(expected);
      if (!(Math.abs(row.work[name] - expected) <= allowed)) {
        throw new Error(`${row.label} disagrees with ${first.label} on ${name}: ${row.work[name]} against ${expected}`);
      }
    }
  }
}

/** Rows that hold nothing would agree, and be fast. */
export function checkCensus(label, census) {
  if (!census) throw new Error(`${label} has no census`);
  const [held, claimed] = census;
  if (!(Math.abs(held - claimed) <= 0.15 * claimed))
    throw new Error(`${label} holds ${held} bullets, but claims ${claimed}`);
}

/** The heap's growth over a few ticks, less what asking costs. A sample with a collection in it is left out. */
async function allocatedPerTick(worker, ticks) {
  async function growth(count) {
    const samples = [];
    for (let i = 0; i < 5; i++) {
      const before = await worker.heapUsed();
      await worker.call("time", count);
      samples.push((await worker.heapUsed()) - before);
    }
    const clean = samples.filter((bytes) => bytes >= 0);
    return clean.length ? median(clean) : Number.NaN;
  }
  return Math.max(0, (await growth(ticks)) - (await growth(0))) / ticks;
}

async function measureFrames(row, worker, size, { tailMs, roundMs }) {
  if (worker.heapUsed)
    row.allocatedPerFrame = await allocatedPerTick(worker, Math.min(row.ticks, Math.ceil(200_000 / size)));
  if (tailMs === 0) return;
  const frames = await worker.call(
    "timeEach",
    Math.min(2000, Math.max(size > 100_000 ? 20 : 200, Math.ceil((row.ticks * tailMs) / roundMs))),
  );
  Object.assign(row, { p99Ms: quantile(frames, 0.99), worstMs: max(frames) });
}

/** Runs each row in its own worker, or with `sharesWorker` one after another in one. */
export async function runStep(step, startWorker, effort, showProgress) {
  if (!effort.sharesWorker) return runRows(step, startWorker, effort, showProgress);
  const worker = await startWorker();
  try {
    // The scalar build replaces the module for good, so its row comes last.
    const planned = step.rows.toSorted((a, b) => (a.id === "wasm-scalar") - (b.id === "wasm-scalar"));
    const rows = [];
    for (const row of planned)
      rows.push(
        ...(await runRows({ ...step, rows: [row] }, () => ({ call: worker.call, stop() {} }), effort, showProgress))
          .rows,
      );
    checkAgreement(rows, SCENES[step.scene].tolerance);
    return { ...step, rows };
  } finally {
    await worker.stop();
  }
}

async function runRows({ scene, size, rows: planned }, startWorker, effort, showProgress) {
  const onProgress = (detail) => showProgress(`${SCENES[scene].title}, at ${size.toLocaleString("en-US")}: ${detail}`);
  const workers = [];
  const rows = [];
  try {
    for (const { id, label, group, driver, contender, options } of planned) {
      onProgress(label);
      const worker = await startWorker();
      workers.push(worker);
      const prepared = await worker.call("prepare", { driver, contender, options: { size, ...options } });
      rows.push({ id, label, group, ...prepared, ticks: await worker.call("warmUp", effort), samples: [] });
    }
    checkAgreement(rows, SCENES[scene].tolerance);

    for (let round = 0; round < effort.rounds; round++) {
      onProgress(`round ${round + 1} of ${effort.rounds}`);
      for (let turn = 0; turn < rows.length; turn++) {
        const i = (round + turn) % rows.length;
        // The other rows have emptied the caches since this one's last turn.
        await workers[i].call("time", 1);
        rows[i].samples.push(((await workers[i].call("time", rows[i].ticks)) * 1e6) / rows[i].ticks / rows[i].units);
      }
    }
    for (const [i, row] of rows.entries()) {
      checkCensus(row.label, await workers[i].call("census"));
      row.ns = median(row.samples);
      row.spread = (quantile(row.samples, 0.75) - quantile(row.samples, 0.25)) / row.ns;
      if (planned[i].driver === "frame" || SCENES[scene].isFrame) await measureFrames(row, workers[i], size, effort);
    }
    return { scene, size, rows };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}
