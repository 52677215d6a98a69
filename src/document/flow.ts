// HTML and LaTeX give words and blocks in one stream, which this parts into paragraphs.
import { joinedTexts, plain } from "./nodes.ts";
import type { Block, Inline, Node } from "./tree.ts";

const BLOCK_TYPES = new Set<Node["type"]>([
  ...(["paragraph", "plain", "heading", "codeBlock", "blockQuote", "list", "definitionList", "table", "div"] as const),
  ...(["horizontalRule", "rawBlock", "float", "plot", "theorem", "callout", "bibliography", "pageBreak"] as const),
  "shortcode",
]);

/** It only ends a paragraph. */
export const PARAGRAPH_END = plain();

export function isBlock(node: Node): node is Block {
  return BLOCK_TYPES.has(node.type);
}

export function asBlocks(nodes: Node[]): Block[] {
  const found: Block[] = [];
  let line: Inline[] = [];
  for (const node of [...nodes, PARAGRAPH_END]) {
    if (!isBlock(node)) {
      line.push(node);
      continue;
    }
    const content = trimmed(line);
    if (content.length > 0) found.push({ type: "paragraph", content });
    if (node !== PARAGRAPH_END) found.push(node);
    line = [];
  }
  return found;
}

/** What a cell holds. A lone paragraph needs no space around it, and several are its lines. */
export function asCell(nodes: Node[]): Block[] {
  const blocks = asBlocks(nodes).flatMap(unwrapped);
  const lines = blocks.flatMap((block) =>
    block.type === "paragraph" || block.type === "plain" ? [block.content] : [],
  );
  if (lines.length === 0 || lines.length < blocks.length) return blocks;
  return [plain(lines.map((line, at) => [at > 0 && { type: "lineBreak" }, line]))];
}

/** The words of any paragraphs among the nodes, as one line. */
export function asLine(nodes: Node[]): Inline[] {
  const words = (node: Node): Inline[] => {
    if (!isBlock(node)) return [node];
    return "content" in node ? [{ type: "text", text: " " }, ...(node.content as Node[]).flatMap(words)] : [];
  };
  return trimmed(nodes.flatMap(words));
}

/** What a div holds, if the div itself does nothing. */
export function unwrapped(block: Block): Block[] {
  const isIdle = block.type === "div" && !block.id && !block.classes?.length && !block.attributes && !block.tag;
  return isIdle ? block.content.flatMap(unwrapped) : [block];
}

/** With neighbouring texts joined, and no space or line break at either end. A wide space stays, as it indents. */
export function trimmed(line: Inline[]): Inline[] {
  const joined = joinedTexts(line);
  const isShown = (node: Inline): boolean =>
    node.type === "text" ? node.text.trim() !== "" : node.type !== "lineBreak";
  const start = joined.findIndex(isShown);
  if (start < 0) return [];
  const before = joined[start - 1];
  const isIndented = before?.type === "text" && before.text.includes("\u2003");
  const kept = joined.slice(start - Number(isIndented), joined.findLastIndex(isShown) + 1);
  return kept.map((node, at) => {
    if (node.type !== "text") return node;
    const spaced = node.text.replace(/ {2,}/g, " ");
    const text = at === 0 ? spaced.replace(/^[ \n]+|(?<=^ *\u2003+) +/g, "") : spaced;
    return { type: "text", text: at === kept.length - 1 ? text.trimEnd() : text };
  });
}
