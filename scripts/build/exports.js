// An asc transform. It writes the wrapper's type for the module's exports, and the byte offsets of its exported records.
import { writeFileSync } from "node:fs";
import { ElementKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

const BANNER = "// Made by scripts/build/exports.js. Do not edit.\n";

/** The module takes a boolean as 0 or 1, and returns one that way. */
function signatureOf(name, { declaration: { signature } }) {
  const typeOf = (node, flag) => ({ bool: flag, void: "void" })[node.range.toString()] ?? "number";
  const parameters = signature.parameters.map((each) => `${each.name.text}: ${typeOf(each.type, "boolean")}`);
  return `  ${name}(${parameters.join(", ")}): ${typeOf(signature.returnType, "0 | 1")};\n`;
}

function offsetsOf(record) {
  const fields = [...record.members].filter(([, member]) => member.instance?.isField);
  const offsets = fields.map(([name, { instance }]) => `${name}: ${instance.memoryOffset}`);
  const name = record.name.replace(/\B[A-Z]/g, "_$&").toUpperCase();
  return `export const ${name} = { ${offsets.join(", ")}, BYTES: ${record.nextMemoryOffset} } as const;\n`;
}

export default class GenerateExports extends Transform {
  afterCompile() {
    const { filesByName, instancesByName } = this.program;
    const exported = [...filesByName.get("assembly/index").exports];
    const functions = (ofPool) =>
      exported
        .filter(([, each]) => each.internalName.startsWith("assembly/pool/") === ofPool)
        .map(([name, each]) => signatureOf(name, each))
        .join("");
    const isExportedRecord = (element) =>
      element.kind === ElementKind.Class &&
      element.internalName.startsWith("assembly/") &&
      element.prototype.parent.exports?.has(element.name);
    const records = [...instancesByName.values()].filter(isExportedRecord).map(offsetsOf);
    writeFileSync(
      "src/wasm/exports.generated.ts",
      `${BANNER}export interface Wasm {\n${functions(true)}}\n\nexport interface Kernels extends Wasm {\n${functions(false)}}\n\n${records.sort().join("")}`,
    );
  }
}
