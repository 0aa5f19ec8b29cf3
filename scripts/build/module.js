// Compiles assembly/ to build/, unless it is unchanged.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { generateColumns } from "./columns.js";
import { generateOperations } from "./operations.js";
import { hashOf, isStamped, stamp } from "./stamp.js";

const STEPS = ["columns", "exports", "inline-hot", "module", "operations", "pool-only"].map(
  (name) => `scripts/build/${name}.js`,
);

async function asc(target, ...transforms) {
  const args = ["--target", target, ...transforms.flatMap((name) => ["--transform", `./scripts/build/${name}.js`])];
  const [status] = await once(
    spawn(process.execPath, ["node_modules/assemblyscript/bin/asc.js", ...args], { stdio: "inherit" }),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}

export async function compileModule([simd, scalar]) {
  const inputs = hashOf("asconfig.json", "package-lock.json", "assembly", ...STEPS);
  if (isStamped(simd, inputs, "src/wasm/exports.generated.ts")) return;
  // The generated files are shared, so the other build's stamp would vouch for what this one writes.
  for (const target of ["simd", "simd-debug"]) if (!isStamped(target, inputs)) stamp(target, "");
  await Promise.all([generateColumns(), generateOperations()]);
  await Promise.all([asc(simd, "inline-hot", "exports"), asc(scalar, "inline-hot")]);
  const { writePoolOnly } = await import("./pool-only.js");
  for (const target of [simd, scalar]) writePoolOnly(target);
  stamp(simd, inputs);
}
