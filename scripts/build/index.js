// Builds dist/. With --debug, the module is the unoptimised one and no name is shortened.
// With --if-stale, it does nothing if dist/ is up to date.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";

import { hashInputs, isBuiltFrom, recordBuild } from "./stamp.js";

const inputs = hashInputs();
if (process.argv.includes("--if-stale") && isBuiltFrom(inputs)) process.exit(0);

const isDebug = process.argv.includes("--debug");
const targets = [isDebug ? "debug" : "simd", "scalar"];

async function asc(...args) {
  const [status] = await once(
    spawn(process.execPath, ["node_modules/assemblyscript/bin/asc.js", ...args], { stdio: "inherit" }),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}

console.error("Building the module and the package...");
rmSync("dist", { recursive: true, force: true });
const compiling = Promise.all([
  ...targets.map((target) => asc("--target", target, "--transform", "./scripts/build/inline-hot.js")),
  asc("--config", "assembly/unpack/asconfig.json"),
]);

// Imported late, so that loading the TypeScript compiler overlaps with asc.
const { bundleCode, bundleDeclarations, bundleScript } = await import("./bundle.js");
const { findShortNames } = await import("./short-names.js");
const declarations = await bundleDeclarations();
const names = isDebug ? new Map() : findShortNames(declarations);
await compiling;
await bundleCode(targets, names);
await bundleScript();
recordBuild(isDebug ? "debug" : inputs);
