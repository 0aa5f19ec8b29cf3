// Makes docs/reference.md from the built declarations, so that it says what an editor shows on hover.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ENTRIES = {
  "wasm-bullet-pool": "index",
  "wasm-bullet-pool/deepool": "deepool",
  "wasm-bullet-pool/pixi": "pixi",
  ...Object.fromEntries(
    ["canvas", "pixi", "three", "phaser"].map((name) => [`wasm-bullet-pool/sprites/${name}`, `sprites-${name}`]),
  ),
};
const pathOf = (name) => fileURLToPath(new URL(`../dist/${name}.d.ts`, import.meta.url));

/** Without comments, modifiers and the pool's own type arguments, which say nothing here. */
function signatureOf(node) {
  const text = ts
    .createPrinter({ removeComments: true })
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
  const plain = ts.isGetAccessor(node) ? text.replace(/^get (\w+)\(\)/, "$1") : text;
  return plain.replace(/\b(declare|readonly) |<BulletFields<F, Used, Previous>>|;$/g, "").replace(/\s+/g, " ");
}

function docOf(symbol, checker) {
  const text = ts.displayPartsToString(symbol.getDocumentationComment(checker));
  if (!text) throw new Error(`${symbol.name} has no doc comment`);
  return text;
}

const isListed = (member) =>
  !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) &&
  !ts.isSetAccessor(member) &&
  !ts.isIndexSignatureDeclaration(member);

function describe(name, symbol, checker) {
  const [node] = symbol.declarations;
  const parts = [`### ${name}`, docOf(symbol, checker)];
  if (node.members) {
    const rows = node.members.filter(isListed).map((member) => {
      const doc = ts.isConstructorDeclaration(member)
        ? "Makes one."
        : docOf(checker.getSymbolAtLocation(member.name), checker);
      return `| \`${signatureOf(member).replaceAll("|", "\\|")}\` | ${doc.replaceAll("\n", " ")} |`;
    });
    if (rows.length) parts.push(["| member | |", "| --- | --- |", ...rows].join("\n"));
  } else if (name !== "PoolErrorCode" && name !== "default") {
    parts.splice(1, 0, `\`${signatureOf(node)}\``);
  }
  return parts.join("\n\n");
}

export function buildReference() {
  const program = ts.createProgram(Object.values(ENTRIES).map(pathOf), { target: ts.ScriptTarget.ES2022, types: [] });
  const checker = program.getTypeChecker();
  const sections = Object.entries(ENTRIES).flatMap(([specifier, file]) => {
    const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(pathOf(file))));
    const sorted = exports.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
    const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    const index = sorted.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(" · ");
    return [
      `## ${specifier}`,
      ...(file === "index" ? [index] : []),
      ...sorted
        .filter(({ name }) => name !== "SpriteOptions" || file === "sprites-pixi")
        .map((symbol) => describe(symbol.name, resolve(symbol), checker)),
    ];
  });
  return `${["# Reference", "Every public name. `npm run docs` makes this page from the doc comments in `src/`.", ...sections].join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync("docs/reference.md", buildReference());
