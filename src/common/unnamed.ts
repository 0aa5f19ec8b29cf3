const COUNTER = /* @__PURE__ */ Symbol.for("wasm-bullet-pool.pools");
const ownCounter = { pools: 0 };

/** The count is global, so that two copies of the package in one program don't give the same salts. */
export function countUnnamedPool(): number {
  const host = globalThis as { [COUNTER]?: typeof ownCounter };
  if (!host[COUNTER]) Reflect.defineProperty(host, COUNTER, { value: ownCounter });
  return (host[COUNTER] ?? ownCounter).pools++;
}
