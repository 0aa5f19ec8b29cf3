// Makes the interpreter's loop for each row of assembly/abi/operations.ts.
import { writeFileSync } from "node:fs";
import { importTable } from "./columns.js";

const BANNER = "// Made by scripts/build/operations.js. Do not edit.\n";
const TYPES = { f: "f32", i: "i32", m: "i32", u: "u32", d: "f64", l: "u64" };
const bytesOf = (letter) => ("dl".includes(letter) ? 8 : 4);

function caseOf([shape, , lane, vector], number) {
  const [inputs, [result]] = shape.split(":").map((letters) => [...letters]);
  const reads = (read) => inputs.map((letter, i) => `const ${"abc"[i]} = ${read(letter, `${"abc"[i]}At`)}; `).join("");
  const oneByOne = `for (let i: usize = 0; i < lanes; i++) { ${reads((letter, from) => `load<${TYPES[letter]}>(${from} + i * ${bytesOf(letter)})`)}store<${TYPES[result]}>(to + i * ${bytesOf(result)}, ${lane}); }`;
  const inFours = `for (let at: usize = 0; at < lanes * ${bytesOf(result)}; at += 16) { ${reads((_, from) => `v128.load(${from} + at)`)}v128.store(to + at, ${vector}); }`;
  return `    case ${number}: ${vector ? `if (ASC_FEATURE_SIMD) { ${inFours} } else { ${oneByOne} }` : oneByOne} break;\n`;
}

export async function generateOperations() {
  const { OPERATIONS } = await importTable("assembly/abi/operations.ts");
  const signature = "operation: i32, n: i32, to: usize, aAt: usize, bAt: usize, cAt: usize, lanes: usize";
  const cases = Object.values(OPERATIONS).map(caseOf).join("");
  writeFileSync(
    "assembly/program/operations.generated.ts",
    `${BANNER}export function operate(${signature}): void {\n  switch (operation) {\n${cases}  }\n}\n`,
  );
}
