import { figureAlign, isCaptionAbove, type Panel, partRows, verticalAlign } from "../../document/layout.ts";
import type { Attributed, Block, Float } from "../../document/tree.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import type { PandocWriter } from "../writer.ts";
import { type LatexPart, rawInlines } from "./source.ts";
import { longTable, needsLongtable } from "./tables.ts";

const FLUSH = { left: "\\raggedright", center: "\\centering", right: "\\raggedleft" };
const POSITIONS = { top: "t", center: "c", bottom: "b" };

/** A "part" stands within another float. One that is "fixed" stands in something that LaTeX lets no float leave. */
export type Standing = "free" | "fixed" | "part";

export function label(id: string | undefined): string {
  return id ? `\\label{${id}}` : "";
}

export function floatSource(node: Float, standing: Standing, writer: PandocWriter): LatexPart[] {
  const { id, kind, caption, number, content } = node;
  const words = (): Element[] => writer.inlines(caption);
  const numbered = (): Element[] => rawInlines(["\\caption{", words(), `}${label(id)}`]);
  const bare = (): LatexPart[] => (caption.length > 0 ? ["{\\small ", words(), "\\par}"] : []);
  const [first, ...others] = content;
  if (standing === "free" && others.length === 0 && first?.type === "table" && needsLongtable(first)) {
    return number ? longTable(first, writer, numbered()) : [...bare(), ...longTable(first, writer)];
  }
  const parts = (): LatexPart[] => panelSource(node, partRows(node), writer);
  if (kind === "listing") return [...(number ? ["\\listingcaption{", words(), `}${label(id)}\n`] : bare()), ...parts()];

  const heading = (): LatexPart[] => (number ? [numbered()] : bare());
  const gap = number ? "\n" : "\\par\\smallskip\n";
  const inside = isCaptionAbove(node) ? [...heading(), gap, ...parts()] : [...parts(), gap, ...heading()];
  const flush = FLUSH[figureAlign(node)];
  if (number && standing === "part")
    return [`\\begin{sub${kind}}{\\linewidth}${flush}\n`, ...inside, `\n\\end{sub${kind}}`];
  if (number && standing === "free") return [`\\begin{${kind}}[htbp]\n${flush}\n`, ...inside, `\n\\end{${kind}}\n`];
  // One with no number cannot be referred to, so it must stay by its text.
  return [`\\begin{inplace}{${kind}}${flush}\n`, ...inside, "\n\\end{inplace}\n"];
}

export function panelSource(holder: Attributed, rows: Panel[][], writer: PandocWriter): LatexPart[] {
  const write = (block: Block | undefined): Element[] =>
    writer.blocks(block ? [block] : []).flatMap((each) => (each.t === "Plain" ? each.c : each));
  const written = writer.pictures.inPanels(rows, write);
  return rows.flatMap((row, down) => {
    const position = POSITIONS[verticalAlign(holder, row)];
    const panels = row.flatMap(({ block, share }, across): LatexPart[] => [
      across > 0 && "\\hfill\n",
      `\\begin{minipage}[${position}]{${(0.97 * share).toFixed(3)}\\linewidth}${position === "t" ? "\\vspace{0pt}" : ""}`,
      block?.type === "paragraph" || block?.type === "list" ? "\n" : `${FLUSH[figureAlign(holder)]}\n`,
      block ? written[down][across] : "\\mbox{}",
      "\n\\end{minipage}",
    ]);
    return [down > 0 && "\\par\\medskip\n", ...(row.length > 1 ? ["\\noindent", ...panels] : written[down])];
  });
}
