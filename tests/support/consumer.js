// A project outside the checkout, as a user would have.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function run(cwd, command, ...args) {
  // npm hands its own settings down to scripts, and they would point a nested npm at this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
  );
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}\n${stderr}`);
  return stdout.trim();
}

export class Consumer {
  folder = mkdtempSync(join(tmpdir(), "wasm-bullet-pool-"));

  constructor() {
    this.write("package.json", '{ "private": true }');
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
    return name;
  }

  run(command, ...args) {
    return run(this.folder, command, ...args);
  }

  /** Runs one of the checkout's development tools here. */
  tool(name, ...args) {
    return this.run(join(ROOT, "node_modules/.bin", name), ...args);
  }

  /** Returns the tarball. It packs dist/ as it is, since rebuilding would pull it from under the other tests. */
  installPacked() {
    this.run("mkdir", "source");
    this.run(
      "cp",
      "-R",
      ...["dist", "docs", "examples", "CHANGELOG.md", "CONTRIBUTING.md", "README.md", "LICENSE", "package.json"].map(
        (name) => join(ROOT, name),
      ),
      "source",
    );
    run(join(this.folder, "source"), "npm", "pkg", "delete", "scripts");
    const tarball = this.run("npm", "pack", "./source", "--silent");
    this.run("npm", "install", `./${tarball}`);
    return tarball;
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
