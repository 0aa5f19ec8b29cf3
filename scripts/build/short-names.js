// Users' minifiers can't shorten a property, since they don't know who reads it. So the build shortens those that
// only this package reads, the module's exports among them. The source maps have the real names.
import { minify } from "terser";
import ts from "typescript";

/** Declared in src/, but read or written by the module or the engine. */
const FOREIGN = ["outbox", "flush", "BYTES_PER_ELEMENT", "captureStackTrace", "Buffer", "from"];
/** A user's subclass of one of these may have short fields of its own, so their names get a "$". */
const EXTENSIBLE = ["Pool", "BulletPool", "ObjectPool"];
const LETTERS = "tseinrohacludfpmgbvwkjqzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function forEachNode(node, visit) {
  visit(node);
  node.forEachChild((child) => {
    forEachNode(child, visit);
  });
}

const isMember = (node) =>
  (ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent)) &&
  node.name &&
  ts.isIdentifier(node.name);
const isPrivate = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;

/** The property that a node reads or gives a value to, if it is such a node. */
function propertyOf(checker, node) {
  if (ts.isPropertyAccessExpression(node)) return checker.getSymbolAtLocation(node.name);
  if (ts.isBindingElement(node))
    return checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText());
  if (ts.isObjectLiteralElement(node) && node.name && ts.isObjectLiteralExpression(node.parent)) {
    return checker.getContextualType(node.parent)?.getProperty(node.name.getText());
  }
}

function* shortNames(taken) {
  for (const first of ["", ...LETTERS]) {
    for (const last of LETTERS) if (!taken.has(first + last)) yield first + last;
  }
}

/** Maps each member that is in neither the public declarations nor the standard library to a short name. */
export function findShortNames(declarations) {
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
    ts.sys,
    ".",
  );
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const members = new Set();
  const kept = new Set(FOREIGN);
  const inheritable = new Set();
  const uses = new Map();
  for (const file of fileNames) {
    forEachNode(program.getSourceFile(file), (node) => {
      if (node.parent && isMember(node)) members.add(node.name.text);
      if (node.parent && isMember(node) && EXTENSIBLE.includes(node.parent.name?.text)) inheritable.add(node.name.text);
      if (ts.isIdentifier(node)) uses.set(node.text, (uses.get(node.text) ?? 0) + 1);
      const property = propertyOf(checker, node);
      if (
        property?.declarations?.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()))
      )
        kept.add(property.name);
    });
  }
  forEachNode(ts.createSourceFile("public.d.ts", declarations, ts.ScriptTarget.Latest, true), (node) => {
    if (node.parent && isMember(node) && !isPrivate(node)) kept.add(node.name.text);
  });
  const supply = shortNames(kept);
  const commonestFirst = [...members].filter((name) => !kept.has(name)).sort((a, b) => uses.get(b) - uses.get(a));
  return new Map(commonestFirst.map((name) => [name, (inheritable.has(name) ? "$" : "") + supply.next().value]));
}

export function shortenNames(names) {
  return {
    name: "shorten-names",
    async renderChunk(code) {
      if (names.size === 0) return null;
      const props = Object.fromEntries([...names].map(([name, short]) => [`$${name}`, short]));
      return minify(code, {
        compress: false,
        mangle: {
          toplevel: false,
          properties: { builtins: true, regex: new RegExp(`^(${[...names.keys()].join("|")})$`) },
        },
        nameCache: { props: { props } },
        format: { max_line_len: 120, preserve_annotations: true },
        sourceMap: true,
      });
    },
  };
}
