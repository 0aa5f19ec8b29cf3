// Makes the module's record of where each column of assembly/abi/columns.ts is.
import { readFileSync, writeFileSync } from "node:fs";

const BANNER = "// Made by scripts/build/columns.js. Do not edit.\n";

export async function generateColumns() {
  const table = readFileSync("assembly/abi/columns.ts", "utf8").replace("as const", "");
  const { BULLET_COLUMNS } = await import(`data:text/javascript,${encodeURIComponent(table)}`);
  const fields = Object.keys(BULLET_COLUMNS).map((name) => `  ${name}: usize;\n`);
  writeFileSync(
    "assembly/abi/columns.generated.ts",
    `${BANNER}@unmanaged\nexport class ColumnAddresses {\n${fields.join("")}}\n`,
  );
}
