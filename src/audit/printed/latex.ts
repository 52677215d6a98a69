// A LaTeX tabular as rows of plain text, as written by hand or by stargazer, esttab, xtable and kable.
import { UserError } from "../../core/errors.ts";
import type { GridRow } from "../../formats/csv/grid.ts";
import { GREEK } from "../names.ts";
import type { PrintedGrid } from "./grid.ts";

/** An argument in braces, which may hold two further levels of them. */
const GROUP = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`;
const OPTION = String.raw`\[[^\]]*\]`;
const ENVIRONMENT = String.raw`\{(?:tabular[*xy]?|longtable|tabu|(?:long|tall)?tblr)\}`;
/** With its width, if it takes one, and the layout of its columns. */
export const BEGIN_TABULAR = new RegExp(
  String.raw`\\begin${ENVIRONMENT}(?:(?<=[*xy]\})\s*${GROUP})?(?:\s*${OPTION})?\s*${GROUP}`,
  "g",
);
const TOKEN = new RegExp(
  String.raw`${BEGIN_TABULAR.source}|\\end${ENVIRONMENT}|(?:\\\\\*?|\\tabularnewline)(?:\s*\[-?[\d.]+\s*[a-z]{2}\])?|\\.|[{}&]|[^\\{}&]+`,
  "gs",
);
/** Commands that print nothing of their first argument. */
const UNPRINTED = new RegExp(
  String.raw`\\(?:cline|cmidrule|[hv]space\*?|[hv]?phantom|label|caption\*?|(?:row|cell|text)?color|tnote|footnote|noalign|` +
    String.raw`cite[pt]?|ref|rotatebox|parbox|begin|end|(?:multirow\*?|rule|specialrule${GROUP})(?:${OPTION})?${GROUP})` +
    String.raw`(?:${OPTION}|\([lr]*\))*(?:${GROUP}|\*)|\\(?:addlinespace|(?:top|mid|bottom)rule|makecell|shortstack)${OPTION}`,
  "g",
);
const SYMBOLS: Record<string, string> = {
  ...{ times: "×", cdot: "·", pm: "±", infty: "∞", ast: "*", star: "*", dagger: "†", dag: "†", ddagger: "‡" },
  ...{ le: "≤", leq: "≤", ge: "≥", geq: "≥", textless: "<", textgreater: ">", textminus: "−", textendash: "–" },
  ...{ textemdash: "—", checkmark: "✓", textsuperscript: "^", quad: " ", qquad: " ", newline: " " },
  ...Object.fromEntries(GREEK.map((name) => [name, name])),
};

export function readLatex(source: string, file: string): PrintedGrid {
  const text = source.replace(/\\.|%.*/g, (match) => (match.startsWith("%") ? "" : match));
  // A fragment, for \input, has only the rows.
  const [begin] = text.matchAll(BEGIN_TABULAR);
  const start = begin ? begin.index + begin[0].length : 0;
  const rows: GridRow[] = [];
  let headerRows: number | undefined;
  let line = text.slice(0, start).split("\n").length;
  let [cells, depth, rowLine] = [[""], 0, 0];

  function endRow(): void {
    if (rows.length > 0 && /\\(?:midrule|hline)/.test(cells[0])) headerRows ??= rows.length;
    const row = spread(cells, rowLine || line);
    if (row.cells.some(Boolean)) rows.push(row);
    [cells, rowLine] = [[""], 0];
  }

  for (const { 0: token, index } of text.slice(start).matchAll(TOKEN)) {
    const [isBegin, isEnd] = [/^\\begin/.test(token), /^\\end/.test(token)];
    const isBreak = /^\\(?:\\|tabularnewline)/.test(token);
    if (isEnd && depth === 0) {
      if (text.slice(start + index).search(BEGIN_TABULAR) < 0) break;
      const remedy = "Keep one table in each file.";
      throw new UserError({ place: { file, line }, cause: "Another table follows the one that ends here.", remedy });
    }
    depth += Number(token === "{" || isBegin) - Number(token === "}" || isEnd);
    if (isBreak && depth === 0) endRow();
    else if (token === "&" && depth === 0) {
      cells.push("");
      rowLine ||= line;
    } else cells[cells.length - 1] += isBreak || isBegin || isEnd ? " " : token;
    line += token.split("\n").length - 1;
  }
  endRow();
  return { rows, headerRows: headerRows === rows.length ? undefined : headerRows };
}

function spread(sources: string[], line: number): GridRow {
  const spanning = new RegExp(String.raw`\\multicolumn\s*\{?(\d{1,3})\}?\s*${GROUP}`);
  const spans = sources.flatMap((source) => {
    const text = latexToText(source.replace(spanning, ""));
    return Array.from({ length: Number(spanning.exec(source)?.[1] ?? 1) }, (_, at) => (at === 0 ? text : ""));
  });
  return { line, cells: spans };
}

/** What LaTeX would print, with a Greek letter as its name and a superscript after ^. */
export function latexToText(source: string): string {
  return source
    .replace(UNPRINTED, "")
    .replace(/\\([a-zA-Z]+)|\\(.)|[{}$]/gs, (_, name?: string, character = "") => {
      if (name) return Object.hasOwn(SYMBOLS, name) ? SYMBOLS[name] : "";
      return /[,;: \n]/.test(character) ? " " : character.replace(/[()!'"`^]/, "");
    })
    .replace(/---?/g, "–")
    .replace(/[\s~]+/g, " ")
    .trim();
}
