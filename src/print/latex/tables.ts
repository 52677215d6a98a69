import type { Row, Table } from "../../document/tree.ts";
import { rewrite } from "../../document/walk.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import { columnShares, columnWidths, decimalPadding, lineCount, splitIntoBands, totalWidth } from "../columns.ts";
import { asOneLine } from "../nodes.ts";
import { measuredText } from "../text.ts";
import type { PandocWriter } from "../writer.ts";
import type { LatexPart } from "./source.ts";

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
    return [index > 0 && "\\par\\medskip\n", start, ...head, ...body, "\\bottomrule\n\\end{tabular}}}"];
  });
}

/** It runs over pages, with its header on each. longtable counts every table, even one without a number. */
export function longTable(table: Table, writer: PandocWriter, caption: Element[] = []): LatexPart[] {
  return splitIntoBands(table, SMALL_LINE).flatMap((band, index) => {
    const { size, columns, head, body } = tableParts(band, isWide(table), writer, "\\linewidth");
    const first = index === 0 && caption.length > 0 ? [caption, "\\\\\n", ...head, "\\endfirsthead\n"] : [];
    const end = `\\end{longtable}\\end{onecolumnpages}${index > 0 || caption.length === 0 ? "\\addtocounter{table}{-1}" : ""}\n`;
    return [
      `\\begin{onecolumnpages}${size}\\begin{longtable}{${columns}}\n`,
      ...first,
      ...head,
      "\\endhead\n\\bottomrule\n\\endfoot\n",
      ...body,
      end,
    ];
  });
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
  const isOneLine = (at: number): boolean =>
    [...table.head, ...table.rows].every(
      ({ cells }) => asOneLine(cells[at].content) && !measuredText(cells[at].content).includes("\n"),
    );
  const columns = table.columns.map(({ align = "left", width }, at) => {
    if (!width && isOneLine(at) && widths[at] * line >= sizes[at].natural - 0.01) return LETTERS[align];
    return `>{\\${RAGGED[align]}\\arraybackslash}p{\\dimexpr${(width ?? widths[at]).toFixed(3)}${width ? "\\linewidth" : lineWidth}-2\\tabcolsep}`;
  });
  const padding = decimalPadding(table);
  const rows = (some: Row[]): LatexPart[] =>
    some.flatMap(({ cells }, down) => [
      // \\ would take a star that follows it for its own.
      measuredText(cells[0].content).startsWith("*") && "{}",
      ...cells.flatMap(({ content }, across): LatexPart[] => {
        const broken = rewrite(content, ({ type }) =>
          type === "lineBreak" ? { type: "rawInline", format: "latex", text: "\\par{}" } : undefined,
        );
        const inlines = asOneLine(broken);
        const hidden = some === table.rows && padding[down][across];
        return [
          across > 0 && " & ",
          inlines ? writer.inlines(inlines) : writer.blocks(broken),
          hidden ? `\\phantom{${hidden}}` : false,
        ];
      }),
      " \\\\\n",
    ]);
  return {
    size: isSmall ? "\\scriptsize\\setlength{\\tabcolsep}{4pt}" : "\\small",
    columns: columns.join(""),
    head: ["\\toprule\n", ...rows(table.head), table.head.length > 0 && "\\midrule\n"],
    body: rows(table.rows),
  };
}
