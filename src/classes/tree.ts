// Small questions about acorn's trees.
import type * as Syntax from "acorn";

export type Tree = Syntax.AnyNode;

export const childrenOf = (node: Tree): Tree[] =>
  Object.values(node)
    .flat()
    .filter((each) => typeof each?.type === "string");

export const isSelf = (node: Tree | undefined): boolean => node?.type === "ThisExpression" || node?.type === "Super";

export const hasOwnThis = ({ type }: Tree): boolean => type === "FunctionExpression" || type === "FunctionDeclaration";

/** A node and all that it holds, but for what is inside those that `isClosed` picks. */
export function nodesIn(root: Tree, isClosed: (node: Tree) => boolean = () => false): Tree[] {
  const nodes = [root];
  for (const node of nodes)
    if (node === root || !isClosed(node)) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

export const nameOf = (node: Tree | undefined): string | undefined =>
  node?.type === "Identifier" ? node.name : undefined;

/** The `x` of `this.x` or `super.x`. */
export const fieldOf = (node: Tree): string | undefined =>
  node.type === "MemberExpression" && isSelf(node.object) && !node.computed ? nameOf(node.property) : undefined;
