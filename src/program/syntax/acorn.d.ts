// scripts/build/embed-parser.js makes this module.
declare module "virtual:acorn" {
  export function loadParser(): typeof import("acorn").Parser;
}
