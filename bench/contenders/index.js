// Each contender's name in reports, and how a worker loads it.
const peers = () => import("./peers.js");

async function withScalarBuild() {
  const url = new URL("../../dist/scalar.wasm", import.meta.url);
  const fs = "node:fs";
  const bytes =
    url.protocol === "file:"
      ? (await import(/* @vite-ignore */ fs)).readFileSync(url)
      : await (await fetch(url)).arrayBuffer();
  await (await import("wasm-bullet-pool")).init(await WebAssembly.compile(bytes));
  return import("./wasm.js");
}

const NATIVE = "../native/native.js";

export const CONTENDERS = {
  wasm: { label: "wasm-bullet-pool", load: () => import("./wasm.js") },
  "wasm-scalar": { label: "wasm-bullet-pool, no SIMD", load: withScalarBuild },
  "wasm-objects": { label: "wasm-bullet-pool objects", load: () => import("./wasm-objects.js") },
  "wasm-deepool": {
    label: "our deePool adapter",
    load: async () => (await peers()).withDeePool((await import("wasm-bullet-pool/deepool")).create),
  },
  "wasm-pixi": {
    label: "our PixiJS adapter",
    load: async () => (await peers()).withPixiPool((await import("wasm-bullet-pool/pixi")).Pool),
  },
  "js-typed": { label: "JS typed array", load: () => import("./js-typed.js") },
  "js-linked": { label: "JS linked objects", load: () => import("./js-linked.js") },
  "js-search": { label: "JS array search", load: () => import("./js-search.js") },
  "js-new": { label: "JS new and collect", load: () => import("./js-new.js") },
  deepool: { label: "deePool", load: async () => (await peers()).withDeePool((await import("deepool")).create) },
  // By path, because the entry point of PixiJS needs a window.
  pixi: {
    label: "PixiJS Pool",
    load: async () =>
      (await peers()).withPixiPool((await import("../../node_modules/pixi.js/lib/utils/pool/Pool.mjs")).Pool),
  },
  bitecs: { label: "bitECS", load: () => import("./bitecs.js") },
  // These hold the rows of one scene each.
  "boss-wasm": { load: () => import("../../examples/boss/fight.js") },
  "boss-js": { load: () => import("./boss-js.js") },
  "survivors-wasm": { load: () => import("../../examples/survivors/game.js") },
  "survivors-js": { load: () => import("./survivors-js.js") },
  "towers-wasm": { load: () => import("../../examples/towers/game.js") },
  "towers-js": { load: () => import("./towers-js.js") },
  particles: { load: () => import("./particles.js") },
  arena: { load: () => import("./arena.js") },
  behaviours: { load: () => import("./behaviours.js") },
  counting: { load: () => import("./counting.js") },
  collision: { load: () => import("./collision.js") },
  rollback: { load: () => import("./rollback.js") },
  proportion: { load: () => import("./proportion.js") },
  kernel: { load: () => import("./kernel.js") },
  demo: { load: () => import("./demo.js") },
  native: { load: () => import(/* @vite-ignore */ NATIVE) },
};
