// Each test makes a process into a restricted host, before the package is imported.
import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { transform } from "esbuild";
import { JSDOM } from "jsdom";
import ts from "typescript";
import { expect, test } from "vitest";
import { init } from "wasm-bullet-pool";
import { ROOT, run } from "../support/consumer.js";
import { runInNode } from "../support/helpers.js";

const built = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url), "utf8");

/** `play()` gives where a bullet got to, or the error's code and message. */
function onHost(restrict, body) {
  return runInNode(`
    import { readFileSync } from "node:fs";
    const { Module, Instance, validate } = WebAssembly;
    const shipped = (name) => readFileSync("dist/" + name + ".wasm");
    ${restrict}
    const library = await import("wasm-bullet-pool");
    function play(capacity = 4) {
      try {
        const bullets = new library.BulletPool({ capacity });
        bullets.spawn(0, 0, 3, 0);
        bullets.step(1);
        return bullets.columns.x[0];
      } catch (error) {
        return error.code + ": " + error.message;
      }
    }
    console.log(JSON.stringify(await (async () => { ${body} })()));`);
}

test("importing does nothing, and every entry point shares one module", () => {
  const watch = `
    const sizes = [];
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (sizes.push(bytes.length), new Module(bytes)) });
    const globalsBefore = Reflect.ownKeys(globalThis).length;`;
  const body = `
    const [dee, pixi] = [await import("wasm-bullet-pool/deepool"), await import("wasm-bullet-pool/pixi")];
    const onImport = [sizes.length, Reflect.ownKeys(globalThis).length - globalsBefore];
    [play(), play(1e6), dee.create().use(), new pixi.Pool(Object).get()];
    return [onImport, sizes.filter((size) => size === shipped("simd").length).length];`;
  expect(onHost(watch, body)).toEqual([[0, 0], 1]);
});

test("the embedded binaries are the shipped ones, and a host without SIMD gets the scalar one", () => {
  const noSimd = `
    let compiled;
    WebAssembly.validate = (bytes) => !bytes.includes(0xfd) && validate(bytes);
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module((compiled = bytes)) });`;
  expect(onHost(noSimd, 'return [play(), shipped("scalar").equals(compiled)];')).toEqual([3, true]);
});

test("the scalar build has no SIMD instruction", async () => {
  const { default: binaryen } = await import("binaryen");
  const usesSimd = (name) =>
    binaryen
      .readBinary(readFileSync(new URL(`../../dist/${name}.wasm`, import.meta.url)))
      .emitText()
      .includes("v128");
  expect([usesSimd("simd"), usesSimd("scalar")]).toEqual([true, false]);
});

test("a host without WebAssembly is told so", () => {
  const body = "return [play(), await library.init().catch((error) => error.code)];";
  expect(onHost("delete globalThis.WebAssembly;", body)).toEqual([
    expect.stringMatching(/^WASM_UNAVAILABLE: .*Enable/),
    "WASM_UNAVAILABLE",
  ]);
});

test.each([
  ["WebAssembly.validate = () => false;", /^WASM_UNAVAILABLE: .*Safari 15/],
  ['WebAssembly.Memory = function () { throw new EvalError("Refused"); };', /^WASM_BLOCKED: .*wasm-unsafe-eval/],
  ['globalThis.Buffer = { from: () => "not Node\'s" };', /^3$/],
])("a host with %s gets the right remedy, or loads", (restrict, outcome) => {
  expect(onHost(restrict, "return String(play());")).toMatch(outcome);
});

test("a 4 KB limit on synchronous loading is met by init()", () => {
  const limit = `
    const small = new WeakSet();
    const refuse = () => { throw new RangeError("disallowed on the main thread, if the buffer size is larger than 4KB"); };
    WebAssembly.Module = new Proxy(Module, { construct(_, [bytes]) {
      if (bytes.length > 4096) refuse();
      const module = new Module(bytes);
      small.add(module);
      return module;
    } });
    WebAssembly.Instance = new Proxy(Instance, { construct: (_, [module, imports]) => (small.has(module) ? new Instance(module, imports) : refuse()) });`;
  const body = "const before = play(); await library.init(); return [before, play(), play(100_000)];";
  expect(onHost(limit, body)).toEqual([expect.stringMatching(/^INIT_REQUIRED: .*init\(\)/), 3, 3]);
});

test("a host that can't compile from bytes takes the shipped module", () => {
  const noCompiling = `
    const precompiled = new Module(shipped("simd"));
    const refuse = () => { throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder"); };
    WebAssembly.Module = new Proxy(Module, { construct: refuse });
    WebAssembly.compile = refuse;`;
  const body = "const before = play(); await library.init(precompiled); return [before, play()];";
  expect(onHost(noCompiling, body)).toEqual([expect.stringMatching(/^WASM_BLOCKED: .*init\(module\)/), 3]);
});

