// A LaTeX tabular, as written by hand or by stargazer, esttab, xtable, kable, texreg, fixest, modelsummary and pandas.
import { countLines } from "../../../core/text.ts";
import { parseTex, printTex, splitTex, type Tex, tokensWith } from "../../tex/parse.ts";
import { TexCursor } from "../../tex/rewrite.ts";
import type { Fragment, Layout } from "../blocks.ts";

import { type Origin, runOn } from "./origin.ts";
import { cutCommand, type Macros, texToText } from "./tex-text.ts";

export const TABULAR = String.raw`tabular[*xy]?|(?:long|x|super)tab(?:le\*?|ular|u)|xltabular|tabu|(?:long|tall)?tblr|NiceTabular`;
const HAS_WIDTH = /^(?:tabular[*xy]|xltabular)$/;
const END_ROW =
  /(?:\\\\\*?|\\tabularnewline|\\cr\b)(?:\s*\[-?[\d.]+\s*(?:[a-z]{2}|\\[a-z]+)\])?|\\end(?:first|last)?(?:head|foot)/;
const TOKENS = tokensWith(new RegExp(String.raw`\\(?:begin|end)\{(?:${TABULAR}|array)\}`), END_ROW, /[^\\{}&[\]\s]+/);
/** esttab's gap between rows, which may come after a rule. */
const GAP = /^(\s*(?:\\[a-z]+\s*)?)\[[\d.]+e[mx]\]/;

/** `source` is what stands between \begin{name} and \end{name}. With no name it has only the rows, as for \input. */
export function tabularLayout(source: string, name: string, origin: Origin, macros: Macros): Layout {
  const cursor = new TexCursor(parseTex(source, TOKENS));
  const options = name ? printTex(cursor.option() ?? []) : "";
  if (HAS_WIDTH.test(name)) cursor.argument();
  if (name === "tabu" || name === "longtabu") while (cursor.token(/^[^{]/));
  const splits = decimalSplits(name && !cursor.option() ? printTex(cursor.argument() ?? []) : "");
  const body = cursor.rest();
  let line = countLines(source) - countLines(printTex(body));
  const layout = {
    rows: [] as Layout["rows"],
    headerRows: undefined as number | undefined,
    ...tblrTexts(options, origin, macros),
  };
  /** The first of the rows that a longtable repeats, or moves to its foot. */
  let section = 0;

  function addRow(tex: Tex): void {
    const cells = splitTex(tex, (node) => node === "&").map((cell) => printTex(cell));
    const hasRows = layout.rows.some((row) => row.some(({ text }) => text));
    if (layout.headerRows === undefined && hasRows && /\\(?:midrule|hline)/.test(cells[0]))
      layout.headerRows = layout.rows.length;
    const row = cells.map((cell, column) => {
      const { argument: footnote, offset, rest } = cutCommand(cell, /\\(?:table)?footnote(?=\{)/);
      if (footnote) layout.notes.push(runOn(texToText(footnote, macros), line + offset, origin));
      const text = texToText(column === 0 ? rest.replace(GAP, "$1") : rest, macros);
      const fragment = runOn(text, line, origin);
      line += countLines(cell);
      const span = Number(/\\multicolumn\s*\{?\s*(\d+)/.exec(cell)?.[1] ?? 1);
      // kable writes a group's label in its last row.
      const above = layout.rows[layout.rows.length + 1 - Number(/\\multirow(?:\[\w\])?\{-(\d+)/.exec(cell)?.[1])];
      if (!above?.[column] || above[column].text) return { ...fragment, span };
      above[column] = fragment;
      return { text: "", position: fragment.position };
    });
    if (/\\caption\b/.test(cells[0])) layout.caption.push(row[0]);
    else if (row.some(({ text }) => text)) layout.rows.push(withDecimalsJoined(row, splits));
  }

  let row: Tex = [];
  for (const node of [...body, "\\\\"]) {
    if (typeof node !== "string" || !node.startsWith("\\") || !END_ROW.test(node)) {
      row.push(node);
      continue;
    }
    addRow(row);
    row = [];
    line += countLines(node);
    const foot = node.endsWith("foot") ? layout.rows.slice(section).map((own) => own.filter(({ text }) => text)) : [];
    if (foot.length > 0 && foot.every(({ length }) => length === 1))
      layout.notes.push(
        ...layout.rows
          .splice(section)
          .flat()
          .filter(({ text }) => text),
      );
    else if (node === "\\endhead" && section > 0) layout.rows.splice(section);
    if (node.startsWith("\\end")) section = layout.rows.length;
  }
  return layout.headerRows === layout.rows.length ? { ...layout, headerRows: undefined } : layout;
}

/** The columns after which r@{.}l sets a decimal point. */
function decimalSplits(specification: string): Set<number> {
  const repeated = specification.replace(/\*\{(\d{1,2})\}\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, count, columns) =>
    columns.repeat(Number(count)),
  );
  const letters = parseTex(repeated.replaceAll("@{.}", ".").replace(/\[[^\]]*\]/g, "")).filter(
    (node) => typeof node === "string" && /^[a-zA-Z.]$/.test(node),
  );
  return new Set(
    letters.flatMap((letter, at) =>
      letter === "." ? letters.slice(0, at).filter((other) => other !== ".").length - 1 : [],
    ),
  );
}

function withDecimalsJoined(row: Layout["rows"][number], splits: Set<number>): Layout["rows"][number] {
  const joined: Layout["rows"][number] = [];
  let column = 0;
  for (const cell of row) {
    const left = joined.at(-1);
    if (left?.span === 1 && splits.has(column - 1) && /^\d/.test(cell.text))
      joined[joined.length - 1] = { text: `${left.text}.${cell.text}`, position: cell.position, span: 2 };
    else joined.push(cell);
    column += cell.span ?? 1;
  }
  return joined;
}

/** tabularray takes a caption and notes as options. */
function tblrTexts(options: string, origin: Origin, macros: Macros): { caption: Fragment[]; notes: Fragment[] } {
  const texts = (key: RegExp): Fragment[] =>
    [...options.matchAll(key)].map(({ 0: match, index }) => {
      const value = new TexCursor(parseTex(options.slice(index + match.length))).argument() ?? [];
      return runOn(texToText(printTex(value), macros), countLines(options.slice(0, index)), origin);
    });
  return { caption: texts(/\bcaption\s*=/g), notes: texts(/\b(?:note|remark)\{[^}]*\}\s*=/g) };
}
