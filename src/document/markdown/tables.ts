// Pandoc's four kinds of table: https://pandoc.org/MANUAL.html#tables

import type { MarkdownIt } from "markdown-it";
import { cellSplitter } from "../../formats/markdown/pipe-table.ts";
import { plain } from "../nodes.ts";
import { spanning } from "../tables/spans.ts";
import type { Align, Block } from "../tree.ts";
import { GRID_RULE, gridTable } from "./grid-tables.ts";
import { INLINE_MATH } from "./math.ts";
import { type BlockMatch, blockRule, type Lines, type Reader } from "./reader.ts";
import { alignByColons, cutIntoColumns, type RowText, type TableText } from "./table-text.ts";
import { VALUE } from "./values.ts";

export const CAPTION_MARK = /^ {0,3}(?:[Tt]able)?:[ \t]+/;
const PIPE_RULE = /^(?=.*\|)\s*(?:\|\s*)?:?-+:?\s*(?:[|+]\s*:?-+:?\s*)*(?:\|\s*)?$/;
const COLUMN_RULE = /^ *-{2,}(?: +-{2,})+ *$/;
const OUTER_RULE = /^ *-{3,}[- ]*$/;

const splitCells = cellSplitter(INLINE_MATH, VALUE);

export function tables(md: MarkdownIt): void {
  md.disable("table");
  blockRule(md, { before: "code", interrupts: true }, (lines) => toMatch(pipeTable(lines)));
  blockRule(md, { before: "code" }, (lines) => toMatch(gridTable(lines) ?? spacedTable(lines)));
}

export function startsTable(lines: Lines, start: number): boolean {
  const [first, second] = lines.slice(start, start + 2);
  return GRID_RULE.test(first) || PIPE_RULE.test(second) || COLUMN_RULE.test(second) || /^-{9}/.test(first);
}

function toMatch(table: TableText | undefined): BlockMatch | undefined {
  return table && { length: table.length, build: (reader, line) => buildTable(table, reader, line) };
}

function buildTable({ align, head, rows, holdsBlocks, fault }: TableText, reader: Reader, first: number): Block {
  if (fault) reader.refuse(first + fault.line, fault.cause, fault.remedy, "What does not fit is left out.");
  const build = ({ line, cells, spans }: RowText) => ({
    cells: align.map((_, column) => {
      const excerpt = { text: cells[column] ?? "", line: first + line };
      const content = holdsBlocks ? reader.blocks(excerpt) : [plain(reader.inlines(excerpt))];
      return {
        ...(spans && spanning(spans[column])),
        content: content.length === 1 && content[0].type === "paragraph" ? [plain(content[0].content)] : content,
      };
    }),
  });
  return {
    type: "table",
    place: reader.placeOf(first),
    columns: align.map((each) => ({ align: each })),
    head: head.some(({ cells }) => cells.some(Boolean)) ? head.map(build) : [],
    rows: rows.map(build),
  };
}

function pipeTable(lines: Lines): TableText | undefined {
  const rule = lines.at(1) ?? "";
  if (!PIPE_RULE.test(rule) || !lines.at(0)?.includes("|")) return undefined;
  const align = splitCells(rule.replaceAll("+", "|")).map(alignByColons);
  const length = lines.find(2, (text) => !text.includes("|") || CAPTION_MARK.test(text));
  const all = lines.slice(0, length).map((text, line) => ({ line, cells: splitCells(text) }));
  const long = all.find(({ line, cells }) => line !== 1 && cells.slice(align.length).some(Boolean));
  const fault = long && {
    line: long.line,
    cause: `This row has ${long.cells.length} cells, and the table has ${align.length} columns.`,
    remedy: "Write \\| for a bar within a cell, or add a column to the line of dashes.",
  };
  return { length, align, head: [all[0]], rows: all.slice(2), fault };
}

/** A simple or a multiline table, whose columns are marked by runs of dashes. */
function spacedTable(lines: Lines): TableText | undefined {
  const isFramed = OUTER_RULE.test(lines.at(0) ?? "") && !lines.isBlank(1);
  const firstBlank = (from: number): number => lines.find(from, (text) => text.trim() === "");
  const rule = isFramed ? lines.find(0, (text) => COLUMN_RULE.test(text) || text.trim() === "") : 1;
  if (!COLUMN_RULE.test(lines.at(rule) ?? "") || lines.isBlank(rule + 1)) return undefined;
  const foot = lines.find(
    rule + 1,
    (text) => OUTER_RULE.test(text) || (!isFramed && (!text.trim() || CAPTION_MARK.test(text))),
  );
  const hasFoot = OUTER_RULE.test(lines.at(foot) ?? "");
  if (isFramed && !hasFoot) return undefined;
  const dashes = [...(lines.at(rule) ?? "").matchAll(/-+/g)];
  const starts = dashes.map(({ index }, column) => (column === 0 ? 0 : index));
  const toRow = (from: number, to: number): RowText => ({
    line: from,
    cells: cutIntoColumns(lines.slice(from, to), starts, starts.slice(1)).map((cell) => cell.replace(/\n +/g, "\n")),
  });
  const isMultiline = isFramed && (rule > 0 || firstBlank(1) < foot);
  const rows: RowText[] = [];
  for (let line = rule + 1; line < foot; line++) {
    const end = isMultiline ? Math.min(firstBlank(line), foot) : line + 1;
    if (end > line) rows.push(toRow(line, end));
    if (isMultiline) line = end;
  }
  const sample = lines.at(rule === 0 ? 1 : Number(isFramed)) ?? "";
  const align = dashes.map(({ 0: run, index }): Align | undefined => {
    const [isLeft, isRight] = [index, index + run.length - 1].map((at) => /\S/.test(sample[at] ?? ""));
    return isLeft ? (isRight ? undefined : "left") : isRight ? "right" : "center";
  });
  return { length: foot + Number(hasFoot), align, head: rule > 0 ? [toRow(Number(isFramed), rule)] : [], rows };
}
