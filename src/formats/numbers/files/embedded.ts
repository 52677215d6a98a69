// Tables in a markup, which both a log and a Markdown page may hold among their other lines.
import { cellSplitter } from "../../markdown/pipe-table.ts";
import type { Block } from "../blocks.ts";
import { toTables } from "../table/table.ts";
import { htmlBlocks } from "./html.ts";
import { latexBlocks } from "./latex.ts";
import { markdownToText } from "./markdown-text.ts";
import { fromLine, type Origin } from "./origin.ts";
import { TABULAR } from "./tabular.ts";

/** The dashes under the header, however loosely they were typed: nobody may have seen this table rendered. */
const HEADER_RULE = /^(?=.*\|)(?=.*-)[ \t|:-]+$/;
const BEGIN_TABLE = new RegExp(String.raw`^[^>.+%]*?\\begin\{(table\*?|${TABULAR})\}`);
const GRID_RULE = /^\s*\+(?:[-=:]+\+){2,}\s*$/;
const splitCells = cellSplitter();

/** The table that starts on a line, if one does, and the first line after it. */
export function embeddedTable(
  lines: string[],
  start: number,
  origin: Origin,
): { blocks: Block[]; end: number } | undefined {
  const line = lines[start];
  const environment = line.includes("\\begin") && BEGIN_TABLE.exec(line)?.[1];
  if (environment || /^\s*<table[\s>]/i.test(line)) {
    const [open, close] = environment ? [`\\begin{${environment}}`, `\\end{${environment}}`] : ["<table", "</table"];
    const end = endOfElement(lines, start, open.toLowerCase(), close.toLowerCase());
    const read = environment ? latexBlocks : htmlBlocks;
    return { blocks: read(lines.slice(start, end).join("\n"), fromLine(origin, start)), end };
  }
  if (GRID_RULE.test(line) && /^\s*\|/.test(lines[start + 1] ?? "")) return gridTable(lines, start, origin);
  const rule = lines[start + 1] ?? "";
  if (!line.includes("|") || !HEADER_RULE.test(rule) || splitCells(line).length < 2 || HEADER_RULE.test(line))
    return undefined;
  let end = start + 2;
  // A row that has lost its bars is still a row.
  while (end < lines.length && (lines[end].includes("|") || (lines[end].trim() && lines[end + 1]?.includes("|"))))
    end++;
  const rows = lines.slice(start, end).flatMap((text, at) => {
    const position = origin.positionOf(start + at);
    return HEADER_RULE.test(text)
      ? []
      : [splitCells(text).map((cell) => ({ text: markdownToText(cell).trim(), position }))];
  });
  return { blocks: toTables({ rows, headerRows: 1 }, origin.file, origin.role), end };
}

/** As Pandoc, databases and Python's tabulate draw it. */
function gridTable(lines: string[], start: number, origin: Origin): { blocks: Block[]; end: number } {
  let end = start;
  while (/^\s*[+|]/.test(lines[end] ?? "")) end++;
  const drawn = lines.slice(start, end);
  const rows = drawn.flatMap((text, at) => {
    const position = origin.positionOf(start + at);
    return /^\s*\+/.test(text)
      ? []
      : [splitCells(text).map((cell) => ({ text: markdownToText(cell).trim(), position }))];
  });
  return { blocks: toTables({ rows }, origin.file, origin.role), end };
}

function endOfElement(lines: string[], start: number, open: string, close: string): number {
  let [end, depth] = [start, 0];
  do {
    const line = lines[end++].toLowerCase();
    depth += line.split(open).length - line.split(close).length;
  } while (end < lines.length && depth > 0);
  return end;
}
