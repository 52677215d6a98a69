// Pandoc's Markdown with every number, reference and citation written out. Word's writer builds on this one.

import { throwIfAny } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { isCaptionAbove } from "../../document/layout.ts";
import { type Inlines, inlines, inStyle, paragraph } from "../../document/nodes.ts";
import { isCovered, spanAlign, spanOf } from "../../document/tables/spans.ts";
import type {
  Block,
  Callout,
  Cell,
  Equation,
  EquationRow,
  Float,
  Heading,
  Row,
  Table,
  Theorem,
} from "../../document/tree.ts";
import { type Attributes, attributes, documentJson, type Element, element } from "../../formats/pandoc/ast.ts";
import { convert } from "../../formats/pandoc/pandoc.ts";
import { parseFormula } from "../../formats/tex/parse.ts";
import { standardMetadata } from "../front.ts";
import { type Chapter, type Manuscript, startsAppendix } from "../manuscript.ts";
import type { ShownPicture } from "../pictures.ts";
import { PandocWriter } from "../writer.ts";

const ALIGNMENTS = { left: "AlignLeft", center: "AlignCenter", right: "AlignRight", number: "AlignRight" };

export async function toMarkdown(manuscript: Manuscript): Promise<Files> {
  const writer = new MarkdownWriter(manuscript);
  const input = documentJson(standardMetadata(writer, true), writer.body());
  throwIfAny(writer.problems);
  const to = "markdown-simple_tables-multiline_tables-implicit_figures";
  const { text: markdown, error } = await convert({
    options: { from: "json", to, standalone: true, wrap: "none" },
    input,
  });
  if (error) throw new Error(error);
  const pictures = writer.pictures.all().map(({ name, type, bytes }) => [`figures/${name}.${type}`, bytes] as const);
  return new Map<string, string | Uint8Array>([["manuscript.md", markdown], ...pictures]);
}

export class MarkdownWriter extends PandocWriter {
  #isInFloat = false;

  protected chapter({ opensPart, blocks }: Chapter): Element[] {
    const part = opensPart ? this.styled("part", [paragraph(inStyle("strong", opensPart))]) : [];
    return [...part, ...this.blocks(blocks)];
  }

  protected heading(node: Heading): Element[] {
    const { level, id, number, name, content } = node;
    const prefix = startsAppendix(node) ? `${name}: ` : number && `${number}\u2002`;
    return [element("Header", [level, attributes(id), this.inlines(inlines(prefix, content))])];
  }

  protected picture({ name, type, alt, share }: ShownPicture): Element[] {
    const width = `${Math.round(100 * share)}%`;
    return [element("Image", [attributes("", [], { width }), this.text(alt), [`figures/${name}.${type}`, ""]])];
  }

  protected equation(node: Equation): Element[] {
    const { layout, rows } = node;
    const number = (row: EquationRow): string => (row.number ? `\\qquad\\text{(${row.number})}` : "");
    const widest = Math.max(...rows.map(alignments));
    const lines = rows.map((row) =>
      layout === "align" && row.number
        ? `${row.tex} ${"&".repeat(widest - alignments(row) + 1 + (widest % 2))} ${number(row)}`
        : `${row.tex} ${number(row)}`,
    );
    const environment = layout === "align" ? "aligned" : "gathered";
    const tex = layout ? `\\begin{${environment}}\n${lines.join(" \\\\\n")}\n\\end{${environment}}` : lines[0];
    // Each row's id is that of a span around the whole.
    return rows.reduce(
      (inner, { id }) => (id ? [element("Span", [attributes(id), inner])] : inner),
      this.math(tex, "DisplayMath", node),
    );
  }

  protected table(node: Table): Element[] {
    return [tableElement(node, ({ content }) => this.blocks(content)), ...this.blocks(node.notes ?? [])];
  }

  protected float(node: Float): Element[] {
    const isPart = this.#isInFloat;
    this.#isInFloat = true;
    const content = this.floatContent(node);
    this.#isInFloat = isPart;
    const line = inlines(isPart ? node.number && `(${node.number}) ` : this.floatLabel(node), node.caption);
    const isBelow = !isCaptionAbove(node);
    const caption =
      line.length > 0
        ? this.styled(!isBelow ? "table-caption" : isPart ? "part-caption" : "figure-caption", [paragraph(line)])
        : [];
    return [element("Div", [attributes(node.id), isBelow ? [...content, ...caption] : [...caption, ...content]])];
  }

  protected floatLabel({ name }: Float): Inlines {
    return name && [inStyle("strong", `${name}.`), " "];
  }

  protected floatContent({ content }: Float): Element[] {
    return this.blocks(content);
  }

  protected theorem({ id, kind, name = "", title, content }: Theorem): Element[] {
    const type = kind === "proof" ? "emph" : "strong";
    const lead = title.length > 0 ? [inStyle(type, name), " (", title, ")."] : inStyle(type, `${name}.`);
    return this.styled(kind === "proof" ? "proof" : "theorem", runIn(lead, content), id);
  }

  protected callout({ id, title, content }: Callout): Element[] {
    return this.styled("callout", [paragraph(inStyle("strong", title)), ...content], id);
  }

  protected pageBreak(): Element[] {
    return [element("RawBlock", ["latex", "\\newpage"])];
  }

  /** Blocks that have a part to play, such as "theorem". */
  protected styled(role: string, blocks: Block[], id?: string): Element[] {
    return [element("Div", [attributes(id, [role]), this.blocks(blocks)])];
  }
}

/** The alignment marks of a row itself, and not of a matrix in it. */
function alignments({ tex }: EquationRow): number {
  return parseFormula(tex).filter((node) => node === "&").length;
}

/** The blocks with `lead` run in at their start. */
function runIn(lead: Inlines, blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  if (first?.type !== "paragraph" && first?.type !== "plain") return [paragraph(lead), ...blocks];
  return [paragraph([lead, " ", first.content]), ...rest];
}

export function tableElement(
  { columns, head, rows }: Table,
  writeCell: (cell: Cell, row: Row, isHead: boolean) => Element[],
  own: Attributes = attributes(),
): Element {
  const rowsOf = (some: Row[]): unknown[] =>
    some.map((row) => [
      attributes(),
      row.cells.flatMap((cell) => {
        if (isCovered(cell)) return [];
        const [span, align] = [spanOf(cell), spanAlign(cell, some === head)];
        return [
          [
            attributes(),
            element(align ? ALIGNMENTS[align] : "AlignDefault"),
            span.rows,
            span.columns,
            writeCell(cell, row, some === head),
          ],
        ];
      }),
    ]);
  const specifications = columns.map(({ align, width }) => [
    element(align ? ALIGNMENTS[align] : "AlignDefault"),
    width ? element("ColWidth", width) : element("ColWidthDefault"),
  ]);
  const body = [attributes(), 0, [], rowsOf(rows)];
  return element("Table", [own, [null, []], specifications, [attributes(), rowsOf(head)], [body], [attributes(), []]]);
}