test("init refuses anything but this release's module", async () => {
  for (const stranger of [null, "simd.wasm", new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))]) {
    await expect(init(stranger)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  }
});

test("the bundles use nothing that a loader may lack", () => {
  for (const name of ["index.js", "index.cjs", "wasm-bullet-pool.min.js"]) {
    // The parser's messages name two of them.
    expect(built(name).replace(/'import\.meta'|in import\(\)/g, "")).not.toMatch(
      /import\.meta|\bfetch\(|\brequire\(|\bimport\(|\beval\(|new Function|[\w\])]\s*\?\?=/,
    );
  }
});

test("it runs in jsdom, on that realm's arrays", () => {
  const { window } = new JSDOM("", { runScripts: "outside-only" });
  // jsdom lacks these two, which snapshots need.
  Object.assign(window, { TextEncoder, TextDecoder, outerBatch: new Float64Array(2) });
  window.eval(built("wasm-bullet-pool.min.js"));
  const script =
    "const pool = new WasmBulletPool.Pool({ capacity: 4 }); pool.acquireMany(2, outerBatch); pool.restore(pool.snapshot()); pool.releaseMany(outerBatch)";
  expect(window.eval(script)).toBe(2);
});

const USING = `
  const pool = new WasmBulletPool.Pool({ capacity: 1 });
  const handle = pool.acquire();
  const counts = [];
  {
    using ref = pool.ref(handle);
    counts.push(pool.refCount(ref.handle));
  }
  counts.push(pool.refCount(handle));
  pool.ref(handle).dispose();
  window.result = JSON.stringify([...counts, pool.refCount(handle), typeof Symbol.dispose]);`;

function withoutSymbolDispose(script) {
  const { window } = new JSDOM("", { runScripts: "outside-only" });
  window.eval(
    "{ const Real = Symbol; Symbol = Object.assign((name) => Real(name), { for: Real.for, iterator: Real.iterator, toStringTag: Real.toStringTag }); }",
  );
  window.eval(built("wasm-bullet-pool.min.js"));
  window.eval(script);
  return JSON.parse(window.result);
}

test("transpiled `using` works where there is no Symbol.dispose, with no global patched", async () => {
  const { code } = await transform(USING, { target: "es2020" });
  expect(withoutSymbolDispose(code)).toEqual([2, 1, 1, "undefined"]);
});

test("TypeScript's `using` works with the polyfill that it asks for, even one loaded after the package", () => {
  const { outputText } = ts.transpileModule(USING, { compilerOptions: { target: "es2020" } });
  expect(withoutSymbolDispose(`Symbol.dispose = Symbol("dispose"); ${outputText}`)).toEqual([2, 1, 1, "symbol"]);
});

test("it loads with no atob and no Buffer, and takes a module from another realm", async () => {
  const context = createContext({ stranger: new WebAssembly.Module(readFileSync("dist/simd.wasm")) });
  runInContext(built("wasm-bullet-pool.min.js"), context);
  const acquire = "new WasmBulletPool.Pool({ capacity: 3 }).acquireMany(9)";
  expect(runInContext(`[typeof atob, typeof Buffer, ${acquire}].join()`, context)).toBe("undefined,undefined,3");
  expect(await runInContext(`WasmBulletPool.init(stranger).then(() => ${acquire})`, context)).toBe(3);
});

test.runIf(process.platform === "linux")("a host that can't reserve a memory is told so", () => {
  const source = `
    import { init, Pool } from "wasm-bullet-pool";
    const codes = [await init().catch((error) => error.code)];
    try { new Pool({ capacity: 1 }); } catch (error) { codes.push(error.code); }
    console.log(codes.join());`;
  const limited = 'ulimit -v 4000000; exec "$0" --input-type=module -e "$1"';
  expect(run(ROOT, "sh", "-c", limited, process.execPath, source)).toBe("OUT_OF_MEMORY,OUT_OF_MEMORY");
});

test("two copies refuse each other's handles, and say why they refuse each other's objects", () => {
  const outcome = runInNode(`
    import { createRequire } from "node:module";
    const copies = [await import("wasm-bullet-pool"), createRequire(process.cwd() + "/")("./dist/index.cjs")];
    const [ours, theirs] = copies.map(({ BulletPool }) => new BulletPool({ capacity: 1 }));
    const [{ ObjectPool }, { PooledBullet }] = copies;
    const messages = [
      () => new ObjectPool({ create: () => new PooledBullet(), pool: ours }).acquire(),
      () => new ObjectPool({ create: Object, pool: theirs }),
      () => ours.collide(theirs),
      () => ours.move(1, theirs.createList()),
    ].map((attempt) => { try { attempt(); } catch (error) { return error.message; } });
    ours.acquire();
    console.log(JSON.stringify([ours.release(theirs.acquire()), ...messages]));`);
  expect(outcome).toEqual([false, ...Array(4).fill(expect.stringContaining("another copy of wasm-bullet-pool"))]);
});
