// A rollup plugin that puts both builds in the bundle as text, and beside it as .wasm files.
//
// Base64 would hide from gzip that the two builds are mostly the same, since it spells a byte differently at
// each offset. Here a byte is spelt by its rank in frequency: the commonest 86 as one character from "(" up,
// and the rest as "$" or "%" and such a character. src/wasm/binary.ts decodes it.
import { readFileSync } from "node:fs";

const ID = "virtual:binaries";
const FIRST = "(".charCodeAt(0);
const SINGLES = 86;

const read = (build) => readFileSync(`build/${build}.wasm`);

function rankBytes(binaries) {
  const counts = new Array(256).fill(0);
  for (const binary of binaries) for (const byte of binary) counts[byte]++;
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
}

function encode(binary, bytesByRank) {
  const spellings = [];
  bytesByRank.forEach((byte, rank) => {
    spellings[byte] = ["", "$", "%"][Math.floor(rank / SINGLES)] + String.fromCharCode(FIRST + (rank % SINGLES));
  });
  return JSON.stringify(Array.from(binary, (byte) => spellings[byte]).join(""));
}

export function embedBinaries() {
  return {
    name: "embed-binaries",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load(id) {
      if (id !== `\0${ID}`) return null;
      const [simd, scalar] = [read("simd"), read("scalar")];
      const bytesByRank = rankBytes([simd, scalar]);
      return [
        `export const SIMD = ${encode(simd, bytesByRank)};`,
        `export const SCALAR = ${encode(scalar, bytesByRank)};`,
        `export const BYTES_BY_RANK = [${bytesByRank}];`,
      ].join("\n");
    },
    generateBundle({ format }) {
      if (format !== "es") return;
      for (const build of ["simd", "scalar"])
        this.emitFile({ type: "asset", fileName: `${build}.wasm`, source: read(build) });
    },
  };
}
