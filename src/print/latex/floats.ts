import { figureAlign, isCaptionAbove, type Panel, partRows, verticalAlign } from "../../document/layout.ts";
import { inlines } from "../../document/nodes.ts";
import type { Attributed, Block, Float } from "../../document/tree.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import type { PandocWriter } from "../writer.ts";
import { type LatexPart, rawInlines } from "./source.ts";
import { longTable, needsLongtable } from "./tables.ts";

const FLUSH = { left: "\\raggedright", center: "\\centering", right: "\\raggedleft" };
const POSITIONS = { top: "t", center: "c", bottom: "b" };

/** A "part" stands within another float. One that is "fixed" stands in something that LaTeX lets no float leave. One that is "flowing" is part of one that runs over pages. */
export type Standing = "free" | "fixed" | "part" | "flowing";

export function label(id: string | undefined): string {
  return id ? `\\label{${id}}` : "";
}

export function floatSource(node: Float, standing: Standing, writer: PandocWriter): LatexPart[] {
  const { id, kind, caption, number, content } = node;
  const words = (): Element[] => writer.inlines(caption);
  const numbered = (): Element[] => rawInlines(["\\caption{", words(), `}${label(id)}`]);
  const bare = (): LatexPart[] => (caption.length > 0 ? ["{\\small ", words(), "\\par}"] : []);
  const [first, ...others] = content;
  if (
    standing === "free" &&
    kind === "table" &&
    others.length === 0 &&
    first?.type === "table" &&
    needsLongtable(first)
  ) {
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

/** One that is taller than a page runs on as text does. `whole` is the number of the float that it is a part of. */
export function flowingSource(node: Float, whole: string | undefined, writer: PandocWriter): LatexPart[] {
  const { id, kind, name, number, caption } = node;
  const isOuter = whole === undefined;
  const lead = number && (isOuter ? [`\\textbf{`, writer.inlines(inlines(name)), ".} "] : [`(${number}) `]);
  const step = number ? `${isOuter ? `\\stepcounter{${kind}}` : ""}\\labelas{${whole ?? ""}${number}}${label(id)}` : "";
  const words = [
    "\\par\\nopagebreak\\smallskip{\\small\\noindent ",
    ...(lead || []),
    writer.inlines(caption),
    "\\par}\\smallskip\n",
  ];
  const parts = [`{${FLUSH[figureAlign(node)]}\n`, ...panelSource(node, partRows(node), writer), "\\par}"];
  const start = `${isOuter ? "\\FloatBarrier" : ""}\\par${step}\n`;
  return [start, ...(isCaptionAbove(node) ? [...words, ...parts] : [...parts, ...words])];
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
