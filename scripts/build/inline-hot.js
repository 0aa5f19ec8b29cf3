// An asc transform. What the hot loops call, and what must not be a call, is inlined here in every build: each function on
// lanes, and any whose doc comment has an @inline tag. Neither tsc nor Biome can parse the decorator on a function.
import { Node, NodeKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

function isHot({ signature, range }) {
  const before = range.source.text.slice(0, range.start);
  return (
    /\b(Lanes|Mask)\b/.test(signature.range.toString()) || /@inline\s*\*\/\s*(export\s*)?$/.test(before.slice(-40))
  );
}

export default class InlineHot extends Transform {
  afterParse({ sources }) {
    for (const source of sources.filter(({ internalPath }) => /^(assembly|~lib\/lanes)\//.test(internalPath))) {
      for (const statement of source.statements) {
        if (statement.kind !== NodeKind.FunctionDeclaration || !isHot(statement)) continue;
        statement.decorators = [
          Node.createDecorator(Node.createIdentifierExpression("inline", statement.range), null, statement.range),
        ];
      }
    }
  }
}
