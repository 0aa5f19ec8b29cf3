// scripts/build/embed-binaries.js makes this module.
declare module "virtual:binaries" {
  /** The name of a custom section that only this release's binaries have. */
  export const BUILD_ID: string;
  /** The two builds, in hexadecimal. */
  export const SIMD: string;
  export const SCALAR: string;
}
