// scripts/build/embed-binaries.js makes this module.
declare module "virtual:binaries" {
  /** The name of a custom section that only this release's binaries have. */
  export const BUILD_ID: string;
  export const SIMD_BYTES: number;
  export const SCALAR_BYTES: number;
  /** assembly/unpack/lzma.ts, compiled, in base64. */
  export const UNPACKER: string;
  /** The SIMD build and then the scalar one, as an LZMA stream in base64. */
  export const PACKED: string;
}
