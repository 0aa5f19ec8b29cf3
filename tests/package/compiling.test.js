// Hosts that refuse to compile, and what compiling leaves behind. Each case needs a process of its own.
import { expect, test } from "vitest";
import { runInNode } from "../support/helpers.js";

/** `refuse` runs after the package's module is loaded, as a handler does in workerd. */
const inHost = (refuse, sources = ["x += sin(y)", "x *= 2"]) =>
  runInNode(`import { BulletPool, Program } from "wasm-bullet-pool";
    const pool = new BulletPool({ capacity: 9 });
    pool.spawn(1, 2, 3, 4);
    let attempts = 0;
    const refuse = (name, error, when = () => true) => {
      WebAssembly[name] = new Proxy(WebAssembly[name], {
        construct(target, values) {
          if (!when(values[0])) return new target(...values);
          attempts++;
          throw error;
        },
      });
    };
    ${refuse};
    const programs = ${JSON.stringify(sources)}.map((source) => new Program(pool, source));
    const packer = pool.createPacker(["x", "heading"]);
    for (const program of programs) program.run();
    packer.pack();
    const compiled = [...programs, packer].map((each) => each.isCompiled);
    console.log(JSON.stringify({ attempts, compiled, records: [...packer.data.subarray(0, 2)] }));`);

test.each([
  ["a CSP, or workerd in a handler", `refuse("Module", new WebAssembly.CompileError("no"))`],
  ["Safari under a CSP", `refuse("Instance", new EvalError("no"))`],
])("%s hears of one attempt, and the results are the same", (_, refuse) => {
  const { records, compiled } = inHost("");
  expect(compiled).toEqual([true, true, true]);
  expect(inHost(refuse)).toEqual({ attempts: 1, compiled: [false, false, false], records });
});

test("a module of ours that does not validate is an error, and no refusal", () => {
  const broken = `refuse("Module", new WebAssembly.CompileError("no")); WebAssembly.validate = () => false`;
  expect(() => inHost(broken)).toThrow("made invalid code");
});

test("a program that is too large for the host does not stop smaller ones", () => {
  const sources = ["x += sin(y + x);".repeat(200), "x *= 2"];
  const limited = inHost(`refuse("Module", new RangeError("large"), (bytes) => bytes.length > 4096)`, sources);
  expect(limited).toEqual({ ...inHost("", sources), attempts: 1, compiled: [false, true, true] });
});

test("thousands of dropped programs leave no memory behind", () => {
  const growth = runInNode(
    `import { BulletPool, Program } from "wasm-bullet-pool";
    const pool = new BulletPool({ capacity: 9 });
    pool.acquire();
    async function round() {
      for (let i = 0; i < 1500; i++) new Program(pool, "x += " + Math.random()).run();
      for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(() => resolve(gc())));
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    }
    const before = await round();
    console.log((await round()) - before);`,
    ["--expose-gc"],
  );
  expect(growth).toBeLessThan(500_000);
});

test("a pool that was made before any kernel was loaded takes a program, and joins a world of bullets", () => {
  const result = runInNode(`import { BulletPool, Pool, Program, World } from "wasm-bullet-pool";
    const plain = new Pool({ id: "plain", capacity: 4, fields: { hp: "f32" } });
    plain.acquireMany(3);
    const checksum = plain.checksum();
    const bullets = new BulletPool({ id: "bullets", capacity: 4 });
    const world = new World([plain, bullets]);
    const saved = world.snapshot();
    bullets.spawn(0, 0, 2, 0);
    bullets.step(1);
    const released = new Program(plain, "hp += 5; if (index == 1) release()").run();
    const played = [released, plain.columns.hp[2], bullets.columns.x[0]];
    world.restore(saved);
    console.log(JSON.stringify([...played, plain.checksum() === checksum, bullets.size]));`);
  expect(result).toEqual([1, 5, 2, true, 0]);
});
