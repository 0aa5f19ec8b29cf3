// A rollup plugin that puts both builds in the bundle, and beside it as .wasm files.
// They are embedded as one LZMA stream, SIMD first, which takes a sixth less than gzip can make of them.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import binaryen from "binaryen";
import { compress } from "lzma1";

const ID = "virtual:binaries";
const LZMA_HEADER_BYTES = 13;

function renameExports(binary, names) {
  if (names.size === 0) return binary;
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.BulkMemory | binaryen.Features.SignExt);
  const exports = Array.from({ length: module.getNumExports() }, (_, i) =>
    binaryen.getExportInfo(module.getExportByIndex(i)),
  );
  for (const { name } of exports) module.removeExport(name);
  for (const { kind, name, value } of exports) {
    module[kind === binaryen.ExternalGlobal ? "addGlobalExport" : "addFunctionExport"](value, names.get(name) ?? name);
  }
  return module.emitBinary();
}

/** Appends an empty custom section. */
const withSection = (binary, name) =>
  Buffer.concat([binary, Buffer.of(0, name.length + 1, name.length), Buffer.from(name)]);

export function embedBinaries(targets, names) {
  const builds = targets.map((target) => renameExports(readFileSync(`build/${target}.wasm`), names));
  const buildId = createHash("sha256").update(Buffer.concat(builds)).digest("hex").slice(0, 8);
  const [simd, scalar] = builds.map((build) => withSection(build, buildId));
  const constants = {
    BUILD_ID: buildId,
    SIMD_BYTES: simd.length,
    SCALAR_BYTES: scalar.length,
    UNPACKER: readFileSync("build/unpack.wasm", "base64"),
    PACKED: Buffer.from(compress(Buffer.concat([simd, scalar]), 9).subarray(LZMA_HEADER_BYTES)).toString("base64"),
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
