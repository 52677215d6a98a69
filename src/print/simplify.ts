// What no printed format can set where it stands is given the nearest form that all of them can.

import { inlines, inStyle, paragraph, separated, span } from "../document/nodes.ts";
import type { Block, Inline, Node } from "../document/tree.ts";
import { rewrite, rewriteWithin } from "../document/walk.ts";
import { listItems, withLineBreaks } from "./maths/lines.ts";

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

export function withBreakableFormulas<Item extends Node>(nodes: Item[]): Item[] {
  return rewrite(nodes, (node) =>
    node.type === "math"
      ? inlines(
          separated(
            listItems(node.tex).map((tex) => ({ ...node, tex })),
            " ",
          ),
        )
      : undefined,
  );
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
