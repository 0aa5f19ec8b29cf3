import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { BROWSER_NAMES } from "../../scripts/browsers.js";
import { describeInBrowser } from "../support/browser.js";
import { CROWD_CHECKSUM, EVERYTHING_CHECKSUM, FUNCTIONS_CHECKSUM } from "../support/scenes.js";

const BLANK = "/tests/fixtures/blank.html";

const TRY_A_POOL = `
  try {
    document.title = new WasmBulletPool.Pool({ capacity: 3 }).acquireMany(9);
  } catch (error) {
    document.title = error.code + ": " + error.message;
  }`;

async function serveUnderPolicy(policy) {
  const files = {
    "/": [
      "text/html",
      '<link rel="icon" href="data:,"><script src="/library.js"></script><script src="/try.js"></script>',
    ],
    "/library.js": ["text/javascript", readFileSync(new URL("../../dist/wasm-bullet-pool.min.js", import.meta.url))],
    "/try.js": ["text/javascript", TRY_A_POOL],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain", ""];
    response.writeHead(200, { "Content-Type": type, "Content-Security-Policy": policy, Connection: "close" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

for (const name of BROWSER_NAMES) {
  describeInBrowser(name, (open) => {
    test("the long scenes and a program's functions give Node's checksums, compiled, interpreted and in the scalar build", () =>
      open(BLANK, async (page) => {
        const checksums = await page.evaluate(`(async () => {
          const [library, { playCrowd, playEverything, playFunctions }] = [await import("/dist/index.js"), await import("/tests/support/scenes.js")];
          const play = (used = library) => [playEverything(used), playCrowd(used), playFunctions(used)];
          class Program extends library.Program {
            constructor(pool, source, options) {
              super(pool, source, { ...options, compile: false });
            }
          }
          const simd = [play(), play({ ...library, Program })];
          await library.init(await WebAssembly.compileStreaming(fetch("/dist/scalar.wasm")));
          return [...simd, play()];
        })()`);
        expect(checksums).toEqual(Array(3).fill([EVERYTHING_CHECKSUM, CROWD_CHECKSUM, FUNCTIONS_CHECKSUM]));
      }));

    test("10,000 small pools live at once, and large ones come and go", () =>
      open(BLANK, async (page) => {
        const sizes = await page.evaluate(`import("/dist/index.js").then(({ BulletPool }) => {
          const pools = Array.from({ length: 10000 }, () => new BulletPool({ capacity: 256 }));
          for (const pool of pools) pool.acquire();
          for (let i = 0; i < 400; i++) new BulletPool({ capacity: 50000 }).acquire();
          return pools.reduce((sum, pool) => sum + pool.size, 0);
        })`);
        expect(sizes).toBe(10_000);
      }));

    test.each([
      ["script-src 'self'", /^WASM_BLOCKED: .*'wasm-unsafe-eval'/],
      ["script-src 'self' 'wasm-unsafe-eval'", /^3$/],
    ])("under the header Content-Security-Policy: %s", async (policy, title) => {
      const server = await serveUnderPolicy(policy);
      const check = async (page) => expect(await page.title()).toMatch(title);
      await open(`http://127.0.0.1:${server.address().port}/`, check, { allowErrors: true }).finally(() =>
        server.close(),
      );
    });
  });
}
