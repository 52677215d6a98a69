// Pandoc's elements that take some spelling out.

import type { Attributed, Block, Float, Inline, List, Row, Table, Theorem } from "../document/tree.ts";
import { type Attributes, attributes, type Element, element } from "../formats/pandoc/ast.ts";

const ALIGNMENTS = { left: "AlignLeft", center: "AlignCenter", right: "AlignRight", number: "AlignRight" };
const NUMERALS = { 1: "Decimal", a: "LowerAlpha", A: "UpperAlpha", i: "LowerRoman", I: "UpperRoman" };
const DELIMITERS = { ".": "Period", ")": "OneParen", "()": "TwoParens" };
const BLOCKS = new Set(
  "Plain Para LineBlock CodeBlock RawBlock BlockQuote OrderedList BulletList DefinitionList Header HorizontalRule Table Figure Div".split(
    " ",
  ),
);
/** By amsthm's convention, what is asserted is set in italics. */
const ASSERTIONS = ["theorem", "lemma", "corollary", "proposition", "conjecture"];

interface BlockWriter {
  blocks(nodes: Block[]): Element[];
}

/** Source in the output's own language, or elements that stand within it. */
export type LatexPart = string | Element[] | false | undefined;

export function rawInlines(format: string, pieces: LatexPart[]): Element[] {
  return pieces.flatMap((piece) => (typeof piece === "string" ? element("RawInline", [format, piece]) : piece || []));
}

/** Source and inline elements run on in one line, and any blocks among them stand apart. */
export function rawBlocks(format: string, pieces: LatexPart[]): Element[] {
  const blocks: Element[] = [];
  let line: Element[] | undefined;
  for (const each of rawInlines(format, pieces)) {
    if (BLOCKS.has(each.t)) {
      blocks.push(each);
      line = undefined;
    } else if (line) line.push(each);
    else {
      line = [each];
      blocks.push(element("Plain", line));
    }
  }
  return blocks;
}

export function attributesOf({ id, classes = [] }: Attributed): Attributes {
  // What shows in this format has been settled.
  return attributes(
    id,
    classes.filter((name) => !name.startsWith("content-")),
  );
}

export function listElement({ numbering, items }: List, writer: BlockWriter): Element {
  const written = items.map(({ content }) => writer.blocks(content));
  if (!numbering) return element("BulletList", written);
  const { start, style, delimiter } = numbering;
  return element("OrderedList", [[start, element(NUMERALS[style]), element(DELIMITERS[delimiter])], written]);
}

export function tableElement(
  { columns, head, rows }: Table,
  writeCell: (content: Block[], isHead: boolean) => Element[],
  own: Attributes = attributes(),
): Element {
  const rowsOf = (some: Row[]): unknown[] =>
    some.map(({ cells }) => [
      attributes(),
      cells.map(({ content }) => [attributes(), element("AlignDefault"), 1, 1, writeCell(content, some === head)]),
    ]);
  const specifications = columns.map(({ align, width }) => [
    element(align ? ALIGNMENTS[align] : "AlignDefault"),
    width ? element("ColWidth", width) : element("ColWidthDefault"),
  ]);
  const body = [attributes(), 0, [], rowsOf(rows)];
  return element("Table", [own, [null, []], specifications, [attributes(), rowsOf(head)], [body], [attributes(), []]]);
}

export function text(characters: string): Inline {
  return { type: "text", text: characters };
}

/** The inlines of blocks that are one line, as nearly every cell is. */
export function asOneLine(blocks: Block[]): Inline[] | undefined {
  const [first] = blocks;
  if (!first) return [];
  return blocks.length === 1 && (first.type === "plain" || first.type === "paragraph") ? first.content : undefined;
}

/** The blocks with `lead` run in at their start. */
export function runIn(lead: Inline[], blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  if (first?.type !== "paragraph" && first?.type !== "plain") return [{ type: "paragraph", content: lead }, ...blocks];
  return [{ type: "paragraph", content: [...lead, text(" "), ...first.content] }, ...rest];
}

export function isAssertion({ kind }: Theorem): boolean {
  return ASSERTIONS.includes(kind);
}

/** How many of a float's parts stand side by side. */
export function columnCount({ attributes: given = {}, content }: Float): number {
  const byRows = Math.ceil(content.length / Number(given["layout-nrow"]));
  return Math.max(1, Math.floor(Number(given["layout-ncol"])) || byRows || 1);
}

/** What comes before the caption of a float within another, such as "(a) ". */
export function partLabel({ number }: Float): Inline[] {
  return number ? [text(`(${number}) `)] : [];
}

/** Blocks whose first and last paragraphs run on with what stands before and after them. */
export function withOpenEnds(blocks: Element[], between: Element[]): Element[] {
  return blocks.flatMap((block, index) => {
    const isOuter = (index === 0 || index === blocks.length - 1) && (block.t === "Para" || block.t === "Plain");
    return [...(index > 0 ? between : []), ...(isOuter ? block.c : [block])];
  });
}
