// Makes the module's record of where each column of assembly/abi/columns.ts is.
import { readFileSync, writeFileSync } from "node:fs";

const BANNER = "// Made by scripts/build/columns.js. Do not edit.\n";

/** A table is JavaScript, but for its `as const`. */
export const importTable = (path) =>
  import(`data:text/javascript,${encodeURIComponent(readFileSync(path, "utf8").replace("as const", ""))}`);

export async function generateColumns() {
  const { BULLET_COLUMNS } = await importTable("assembly/abi/columns.ts");
  const fields = Object.keys(BULLET_COLUMNS).map((name) => `  ${name}: usize;\n`);
  writeFileSync(
    "assembly/abi/columns.generated.ts",
    `${BANNER}@unmanaged\nexport class ColumnAddresses {\n${fields.join("")}}\n`,
  );
}
