// Compiles both WebAssembly builds side by side, then bundles the package.
import { spawn } from "node:child_process";
import { once } from "node:events";

async function run(script, ...args) {
  const [status] = await once(
    spawn(process.execPath, [`node_modules/${script}`, ...args], { stdio: "inherit" }),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}

await Promise.all(["simd", "scalar"].map((target) => run("assemblyscript/bin/asc.js", "--target", target)));
await run("rollup/dist/bin/rollup", "--config", "--silent", "--failAfterWarnings");
