// One row, inside its own worker. The runner calls these methods by message.
import { CONTENDERS } from "./contenders/index.js";

const DRIVERS = {
  frame: () => import("./drivers/frame.js"),
  "for-each": () => import("./drivers/for-each.js"),
  boss: () => import("./drivers/boss.js"),
  survivors: () => import("./drivers/survivors.js"),
  towers: () => import("./drivers/towers.js"),
  acquire: () => import("./drivers/acquire.js"),
  direct: () => import("./drivers/direct.js"),
};

/** `liveBytes` collects garbage and measures the heap, on an engine that can. */
export function createSession(liveBytes) {
  let run;

  function time(ticks) {
    if (run.time) return run.time(ticks);
    if (run.rotate) return timeRotating(ticks);
    const start = performance.now();
    for (let i = 0; i < ticks; i++) run.tick();
    return performance.now() - start;
  }

  /** Repeating one input would train the branch predictor, so such a row changes its input, untimed, between ticks. */
  function timeRotating(ticks) {
    let total = 0;
    for (let i = 0; i < ticks; i++) {
      run.rotate();
      const start = performance.now();
      run.tick();
      total += performance.now() - start;
    }
    return total;
  }

  return {
    time,

    /** How many elements it holds, and how many it claims to. */
    census: () => run.census?.(),

    async prepare({ driver, contender, options }) {
      const [{ prepare }, module] = await Promise.all([DRIVERS[driver](), CONTENDERS[contender].load()]);
      const before = liveBytes?.();
      run = prepare(module, options);
      const bytes = run.world && liveBytes ? liveBytes() - before + (run.world.linearBytes ?? 0) : undefined;
      return { units: options.units ?? run.units, work: run.work, churn: run.churn, bytes };
    },

    /** Lets the compilers finish, and returns how many ticks fill a round. */
    warmUp({ warmUpMs, roundMs }) {
      let [ticks, spent, elapsed] = [1, 0, 0];
      for (;;) {
        elapsed = time(ticks);
        spent += elapsed;
        if (elapsed < roundMs / 2) ticks *= 2;
        else if (spent >= warmUpMs) return Math.ceil((ticks * roundMs) / elapsed);
      }
    },

    timeEach: (ticks) => Array.from({ length: ticks }, () => time(1)),
  };
}
