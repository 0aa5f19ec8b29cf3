// A rollup plugin that puts the builds in the bundle, and the whole ones beside it as .wasm files.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const ID = "virtual:binaries";
const LEAST_SHARED = 16;

/** Appends an empty custom section. */
const withSection = (binary, name) =>
  Buffer.concat([binary, Buffer.of(0, name.length + 1, name.length), Buffer.from(name)]);

/** The bytes, commonest first. src/wasm/binary.ts explains how they are spelt. */
function rankBytes(binary) {
  const counts = new Uint32Array(256);
  for (const byte of binary) counts[byte]++;
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

const spellRank = (rank) => ["", "!", " "][Math.floor(rank / 92)] + String.fromCharCode(35 + (rank % 92));

/** Much of a binary is also in `base`. This gives its own bytes, and `[start, length]` of the other's. */
function inTermsOf(base, binary, spellings) {
  const keyAt = (bytes, at) => bytes.toString("latin1", at, at + LEAST_SHARED);
  const starts = new Map(Array.from(base, (_, at) => [keyAt(base, at), at]));
  const parts = [];
  for (let at = 0; at < binary.length; ) {
    const start = starts.get(keyAt(binary, at));
    if (start === undefined) {
      parts.push(`${typeof parts.at(-1) === "string" ? parts.pop() : ""}${spellings.get(binary[at++])}`);
      continue;
    }
    let end = start;
    for (; at < binary.length && base[end] === binary[at]; at++) end++;
    parts.push([start, end - start]);
  }
  return parts;
}

export function embedBinaries(targets) {
  const read = (suffix) => targets.map((target) => readFileSync(`build/${target}${suffix}.wasm`));
  const buildId = createHash("sha256")
    .update(Buffer.concat(read("")))
    .digest("hex")
    .slice(0, 8);
  const [simd, scalar] = read("").map((build) => withSection(build, buildId));
  const [poolSimd, poolScalar] = read("-pool");
  const ranked = rankBytes(simd);
  const spellings = new Map(ranked.map((byte, rank) => [byte, spellRank(rank)]));
  const constants = {
    BUILD_ID: buildId,
    IS_DEBUG: targets[0].endsWith("-debug"),
    RANKED_BYTES: ranked,
    POOL_SIMD: inTermsOf(Buffer.of(), poolSimd, spellings),
    POOL_SCALAR: inTermsOf(poolSimd, poolScalar, spellings),
    SIMD: inTermsOf(poolSimd, simd, spellings),
    SCALAR: inTermsOf(simd, scalar, spellings),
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
