// scripts/embed-binaries.js makes this module during the build.
declare module "virtual:binaries" {
  export const SIMD: string;
  export const SCALAR: string;
  /** The 256 byte values, the most frequent first. */
  export const BYTES_BY_RANK: readonly number[];
}
