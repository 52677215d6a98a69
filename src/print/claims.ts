// On the web, style sheets lay out claims and cells. In print the tree itself must say how they stand.
import { inlines, inStyle, paragraph, plain, span } from "../document/nodes.ts";
import type { Block, Definition, Inline, Node, NodeOf } from "../document/tree.ts";
import { findAll, rewrite } from "../document/walk.ts";
import { asOneLine } from "./nodes.ts";

export function withClaimsLaidOut<Item extends Node>(nodes: Item[]): Item[] {
  return rewrite(nodes, layOut);
}

function layOut(node: Node): Node | Node[] | undefined {
  const has = (name: string): boolean => ("classes" in node && node.classes?.includes(name)) ?? false;
  if (node.type === "span" && has("cell")) return cell(node, has("assumed"));
  if (node.type === "div" && node.tag === "summary")
    return findAll(node.content, "plain").map(({ content }) => lead(content));
  if (node.type === "div" && has("claim") && node.tag === "section")
    return { ...node, content: node.content.flatMap(partOfCard) };
  if (
    node.type === "div" &&
    has("values") &&
    findAll(node.content, "span").some(({ classes }) => classes?.includes("assumed"))
  )
    return [...withClaimsLaidOut(node.content), paragraph(span({ classes: ["rule"] }, "† Rests on the assumption."))];
  if (node.type !== "list") return undefined;
  if (has("tally"))
    return { type: "table", columns: [{ align: "right" }, {}, {}], head: [], rows: node.items.map(tallyRow) };
  if (!has("claim-list")) return undefined;
  return {
    ...node,
    items: node.items.map(({ content }) => ({
      content: [paragraph(findAll(content, "plain").map((line, at) => [at > 0 && " ", line.content]))],
    })),
  };
}

/** A sign stands for the word "assumed", which would add a line to every row. */
function cell({ content }: NodeOf<"span">, isAssumed: boolean): Inline[] {
  const at = isAssumed ? content.findLastIndex((piece) => piece.type === "span" && piece.tag === "small") : -1;
  return (at > 0 ? content.toSpliced(at - 1, 2, ...inlines("†")) : content).map(onItsOwnLine);
}

/** The pieces of a cell are parted by single spaces. */
function onItsOwnLine(piece: Inline, index: number): Inline {
  return index > 0 && piece.type === "text" && piece.text === " " ? { type: "lineBreak" } : piece;
}

function lead(content: Inline[]): Block {
  return paragraph(inStyle("emph", content), { classes: ["lead"] });
}

function partOfCard(block: Block): Block[] {
  if (block.type === "definitionList") return block.items.flatMap(entry);
  if (block.type !== "div" || block.tag !== "header") return withClaimsLaidOut([block]);
  const [title, badge] = block.content as [NodeOf<"heading">, Block?];
  const verdict = badge && asOneLine([badge]);
  return [paragraph([inStyle("strong", title.content), verdict && ["\u2003", verdict]], { classes: ["lead"] })];
}

function entry({ term, definitions, classes }: Definition): Block[] {
  const content = asOneLine(definitions.flatMap((definition) => definition.content)) ?? [];
  const line = inlines(inStyle("emph", term, "."), " ", content);
  return [paragraph(classes?.includes("rule") ? span({ classes: ["rule"] }, line) : line)];
}

function tallyRow({ content }: { content: Block[] }): { cells: { content: Block[] }[] } {
  const pieces = (asOneLine(content) ?? []).filter(({ type }) => type !== "text");
  return { cells: pieces.map((piece) => ({ content: [plain(piece)] })) };
}
