// Finds and starts the browsers that the tests and the benchmark use. Nothing is downloaded.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BROWSERS = {
  chromium: { setting: "CHROMIUM_PATH", commands: ["chromium", "chromium-browser", "google-chrome"] },
  firefox: { setting: "FIREFOX_PATH", commands: ["firefox-esr", "firefox"] },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);

export function findBrowser(name) {
  const { setting, commands } = BROWSERS[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = process.env[setting]
    ? [process.env[setting]]
    : commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  return candidates.find((path) => existsSync(path));
}

export function describeMissing(name) {
  return `${name} was not found. Put it on PATH, or set ${BROWSERS[name].setting}.`;
}

const CHROMIUM_FLAGS = [
  "--disable-quic",
  "--disable-component-update",
  // WebGL in software, for machines with no GPU.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Chromium refuses to start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export async function launchBrowser(name, flags = []) {
  const executablePath = findBrowser(name);
  if (!executablePath) throw new Error(describeMissing(name));
  const { launch } = await import("puppeteer-core");
  const options = name === "firefox" ? { browser: "firefox" } : { args: [...CHROMIUM_FLAGS, ...flags] };
  return launch({ executablePath, protocolTimeout: 900_000, ...options });
}
