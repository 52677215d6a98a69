// What no printed format can set where it stands is given the nearest form that all of them can.

import { type Problem, throwIfAny } from "../core/errors.ts";
import { inlines, inStyle, paragraph, separated, span } from "../document/nodes.ts";
import type { Block, Inline, Node } from "../document/tree.ts";
import type { OutputFormat } from "../document/visibility.ts";
import { rewrite, rewriteWithin } from "../document/walk.ts";
import { tooWide } from "./maths/check.ts";
import { listItems, piecesForWord } from "./maths/inline.ts";
import { withLineBreaks } from "./maths/lines.ts";

/** A cell has no line for an equation to be centred in. */
export function withCellFormulasInline<Item extends Node>(nodes: Item[]): Item[] {
  const inline = (node: Node): Inline[] | undefined => {
    if (node.type === "note") return [node];
    if (node.type !== "equation") return undefined;
    return node.rows.flatMap(({ tex, id, number }, at) => {
      const lines = node.layout === "align" ? `\\begin{aligned}${tex}\\end{aligned}` : withLineBreaks(tex);
      const formula: Inline = { type: "math", tex: `\\displaystyle ${lines}`, place: node.place };
      return inlines(at > 0 && { type: "lineBreak" }, span({ id }, formula, number && `\u2003(${number})`));
    });
  };
  return rewrite(nodes, (node) => (node.type === "table" ? rewriteWithin(node, inline) : undefined));
}

export function withBreakableFormulas<Item extends Node>(format: OutputFormat, nodes: Item[]): Item[] {
  const problems: Problem[] = [];
  const broken = rewrite(nodes, (node) => {
    if (node.type !== "math") return undefined;
    const items = listItems(node.tex);
    const pieces = format === "docx" ? items.flatMap(piecesForWord) : items;
    if (pieces.includes(undefined)) problems.push(tooWide(node.place));
    return separated(
      pieces.map((tex = "") => ({ ...node, tex })),
      " ",
    );
  });
  throwIfAny(problems);
  return broken;
}

/** An abstract is one box, in which no section and no page can start. */
export function asAbstract(blocks: Block[]): Block[] {
  return rewrite(blocks, (node) => {
    if (node.type === "pageBreak") return [];
    return node.type === "heading"
      ? paragraph(span({ id: node.id }, inStyle("strong", node.content)), { classes: ["lead"] })
      : undefined;
  });
}
