import { init } from "wasm-bullet-pool";
import { compileBuild } from "./builds.js";

await init(compileBuild("scalar"));
globalThis.usesScalarBuild = true;
