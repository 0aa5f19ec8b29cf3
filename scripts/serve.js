// Serves the demo, the examples, the manual and the benchmark page. `node scripts/serve.js PATH [--host]` prints where.
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const EXAMPLES = [
  "fireworks",
  "boss",
  "survivors",
  "towers",
  "rollback",
  "shooter",
  "playground",
  "pixi",
  "three",
  "phaser",
  "worker",
];
export const PAGES = ["", "bench/page/", ...EXAMPLES.map((name) => `examples/${name}/`)];

/** As static hosts do, since a page's links are relative to its folder. */
function addLastSlash(request, response, next) {
  const { pathname, search } = new URL(request.url, "http://localhost");
  if (![...PAGES, "docs/"].includes(`${pathname.slice(1)}/`)) return next();
  response.writeHead(302, { Location: `${pathname}/${search}` }).end();
}

/** It is rendered for each request, so an edit shows on reloading. */
async function serveManual(request, response, next) {
  const path = new URL(request.url, "http://localhost").pathname.slice(1).replace(/^docs\/$/, "docs/index.html");
  if (!/(^docs\/.*|\.js|^[A-Z]+)\.html$/.test(path)) return next();
  try {
    const page = (await import("./manual.js")).renderManual().get(path);
    if (page) response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(page);
    else next();
  } catch (error) {
    next(error);
  }
}

export async function serve({ host = "127.0.0.1", port = 0 } = {}) {
  const server = await createServer({
    configFile: false,
    root: ROOT,
    appType: "mpa",
    plugins: [
      { name: "pages", configureServer: ({ middlewares }) => void middlewares.use(addLastSlash).use(serveManual) },
    ],
    logLevel: "warn",
    // Named up front, or Vite would reload a page on meeting one.
    optimizeDeps: {
      noDiscovery: true,
      include: [
        "bitecs",
        "deepool",
        "phaser",
        "pixi.js",
        "simple-statistics",
        "three",
        "codemirror",
        "@codemirror/autocomplete",
        "@codemirror/lang-javascript",
        "@codemirror/lint",
        "@codemirror/theme-one-dark",
      ],
    },
    server: {
      host,
      port,
      watch: port ? undefined : null,
      // Isolation gives a page the browser's finest timer.
      headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
    },
  });
  await server.listen();
  const urls = [...server.resolvedUrls.local, ...server.resolvedUrls.network];
  return { origin: new URL(urls[0]).origin, urls, close: () => server.close() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { urls } = await serve({ host: process.argv.includes("--host") || undefined, port: 5173 });
  for (const url of urls) console.log(`Open ${url}${process.argv[2] ?? ""}`);
}
