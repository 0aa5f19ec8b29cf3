import { BYTES_BY_RANK, SCALAR, SIMD } from "virtual:binaries";

/** scripts/embed-binaries.js describes the encoding. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    let rank = text.charCodeAt(i) - 40;
    if (rank < 0) rank = (rank + 5) * 86 + text.charCodeAt(++i) - 40;
    bytes[length++] = BYTES_BY_RANK[rank];
  }
  return bytes.subarray(0, length);
}

/** The SIMD build if this engine can run it, or else the scalar one. */
export function embeddedBinary(): Uint8Array<ArrayBuffer> {
  const simd = decode(SIMD);
  return WebAssembly.validate(simd) ? simd : decode(SCALAR);
}
