// Builds dist/. With --debug, the module is unoptimised and checks its assertions.
// With --if-stale, it does nothing if dist/ is up to date.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";

import { hashInputs, isBuiltFrom, recordBuild } from "./stamp.js";

const inputs = hashInputs();
if (process.argv.includes("--if-stale") && isBuiltFrom(inputs)) process.exit(0);

const isDebug = process.argv.includes("--debug");
const targets = ["simd", "scalar"].map((target) => (isDebug ? `${target}-debug` : target));

async function asc(target, ...transforms) {
  const args = ["--target", target, ...transforms.flatMap((name) => ["--transform", `./scripts/build/${name}.js`])];
  const [status] = await once(
    spawn(process.execPath, ["node_modules/assemblyscript/bin/asc.js", ...args], { stdio: "inherit" }),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}

console.error("Building the module and the package...");
rmSync("dist", { recursive: true, force: true });
await (await import("./columns.js")).generateColumns();
const compiling = Promise.all([asc(targets[0], "inline-hot", "exports"), asc(targets[1], "inline-hot")]);

// Imported late, so that loading the TypeScript compiler overlaps with asc.
const { bundleCode, bundleDeclarations, bundleScript } = await import("./bundle.js");
await compiling;
await bundleDeclarations();
await bundleCode(targets);
await bundleScript();
recordBuild(isDebug ? "debug" : inputs);
