// An author's own HTML as nodes, so that its text, tables and pictures are printed.
import { asBlocks, isBlock } from "../document/flow.ts";
import { Fragment, isHtml } from "../document/html/fragment.ts";
import type { Inline, Node } from "../document/tree.ts";
import { rewrite, rewriteWithin } from "../document/walk.ts";

export function withHtmlRead<Item extends Node>(nodes: Item[]): Item[] {
  const isOwn = (node: Node): boolean => isHtml(node) && !node.isExplicit;
  return rewrite(nodes, function read(node): Node | Node[] | undefined {
    if (node.type === "rawBlock" && isOwn(node)) return asBlocks(new Fragment([node]).nodes);
    const line = node.type === "paragraph" || node.type === "plain" ? node : undefined;
    if (!line?.content.some(isOwn)) return undefined;
    const { content } = rewriteWithin(line, read);
    const parsed = new Fragment(content.filter((piece) => isOwn(piece) || !isHtml(piece))).nodes;
    return parsed.some(isBlock) ? asBlocks(parsed) : { ...line, content: parsed as Inline[] };
  });
}
