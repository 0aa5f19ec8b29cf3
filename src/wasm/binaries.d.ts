// scripts/build/embed-binaries.js makes this module.
declare module "virtual:binaries" {
  /** The name of a custom section that only this release's binaries have. */
  export const BUILD_ID: string;
  export const IS_DEBUG: boolean;
  /** The SIMD build, in hexadecimal. */
  export const SIMD: string;
  /** The scalar build: pieces of its own, and the ranges of `SIMD` that it shares. */
  export const SCALAR: readonly (string | readonly [start: number, end: number])[];
}
