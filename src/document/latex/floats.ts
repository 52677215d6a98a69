// LaTeX's figures and tables, with their captions, parts and notes.

import { braced, printTex, splitTex, type Tex } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { asBlocks, asLine, PARAGRAPH_END } from "../flow.ts";
import { labelled } from "../html/table.ts";
import { withFloatDefaults } from "../layout.ts";
import { div, inStyle, paragraph, plain } from "../nodes.ts";
import type { Block, Float, Node } from "../tree.ts";
import { findAll, rewrite } from "../walk.ts";
import { lengthOf } from "./lengths.ts";
import type { LatexReader, Scope } from "./reader.ts";

/** The share of a line that a minipage or a part of a figure asks for. */
const widths = new WeakMap<Block, number>();
const NOTES = "table-notes";

export function float(cursor: TexCursor, reader: LatexReader, name: string): Node[] {
  const isPinned = printTex(cursor.option() ?? []) === "H" && name === "figure";
  if (name.startsWith("wrap")) cursor.argument();
  const width = /^(wrap|sub)/.test(name) ? cursor.argument() : undefined;
  const kind = name.includes("table") ? "table" : "figure";
  const made = floatOf(reader.within(kind, cursor.rest()), reader, `\\begin{${name}}`);
  if (isPinned) return withFloatDefaults(made, { "fig-pos": "H" });
  if (name.startsWith("sideways")) return [div({ classes: ["landscape"] }, made)];
  return name.startsWith("sub") ? [sized(made, width)] : made;
}

/** With a caption of its own, it is a float. */
export function minipage(cursor: TexCursor, reader: LatexReader): Node[] {
  while (cursor.option());
  const width = cursor.argument();
  const inner = reader.within(reader.scope.kind, cursor.rest());
  if (inner.caption) return [sized(floatOf(inner, reader, "\\begin{minipage}"), width)];
  reader.scope.label ??= inner.label;
  return [sized(asBlocks(inner.nodes), width)];
}

/** `\subfloat[caption]{content}` and `\subcaptionbox{caption}{content}`. */
export function subfloat(cursor: TexCursor, reader: LatexReader, name: string): Node[] {
  const words = name === "subcaptionbox" ? cursor.argument() : cursor.option();
  const longer = cursor.option();
  const written = (name === "subcaptionbox" ? words : (longer ?? words)) ?? [];
  const inner = reader.within(reader.scope.kind, ["\\caption", braced(written), ...(cursor.argument() ?? [])]);
  // Its picture's width is a share of the whole line, and so that of the part.
  const width = findAll(inner.nodes, "image")[0]?.attributes?.width;
  const isShare = width?.endsWith("%");
  const nodes = rewrite(inner.nodes, (node) =>
    isShare && node.type === "image" ? { ...node, attributes: { width: "100%" } } : undefined,
  );
  return [sized(floatOf({ ...inner, nodes }, reader, `\\${name}`), isShare ? [width as string] : undefined)];
}

export function caption(cursor: TexCursor, reader: LatexReader, name: string): Node[] {
  const isStarred = cursor.token(/^\*$/);
  if (name === "captionof") reader.scope.kind = printTex(cursor.argument() ?? []) === "table" ? "table" : "figure";
  cursor.option();
  const { label, caption: words } = labelled(reader.line(cursor.argument()));
  if (reader.scope.caption) return [paragraph(words)];
  reader.scope.isUnnumbered = Boolean(isStarred);
  reader.scope.caption = words;
  reader.scope.label ??= label;
  return [PARAGRAPH_END];
}

export function tableNotes(cursor: TexCursor, reader: LatexReader): Node[] {
  cursor.option();
  const notes = splitTex(cursor.rest(), (node) => node === "\\item").flatMap((item) => {
    const within = new TexCursor(item);
    const mark = reader.line(within.option());
    const words = asLine(reader.read(within.rest()));
    return words.length > 0 ? paragraph([mark.length > 0 && [inStyle("superscript", mark), " "], words]) : [];
  });
  return [div({ classes: [NOTES] }, notes)];
}

function sized(blocks: Block[], width: Tex | undefined): Block {
  const block = blocks.length === 1 ? blocks[0] : div({}, blocks);
  const length = lengthOf(printTex(width ?? []));
  if (length.endsWith("%")) widths.set(block, Number.parseFloat(length));
  return block;
}

/** What was read in a scope: a float if it has a caption, and otherwise its mere blocks. */
export function floatOf(
  { kind, caption, label, isUnnumbered, nodes }: Scope & { nodes: Node[] },
  reader: LatexReader,
  opening: string,
): Block[] {
  const blocks = withNotesUnderTables(asBlocks(nodes), kind === "table");
  const attributes = layoutOf(blocks);
  const content = blocks.map((block) =>
    block.type === "paragraph" && block.content[0]?.type === "image" ? plain(block.content) : block,
  );
  const isPart = opening.includes("sub");
  if (!label && !(isPart ? caption : caption?.length)) return attributes ? [div({ attributes }, content)] : content;
  const place = reader.placeOf(opening);
  const made: Float = {
    type: "float",
    kind: kind ?? "table",
    id: label,
    isNumbered: !isUnnumbered,
    place,
    attributes,
    caption: caption ?? [],
    content,
  };
  return [made];
}

/** In a table's float, the text that follows a table is its notes. A longtable's notes come before it. */
function withNotesUnderTables(blocks: Block[], takesText: boolean): Block[] {
  const kept: Block[] = [];
  let early: Block[] = [];
  for (const block of blocks) {
    const isNotes = block.type === "div" && block.classes?.includes(NOTES);
    const isText = (each: Block): boolean =>
      each.type === "div" ? each.content.every(isText) : each.type === "paragraph";
    const notes = block.type === "div" ? block.content : [block];
    const [table] = findAll(kept.slice(-1), "table").slice(-1);
    if (table && (isNotes || (takesText && isText(block) && findAll([block], "image").length === 0)))
      table.notes = [...(table.notes ?? []), ...notes];
    else if (isNotes && findAll(blocks, "table").length > 0) early = notes;
    else {
      kept.push(block);
      const [first] = findAll([block], "table");
      if (first && early.length > 0) first.notes = [...(first.notes ?? []), ...early.splice(0)];
    }
  }
  return [...kept, ...early];
}

/** Parts stand side by side for as long as their widths fit a line. */
function layoutOf(blocks: Block[]): Record<string, string> | undefined {
  const rows: number[][] = [];
  for (const width of blocks.map((block) => widths.get(block) ?? 100)) {
    const row = rows.at(-1);
    if (row && row.reduce((sum, each) => sum + each, width) <= 101) row.push(width);
    else rows.push([width]);
  }
  const centred = (row: number[]): number[] =>
    row.length === 1 && row[0] < 90 ? [(row[0] - 100) / 2, row[0], (row[0] - 100) / 2] : row;
  return rows.length < blocks.length ? { layout: JSON.stringify(rows.map(centred)) } : undefined;
}
