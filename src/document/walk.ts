// Visiting and rewriting trees. Nothing here changes a node, so parsed trees can be shared and cached.
import type { Node, NodeOf } from "./tree.ts";

/** The fields of a node that hold other nodes, or the rows, cells and items that do, in reading order. */
function branchesOf(type: Node["type"] | undefined): string[] {
  return BRANCHES.get(type) ?? CONTENT;
}

const CONTENT = ["content"];
const BRANCHES = new Map<Node["type"] | undefined, string[]>([
  ["text", []],
  ["citation", ["items", "content"]],
  ["list", ["items"]],
  ["definitionList", ["items"]],
  ["table", ["head", "rows", "notes"]],
  ["float", ["content", "caption"]],
  ["theorem", ["title", "content"]],
  ["callout", ["title", "content"]],
  // Rows, cells and items have no type.
  [undefined, ["term", "prefix", "suffix", "definitions", "cells", "content"]],
]);

type Branching = Record<string, object[] | undefined>;

function typeOf(node: object): Node["type"] | undefined {
  return (node as Partial<Node>).type;
}

/** Calls `visit` on every node, parents first. It returns false to pass over a node's children. */
export function walk(nodes: readonly object[], visit: (node: Node) => unknown): void {
  for (const node of nodes) {
    const type = typeOf(node);
    if (type && visit(node as Node) === false) continue;
    for (const field of branchesOf(type)) {
      const branch = (node as Branching)[field];
      if (branch) walk(branch, visit);
    }
  }
}

export function findAll<Type extends Node["type"]>(nodes: readonly Node[], type: Type): NodeOf<Type>[] {
  const found: NodeOf<Type>[] = [];
  walk(nodes, (node) => node.type !== type || found.push(node as NodeOf<Type>));
  return found;
}

/** What takes a node's place: blocks for a block, inlines for an inline. Undefined keeps it, and goes on within it. */
export type Rewrite = (node: Node) => Node | Node[] | undefined;

export function rewrite<Item extends object>(nodes: readonly Item[], replace: Rewrite): Item[] {
  const rewritten: Item[] = [];
  for (const node of nodes) {
    const result = (typeOf(node) ? replace(node as Node) : undefined) ?? rewriteWithin(node, replace);
    if (Array.isArray(result)) for (const each of result) rewritten.push(each as Item);
    else rewritten.push(result as Item);
  }
  return rewritten;
}

/** A copy of the node, with its children rewritten. A node without children is returned as it is. */
export function rewriteWithin<Item extends object>(node: Item, replace: Rewrite): Item {
  let copy: Branching | undefined;
  for (const field of branchesOf(typeOf(node))) {
    const branch = (node as Branching)[field];
    if (!branch) continue;
    copy ??= { ...node } as Branching;
    copy[field] = rewrite(branch, replace);
  }
  return (copy ?? node) as Item;
}
