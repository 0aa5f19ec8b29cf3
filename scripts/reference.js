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

/** What the types that only check names and arguments come down to. */
const PLAIN = {
  ...Object.fromEntries(["ColumnName", "NameOf", "MethodName", "FieldPath"].map((name) => [name, "string"])),
  ...Object.fromEntries(["ArgumentsOf", "ConstructorParameters"].map((name) => [name, "unknown[]"])),
  InstanceType: "T",
  ...Object.fromEntries(["WithColumns", "AnyPool"].map((name) => [name, "Pool"])),
  NamesOfType: "string",
  Drawn: "BulletPool | ObjectPool",
  Pick: "ObjectPool",
};
const CONTAINERS = ["Record", "Partial", "IterableIterator", "ArrayLike", "Promise"];

/** A signature for people. An editor shows the whole one. */
function signatureOf(root, checker) {
  const named = (name, types) => ts.factory.createTypeReferenceNode(name, types);
  function simplify(node) {
    if (ts.isTypeParameterDeclaration(node)) return undefined;
    if (ts.isParenthesizedTypeNode(node) && ts.isIntersectionTypeNode(node.type)) return simplify(node.type);
    if (ts.isConditionalTypeNode(node)) return simplify(node.falseType);
    if (ts.isIntersectionTypeNode(node)) return simplify(node.types[0]);
    if (ts.isMappedTypeNode(node)) return named("object");
    if (node.operator === ts.SyntaxKind.KeyOfKeyword) return named("string");
    if (!ts.isTypeReferenceNode(node)) return ts.visitEachChild(node, simplify, undefined);
    const name = node.typeName.getText();
    const [declaration] = checker.getSymbolAtLocation(node.typeName)?.declarations ?? [];
    const limit = name !== "T" && declaration && ts.isTypeParameterDeclaration(declaration) && declaration.constraint;
    if (limit) return simplify(limit);
    if (["Readonly", "Exclude", "NoInfer"].includes(name)) return simplify(node.typeArguments[0]);
    return named(PLAIN[name] ?? name, CONTAINERS.includes(name) ? node.typeArguments.map(simplify) : undefined);
  }
  const printer = ts.createPrinter({ removeComments: true });
  const text = printer.printNode(ts.EmitHint.Unspecified, simplify(root), root.getSourceFile());
  const plain = ts.isGetAccessor(root) ? text.replace(/^get (\w+)\(\)/, "$1") : text;
  return plain.replace(/\b(declare|readonly) |<>|;$/g, "").replace(/\s+/g, " ");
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
      return `| \`${signatureOf(member, checker).replaceAll("|", "\\|")}\` | ${doc.replaceAll("\n", " ")} |`;
    });
    if (rows.length) parts.push(["| member | |", "| --- | --- |", ...rows].join("\n"));
  } else if (name !== "PoolErrorCode" && name !== "default") {
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const words = type.isUnion() ? type.types.map((each) => each.isStringLiteral() && `"${each.value}"`) : [false];
    const signature = words.every(Boolean) ? `type ${name} = ${words.join(" | ")}` : signatureOf(node, checker);
    // What is left of a computed type says less than its sentence does.
    if (!/^type \w+ = \w+$/.test(signature)) parts.splice(1, 0, `\`${signature}\``);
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
