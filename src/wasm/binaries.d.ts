// scripts/build/embed-binaries.js makes this module.
declare module "virtual:binaries" {
  /** A binary: pieces of its own as text, and the ranges that it shares with another. */
  export type Pieces = readonly (string | readonly [start: number, length: number])[];

  /** The name of a custom section that only this release's binaries have. */
  export const BUILD_ID: string;
  export const IS_DEBUG: boolean;
  /** Every byte, commonest first. */
  export const RANKED_BYTES: readonly number[];
  export const POOL_SIMD: Pieces;
  /** These two share with `POOL_SIMD`. */
  export const POOL_SCALAR: Pieces;
  export const SIMD: Pieces;
  /** This shares with `SIMD`. */
  export const SCALAR: Pieces;
}
