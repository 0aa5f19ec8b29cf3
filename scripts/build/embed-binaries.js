// A rollup plugin that puts both builds in the bundle, and beside it as .wasm files.
// They are embedded as hexadecimal, which keeps bytes whole and so compresses better than base64.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const ID = "virtual:binaries";

/** Appends an empty custom section. */
const withSection = (binary, name) =>
  Buffer.concat([binary, Buffer.of(0, name.length + 1, name.length), Buffer.from(name)]);

const LEAST_SHARED = 24;

/** Most of the scalar build is also in the SIMD one. This gives its own hexadecimal, and `[start, end]` of the other's. */
function inTermsOf(simd, scalar) {
  const keyAt = (binary, at) => binary.toString("latin1", at, at + LEAST_SHARED);
  const starts = new Map(Array.from(simd, (_, at) => [keyAt(simd, at), at]));
  const parts = [];
  for (let at = 0; at < scalar.length; ) {
    const start = starts.get(keyAt(scalar, at));
    if (start === undefined) {
      parts.push(`${typeof parts.at(-1) === "string" ? parts.pop() : ""}${scalar.toString("hex", at, ++at)}`);
      continue;
    }
    let end = start;
    for (; at < scalar.length && simd[end] === scalar[at]; at++) end++;
    parts.push([2 * start, 2 * end]);
  }
  return parts;
}

export function embedBinaries(targets) {
  const builds = targets.map((target) => readFileSync(`build/${target}.wasm`));
  const buildId = createHash("sha256").update(Buffer.concat(builds)).digest("hex").slice(0, 8);
  const [simd, scalar] = builds.map((build) => withSection(build, buildId));
  const constants = {
    BUILD_ID: buildId,
    IS_DEBUG: targets[0].endsWith("-debug"),
    SIMD: simd.toString("hex"),
    SCALAR: inTermsOf(simd, scalar),
  };
  return {
    name: "embed-binaries",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load: (id) =>
      id === `\0${ID}`
        ? Object.entries(constants)
            .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
            .join("\n")
        : null,
    generateBundle({ format }) {
      if (format !== "es") return;
      for (const [name, source] of Object.entries({ simd, scalar }))
        this.emitFile({ type: "asset", fileName: `${name}.wasm`, source });
    },
  };
}
