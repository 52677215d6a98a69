// The lists that Pandoc adds: lettered, Roman, of examples and of definitions; and blocks of lines.
import type { MarkdownIt } from "markdown-it";
import { paragraph, separated } from "../nodes.ts";
import type { Block, List } from "../tree.ts";
import { type BlockMatch, blockRule, type Excerpt, type Lines, type Reader, readWithin } from "./reader.ts";
import { startsTable } from "./tables.ts";

type Numbering = NonNullable<List["numbering"]>;

// A capital and a full stop need two spaces, or "B. Russell" would start a list; nor does "p. 33".
const MARKER = /^ {0,3}(?!p\. \d|[A-Z]\. \S|\d+[.)])(\(?)(#|@[\w-]*|\d+|[a-zA-Z]|[ivx]+|[IVX]+)([.)])[ \t]+(?=\S)/;
const DEFINITION = /^ {0,2}[:~][ \t]+(?=\S)/;
const ROMAN: Record<string, number> = { i: 1, v: 5, x: 10 };

export function lists(md: MarkdownIt): void {
  blockRule(md, { before: "list", interrupts: "in lists" }, fancyList);
  blockRule(md, { before: "lheading" }, definitionList);
  blockRule(md, { before: "lheading" }, lineBlock);
}

/** The text after a marker, with the lines that run on from it and the blocks that are indented under it. */
export function hangingText(
  lines: Lines,
  start: number,
  { marker, indent, next }: { marker: string; indent: number; next: RegExp },
): { text: string; end: number } {
  const indentation = new RegExp(`^(?: {${indent}}| *\\t)`);
  const taken = [(lines.at(start) ?? "").slice(marker.length)];
  let end = start + 1;
  for (let index = end, text = lines.at(index); text !== undefined; text = lines.at(++index)) {
    const runsOn = index === end && !next.test(text) && !/^ {0,3}(:::|#+ |```)/.test(text);
    if (text.trim() && !indentation.test(text) && !runsOn) break;
    taken.push(text.replace(indentation, ""));
    if (text.trim()) end = index + 1;
  }
  return { text: taken.slice(0, end - start).join("\n"), end };
}

function numberingOf(text: string, current?: Numbering): (Numbering & { marker: string; sign: string }) | undefined {
  const [marker, open, sign, close] = MARKER.exec(text) ?? [];
  if (!marker || (open && close === ".")) return undefined;
  const delimiter = open ? "()" : (close as "." | ")");
  if (!/^[a-z]/i.test(sign)) return { marker, sign, delimiter, style: "1", start: Number(sign) || 1 };
  const lower = sign.toLowerCase();
  const continuesAs = current?.style.toLowerCase();
  const isRoman = lower.length > 1 || (lower === "i" && continuesAs !== "a") || (lower in ROMAN && continuesAs === "i");
  const values = [...lower].map((letter) => ROMAN[letter]);
  const start = isRoman
    ? values.reduce((sum, value, at) => sum + (value < values[at + 1] ? -value : value), 0)
    : lower.charCodeAt(0) - 96;
  const style = isRoman ? "i" : "a";
  return { marker, sign, delimiter, start, style: sign === lower ? style : (style.toUpperCase() as "A" | "I") };
}

function fancyList(lines: Lines): BlockMatch | undefined {
  const first = numberingOf(lines.at(0) ?? "");
  if (!first) return undefined;
  const numbering: Numbering = { start: first.start, style: first.style, delimiter: first.delimiter };
  const items: (Excerpt & { sign: string })[] = [];
  let [end, isTight] = [0, true];
  for (let start = 0; ; start = lines.find(end, (text) => text.trim() !== "")) {
    const item = numberingOf(lines.at(start) ?? "", numbering);
    if (item?.style !== numbering.style || item.delimiter !== numbering.delimiter) break;
    const hanging = hangingText(lines, start, { ...item, indent: Math.min(item.marker.length, 4), next: MARKER });
    items.push({ text: hanging.text, line: start, sign: item.sign });
    isTight &&= start === end && !hanging.text.includes("\n\n");
    end = hanging.end;
  }
  return {
    length: end,
    declare({ examples }) {
      if (!first.sign.startsWith("@")) return;
      numbering.start = examples.count + 1;
      for (const { sign } of items) examples.labels.set(sign.slice(1), ++examples.count);
    },
    build: (reader, line) => ({
      type: "list",
      numbering,
      items: items.map((item) => ({ content: itemBlocks(reader, item, line, isTight) })),
    }),
  };
}

function itemBlocks(reader: Reader, item: Excerpt, firstLine: number, isTight: boolean): Block[] {
  const line = firstLine + item.line;
  return readWithin(reader, "item", line, () => reader.blocks({ text: item.text, line })).map((block) =>
    isTight && block.type === "paragraph" ? { ...block, type: "plain" } : block,
  );
}

/** A table's caption starts as a definition does. */
function startsDefinition(lines: Lines, start: number): boolean {
  if (!DEFINITION.test(lines.at(start) ?? "")) return false;
  const blank = lines.find(start, (text) => text.trim() === "");
  return !(lines.isBlank(start - 1) && (startsTable(lines, blank + 1) || /\{#tbl[-:]/.test(lines.at(blank - 1) ?? "")));
}

/** Where the first definition starts, if the line `term` is a term. */
function firstDefinition(lines: Lines, term: number): number | undefined {
  const start = lines.isBlank(term + 1) ? term + 2 : term + 1;
  return startsDefinition(lines, start) && !/^\s*(:|$)/.test(lines.at(term) ?? "") ? start : undefined;
}

function definitionList(lines: Lines): BlockMatch | undefined {
  const entries: { term: Excerpt; definitions: (Excerpt & { isTight: boolean })[] }[] = [];
  let end = 0;
  const nextText = (): number => lines.find(end, (text) => text.trim() !== "");
  for (let start = firstDefinition(lines, 0); start !== undefined; start = firstDefinition(lines, nextText())) {
    const term = nextText();
    const definitions = [];
    for (end = term + 1; startsDefinition(lines, start); start = nextText()) {
      const marker = DEFINITION.exec(lines.at(start) ?? "")?.[0] ?? "";
      const hanging = hangingText(lines, start, { marker, indent: Math.min(marker.length, 4), next: DEFINITION });
      definitions.push({ text: hanging.text, line: start, isTight: start === end && !hanging.text.includes("\n\n") });
      end = hanging.end;
    }
    entries.push({ term: { text: (lines.at(term) ?? "").trim(), line: term }, definitions });
  }
  if (entries.length === 0) return undefined;
  return {
    length: end,
    build: (reader, line) => ({
      type: "definitionList",
      items: entries.map(({ term, definitions }) => ({
        term: reader.inlines({ text: term.text, line: line + term.line }),
        definitions: definitions.map((item) => ({ content: itemBlocks(reader, item, line, item.isTight) })),
      })),
    }),
  };
}

/** Lines that each start with a bar, and keep their breaks, as in an address. */
function lineBlock(lines: Lines): BlockMatch | undefined {
  const length = lines.find(0, (text) => !/^\|( |$)/.test(text));
  if (length === 0) return undefined;
  const texts = lines.slice(0, length).map((text) => text.slice(2).replace(/(?<=^ *) /g, "\u00a0"));
  return {
    length,
    build: (reader, line) =>
      paragraph(
        separated(
          texts.map((text, index) => reader.inlines({ text, line: line + index })),
          { type: "lineBreak" },
        ),
      ),
  };
}
