// Builds dist/.
//   --debug     the module is unoptimised, checks its assertions and poisons its working memory
//   --dev       only what the tests import: no declarations, CommonJS or <script> build
//   --if-stale  nothing, if dist/ is up to date
import { rmSync } from "node:fs";
import { compileModule } from "./module.js";
import { hashOf, isStamped, stamp } from "./stamp.js";

const [isDebug, isDev, ifStale] = ["--debug", "--dev", "--if-stale"].map((flag) => process.argv.includes(flag));
const inputs = hashOf("asconfig.json", "tsconfig.json", "package-lock.json", "assembly", "src", "scripts/build");
if (ifStale && isStamped("dist", inputs, "dist/wasm-bullet-pool.min.js")) process.exit(0);

console.error("Building the module and the package...");
stamp("dist", "");
const targets = ["simd", "scalar"].map((target) => (isDebug ? `${target}-debug` : target));
const [{ bundleCode, bundleDeclarations, bundleScript }] = await Promise.all([
  import("./bundle.js"),
  compileModule(targets),
]);
if (!isDev) rmSync("dist", { recursive: true, force: true });
await bundleCode(targets, isDev);
if (!isDev) {
  await bundleDeclarations();
  await bundleScript();
  if (!isDebug) stamp("dist", inputs);
}
