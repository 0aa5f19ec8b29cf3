// Builds and runs step.c. Node only.
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("step.c", import.meta.url));
const PROGRAM = fileURLToPath(new URL("../../build/step", import.meta.url));

/** Returns whether there was a compiler to build it with. */
export function buildNative() {
  const flags = ["-O3", "-march=native", "-ffp-contract=off", "-fno-tree-vectorize"];
  return spawnSync(process.env.CC ?? "cc", [...flags, SOURCE, "-o", PROGRAM]).status === 0;
}

export function native({ size }) {
  const run = (steps) =>
    execFileSync(PROGRAM, [`${size}`, `${steps}`], { encoding: "utf8" })
      .split(" ")
      .map(Number);
  return { time: (steps) => run(steps)[1], units: size, census: () => [run(1)[2], size], work: { sum: run(0)[0] } };
}
