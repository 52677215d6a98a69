// A table in HTML becomes one of the tree, so that it is numbered, and looks like the others in every format.
import type { MarkdownIt } from "markdown-it";
import { collect } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";
import { asBlocks } from "../flow.ts";
import { Fragment } from "../html/fragment.ts";
import { inlines } from "../nodes.ts";
import type { Block, Inline, Node } from "../tree.ts";
import { INLINE_MATH } from "./math.ts";
import { type HtmlToken, readHtml, readHtmlBlock, tokenize } from "./raw-html.ts";
import { type BlockMatch, blockRule, type Excerpt, type Lines, type Reader } from "./reader.ts";

/** What scripts put around a table, or beside it. */
const WRAPPERS = /^(div|center|figure|style|script|link|html|head|body|meta|title)$/;
/** A table that readers can work, or that opts out as for Quarto, stays as it is on the web. tinytable always opts out. */
const KEPT_AS_WRITTEN =
  /<(input|select|button|textarea)\b|<table\b(?![^>]*tinytable)[^>]*data-quarto-disable-processing=["']true/i;
/** In what a script wrote, a star is a star. Only formulas and bookdown's references are read. */
const MARKUP = new RegExp(String.raw`(?:${INLINE_MATH.source})|\\\((.+?)\\\)|\\@ref\([^()\s]+\)`, "g");

export function htmlTables(md: MarkdownIt): void {
  blockRule(md, { before: "html_block", interrupts: true }, wholeTable);
}

/** CommonMark would end the block at a blank line, of which these tables have many. */
function wholeTable(lines: Lines): BlockMatch | undefined {
  const tag = /^\s*<([a-z]+)[\s>]/i.exec(`${lines.at(0)}\n`)?.[1].toLowerCase() ?? "";
  if (tag !== "table" && !WRAPPERS.test(tag)) return undefined;
  const closing = lines.find(0, (text) => /<\/table>/i.test(text));
  if (lines.at(closing) === undefined) return undefined;
  const source = lines
    .slice(
      0,
      lines.find(0, () => false),
    )
    .join("\n");
  const end = tableEnd(tokenize(source), source);
  if (!end || KEPT_AS_WRITTEN.test(source.slice(0, end))) return undefined;
  const length = countLines(source.slice(0, end)) + 1;
  const text = lines.slice(0, length).join("\n");
  return {
    length,
    build(reader, line) {
      const written = readHtmlBlock({ text, line }, reader);
      const pieces = written.flatMap((block): Node[] => (block.type === "plain" ? block.content : [block]));
      return reader.onlyFormat === "html" ? written : fromPieces(pieces, line, reader);
    },
  };
}

/** Where a table ends, with all that is wrapped around it. 0 if there is none, or if prose stands among them. */
function tableEnd(pieces: HtmlToken[], source: string): number {
  let [tables, wrappers, hasTable, isInParagraph] = [0, 0, false, false];
  for (const piece of pieces) {
    const name = "tag" in piece ? piece.tag.tagName : "";
    const step = piece.kind === "open" ? 1 : -1;
    if (name === "table") [tables, hasTable] = [tables + step, true];
    else if (tables > 0) {
      // Markdown's own blocks may stand in the cells of a table that lays out a page.
      if (piece.kind === "text" && /\n\s*\n\s*(```|:::|!\[|#+ |[-*] )/.test(piece.words)) return 0;
    } else if (name === "p" && hasTable) isInParagraph = step > 0;
    else if (/^(div|center|figure)$/.test(name)) wrappers += step;
    else if (name && !WRAPPERS.test(name)) return 0;
    else if (
      piece.kind === "text" &&
      piece.within.length === 0 &&
      !isInParagraph &&
      source.slice(piece.start, piece.end).trim()
    )
      return 0;
    if (wrappers < 0) return 0;
    if (hasTable && tables === 0 && wrappers === 0) return piece.end;
  }
  return 0;
}

/** The tables of a {=html} block or of a file, with any text around them. Undefined if it is better left as it is. */
export function readHtmlTables(excerpt: Excerpt, reader: Reader): Block[] | undefined {
  if (!/<table\b/i.test(excerpt.text) || KEPT_AS_WRITTEN.test(excerpt.text)) return undefined;
  const pieces = tokenize(excerpt.text).flatMap((piece): Node[] => {
    const parsed =
      piece.kind === "text" && piece.within.length === 0 && withFormulas(piece.words, excerpt.line, reader);
    return parsed || [{ type: "rawInline", ...readHtml(excerpt, reader, [piece]) }];
  });
  return fromPieces(pieces, excerpt.line, reader);
}

function withFormulas(words: string, line: number, reader: Reader): Inline[] | undefined {
  const nodes: Inline[] = [];
  let end = 0;
  for (const { 0: text, 2: bracketed, index } of words.matchAll(MARKUP)) {
    const read: Inline[] = bracketed
      ? [{ type: "math", tex: bracketed, place: reader.placeOf(line) }]
      : reader.inlines({ text, line });
    nodes.push(...inlines(words.slice(end, index), read));
    end = index + text.length;
  }
  return end > 0 ? inlines(nodes, words.slice(end)) : undefined;
}

function fromPieces(pieces: Node[], line: number, reader: Reader): Block[] {
  const read = (): Node[] => new Fragment(pieces, (text) => reader.inlines({ text, line })).nodes;
  return asBlocks(collect(reader.problems, read, reader.placeOf(line)) ?? []).flatMap(withoutWrappers);
}

/** The divs around a table are there only for its style sheet, which is dropped. */
function withoutWrappers(block: Block): Block[] {
  return block.type === "div" ? block.content.flatMap(withoutWrappers) : [block];
}
