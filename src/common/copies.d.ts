// scripts/build/copies.js makes these modules.
declare module "copies:*" {
  const copies: readonly unknown[];
  export default copies;
}
