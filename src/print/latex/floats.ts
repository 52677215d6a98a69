import type { Block, Float } from "../../document/tree.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import { columnCount } from "../nodes.ts";
import type { PandocWriter } from "../writer.ts";
import { type LatexPart, rawInlines } from "./source.ts";
import { longTable, needsLongtable } from "./tables.ts";

export function label(id: string | undefined): string {
  return id ? `\\label{${id}}` : "";
}

/** `isPart` says that it stands within another. */
export function floatSource(node: Float, isPart: boolean, writer: PandocWriter): LatexPart[] {
  const { id, kind, caption, number } = node;
  const words = (): Element[] => writer.inlines(caption);
  const numbered = (): Element[] => rawInlines(["\\caption{", words(), `}${label(id)}`]);
  const bare = (): LatexPart[] => (caption.length > 0 ? ["{\\small ", words(), "\\par}"] : []);
  const [first, ...others] = node.content;
  if (!isPart && others.length === 0 && first?.type === "table" && needsLongtable(first)) {
    return number ? longTable(first, writer, numbered()) : [...bare(), ...longTable(first, writer)];
  }
  if (kind === "listing")
    return [...(number ? ["\\listingcaption{", words(), `}${label(id)}\n`] : bare()), ...parts(node, writer)];

  const heading = (): LatexPart[] => (number ? [numbered()] : bare());
  const gap = number ? "\n" : "\\par\\smallskip\n";
  const inside =
    kind === "figure" ? [...parts(node, writer), gap, ...heading()] : [...heading(), gap, ...parts(node, writer)];
  // One with no number cannot be referred to, so it must stay by its text.
  if (!number)
    return [
      "\\begin{center}\\begin{minipage}{\\linewidth}\\centering\n",
      ...inside,
      "\n\\end{minipage}\\end{center}\n",
    ];
  return isPart
    ? [`\\begin{sub${kind}}{\\linewidth}\\centering\n`, ...inside, `\n\\end{sub${kind}}`]
    : [`\\begin{${kind}}[htbp]\n\\centering\n`, ...inside, `\n\\end{${kind}}\n`];
}

function parts(node: Float, writer: PandocWriter): LatexPart[] {
  const columns = columnCount(node);
  const write = (block: Block): Element[] =>
    writer.blocks([block]).flatMap((each) => (each.t === "Plain" ? each.c : each));
  if (columns === 1) return node.content.flatMap((block, index) => [index > 0 && "\\par\\medskip\n", write(block)]);
  const start = `\\begin{minipage}[${node.kind === "figure" ? "b" : "t"}]{${(0.97 / columns).toFixed(3)}\\linewidth}\\centering\n`;
  return writer.pictures.inColumns(columns, () =>
    node.content.flatMap((block, index) => [
      index > 0 && (index % columns === 0 ? "\\par\\medskip\n" : "\\hfill\n"),
      start,
      write(block),
      "\n\\end{minipage}",
    ]),
  );
}
