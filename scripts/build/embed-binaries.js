// A rollup plugin that puts both builds in the bundle, and beside it as .wasm files.
// They are embedded as hexadecimal, which keeps bytes whole and so compresses better than base64.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const ID = "virtual:binaries";

/** Appends an empty custom section. */
const withSection = (binary, name) =>
  Buffer.concat([binary, Buffer.of(0, name.length + 1, name.length), Buffer.from(name)]);

export function embedBinaries(targets) {
  const builds = targets.map((target) => readFileSync(`build/${target}.wasm`));
  const buildId = createHash("sha256").update(Buffer.concat(builds)).digest("hex").slice(0, 8);
  const [simd, scalar] = builds.map((build) => withSection(build, buildId));
  const constants = { BUILD_ID: buildId, SIMD: simd.toString("hex"), SCALAR: scalar.toString("hex") };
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
