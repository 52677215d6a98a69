import { isSpanningHead, spanAlign, spanOf } from "../../document/tables/spans.ts";
import type { Cell, Row, Table } from "../../document/tree.ts";
import { findAll, rewrite } from "../../document/walk.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import {
  columnShares,
  columnWidths,
  decimalPadding,
  lineCount,
  splitIntoBands,
  sumOf,
  totalWidth,
} from "../columns.ts";
import { asOneLine } from "../nodes.ts";
import { measuredText } from "../text.ts";
import type { PandocWriter } from "../writer.ts";
import { type LatexPart, withOpenEnds } from "./source.ts";

/** The characters in a line, in \small and in \scriptsize. */
const [LINE, SMALL_LINE] = [90, 108];
/** The lines of a table that fill two thirds of a page. */
const LONG_TABLE = 32;
const LETTERS = { left: "l", center: "c", right: "r", number: "r" };
const RAGGED = { left: "raggedright", center: "centering", right: "raggedleft", number: "raggedleft" };

export function needsLongtable(table: Table): boolean {
  return lineCount(table, SMALL_LINE) > LONG_TABLE;
}

/** The widths are estimates for a line of 16 cm, and the table is reduced if it proves too wide for its own. */
export function shortTable(table: Table, writer: PandocWriter): LatexPart[] {
  return splitIntoBands(table, SMALL_LINE).flatMap((band, index) => {
    const { size, columns, head, body } = tableParts(band, isWide(table), writer, "\\dimexpr16cm\\relax");
    const start = `{${size}\\adjustbox{max width=\\linewidth}{\\begin{tabular}{${columns}}\n`;
    return [
      index > 0 && "\\par\\medskip\n",
      start,
      ...head,
      ...body,
      "\\bottomrule\n\\end{tabular}}}",
      ...notesOf(band, writer),
    ];
  });
}

/** It runs over pages, with its header on each. longtable counts every table, even one without a number. */
export function longTable(table: Table, writer: PandocWriter, caption: Element[] = []): LatexPart[] {
  return splitIntoBands(table, SMALL_LINE).flatMap((band, index) => {
    const { size, columns, head, body } = tableParts(band, isWide(table), writer, "\\linewidth");
    const first = index === 0 && caption.length > 0 ? [caption, "\\\\\n", ...head, "\\endfirsthead\n"] : [];
    const end = `\\end{longtable}\\end{onecolumnpages}${index > 0 || caption.length === 0 ? "\\addtocounter{table}{-1}" : ""}\n`;
    return [
      `\\FloatBarrier\\begin{onecolumnpages}${size}\\begin{longtable}{${columns}}\n`,
      ...first,
      ...head,
      "\\endhead\n\\bottomrule\n\\endfoot\n",
      ...body,
      end,
      ...notesOf(band, writer),
    ];
  });
}

function notesOf(table: Table, writer: PandocWriter): LatexPart[] {
  if (!table.notes) return [];
  const share = Math.min(1, Math.max(0.6, totalWidth(columnWidths(table), "natural") / LINE));
  return [
    `\\begin{tablenote}{${share.toFixed(2)}}\n`,
    withOpenEnds(writer.blocks(table.notes)),
    "\n\\end{tablenote}\n",
  ];
}

function isWide(table: Table): boolean {
  return totalWidth(columnWidths(table), "least") > LINE;
}

function tableParts(
  table: Table,
  isSmall: boolean,
  writer: PandocWriter,
  lineWidth: string,
): { size: string; columns: string; head: LatexPart[]; body: LatexPart[] } {
  const sizes = columnWidths(table);
  const line = isSmall ? SMALL_LINE : LINE;
  const widths = columnShares(sizes, line);
  const isOneLine = ({ content }: Cell): boolean =>
    asOneLine(content) !== undefined && !measuredText(content).includes("\n") && findAll(content, "image").length === 0;
  const wrapping = (align: keyof typeof RAGGED, share: number, of: string = lineWidth): string =>
    `>{\\${RAGGED[align]}\\arraybackslash}p{\\dimexpr${share.toFixed(3)}${of}-2\\tabcolsep}`;
  const columns = table.columns.map(({ align = "left", width }, at) => {
    const own = [...table.head, ...table.rows]
      .map(({ cells }) => cells[at])
      .filter((cell) => spanOf(cell).columns === 1);
    if (!width && own.every(isOneLine) && widths[at] * line >= sizes[at].natural - 0.01) return LETTERS[align];
    return width ? wrapping(align, width, "\\linewidth") : wrapping(align, widths[at]);
  });
  const padding = decimalPadding(table);

  function cellParts(cell: Cell, across: number, isHead: boolean, hidden: string): LatexPart[] {
    const broken = rewrite(cell.content, ({ type }) =>
      type === "lineBreak" ? { type: "rawInline", format: "latex", text: "\\par{}" } : undefined,
    );
    const [inlines, count, align] = [asOneLine(broken), spanOf(cell).columns, spanAlign(cell, isHead)];
    const share = sumOf(widths.slice(across, across + count));
    const [[written]] = writer.pictures.inPanels([[{ share }]], () =>
      inlines ? writer.inlines(inlines) : writer.blocks(broken),
    );
    if (!align || count === 1) return [written, hidden && `\\phantom{${hidden}}`];
    const fits = isOneLine(cell) && measuredText(cell.content).length <= share * line;
    return [`\\multicolumn{${count}}{${fits ? LETTERS[align] : wrapping(align, share)}}{`, written, "}"];
  }

  // A cell that spans rows stands in the first of them, and no rule divides them.
  const rows = (some: Row[]): LatexPart[] =>
    some.flatMap(({ cells, isRuled }, down) => {
      const isHead = some === table.head;
      const parts: LatexPart[] = [isRuled && "\\midrule\n"];
      // \\ would take a star or a bracket that follows it for its own.
      if (/^[*[]/.test(measuredText(cells[0].content)) && spanOf(cells[0]).columns === 1) parts.push("{}");
      for (let across = 0; across < cells.length; across += spanOf(cells[across]).columns)
        parts.push(
          across > 0 && " & ",
          ...cellParts(cells[across], across, isHead, isHead ? "" : padding[down][across]),
        );
      const rules = cells.map(
        (cell, at) =>
          isHead && isSpanningHead(some, down, cell) && `\\cmidrule(lr){${at + 1}-${at + spanOf(cell).columns}}\n`,
      );
      return [...parts, " \\\\\n", ...rules];
    });
  return {
    size: isSmall ? "\\scriptsize\\setlength{\\tabcolsep}{4pt}" : "\\small",
    columns: columns.join(""),
    head: ["\\toprule\n", ...rows(table.head), table.head.length > 0 && "\\midrule\n"],
    body: rows(table.rows),
  };
}
