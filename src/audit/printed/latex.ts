// A LaTeX tabular as rows of plain text, as written by hand or by stargazer, esttab, xtable and kable.
import { UserError } from "../../core/errors.ts";
import type { GridRow } from "../../formats/csv/grid.ts";
import { parseTex, printTex, splitTex, type Tex, tokensWith } from "../../formats/tex/parse.ts";
import { rewriteTex, TexCursor, type TexVisitor } from "../../formats/tex/rewrite.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import { GREEK } from "../names.ts";
import type { PrintedGrid } from "./grid.ts";

const TABULAR = String.raw`\{(?:tabular[*xy]?|longtable|tabu|(?:long|tall)?tblr)\}`;
export const BEGIN_TABULAR = new RegExp(String.raw`\\begin${TABULAR}(?=\s*[[{])`);
const END_TABULAR = new RegExp(String.raw`\\end${TABULAR}`);
const END_ROW = /(?:\\\\\*?|\\tabularnewline)(?:\s*\[-?[\d.]+\s*[a-z]{2}\])?/;
/** A command is one token with the star or option that only sets its looks. */
const TOKENS = tokensWith(
  BEGIN_TABULAR,
  END_TABULAR,
  END_ROW,
  /\\(?:[hv]space|caption|multirow)\*/,
  /\\(?:addlinespace|(?:top|mid|bottom)rule|makecell|shortstack)\[[^\]]*\]/,
  /\\cmidrule(?:\[[^\]]*\])?\([^)]*\)/,
);
/** How many of a command's first arguments print nothing. */
const UNPRINTED: [commands: RegExp, count: number][] = [
  [/^\\specialrule/, 3],
  [/^\\(?:multicolumn|multirow|rule|begin\{tabular[*xy])\W*$/, 2],
  [/^\\(?:begin\b|end$|cline|cmidrule|[hv]space|[hv]?phantom|(?:row|cell|text)?color$)/, 1],
  [/^\\(?:label|caption|tnote|footnote|noalign|cite[pt]?|ref|rotatebox|parbox)\b/, 1],
];
const SYMBOLS: Record<string, string> = {
  ...{ times: "×", cdot: "·", pm: "±", infty: "∞", ast: "*", star: "*", dagger: "†", dag: "†", ddagger: "‡" },
  ...{ le: "≤", leq: "≤", ge: "≥", geq: "≥", textless: "<", textgreater: ">", textminus: "−", textendash: "–" },
  ...{ textemdash: "—", checkmark: "✓", textsuperscript: "^", quad: " ", qquad: " ", newline: " " },
  ...Object.fromEntries(GREEK.map((name) => [name, name])),
};
const MOST_SPANNED = 999;

export function readLatex(source: string, file: string): PrintedGrid {
  const text = withoutTexComments(source);
  // A fragment, for \input, has only the rows.
  const { 0: begin = "", index: start = 0 } = BEGIN_TABULAR.exec(text) ?? {};
  // With the table's own \begin kept from the parser, only a tabular within a cell is a group.
  const tex = [begin, ...parseTex(text.slice(start + begin.length), TOKENS)];
  const rows: GridRow[] = [];
  let headerRows: number | undefined;
  let line = text.slice(0, start).split("\n").length;
  let [row, rowLine]: [Tex, number] = [[], 0];

  function endRow(): void {
    const written = splitTex(row, (node) => node === "&");
    if (rows.length > 0 && /\\(?:midrule|hline)/.test(printTex(written[0]))) headerRows ??= rows.length;
    const cells = written.flatMap(spread);
    if (cells.some(Boolean)) rows.push({ line: rowLine || line, cells });
    [row, rowLine] = [[], 0];
  }

  for (const [at, node] of tex.entries()) {
    const token = typeof node === "string" ? node : "";
    if (END_TABULAR.test(token)) {
      if (!BEGIN_TABULAR.test(printTex(tex.slice(at)))) break;
      const remedy = "Keep one table in each file.";
      throw new UserError({ place: { file, line }, cause: "Another table follows the one that ends here.", remedy });
    }
    if (token === "&") rowLine ||= line;
    if (END_ROW.test(token)) endRow();
    else row.push(node);
    line += (token || printTex([node])).split("\n").length - 1;
  }
  endRow();
  return { rows, headerRows: headerRows === rows.length ? undefined : headerRows };
}

/** The cell's text, and an empty cell for each further column that it spans. */
function spread(cell: Tex): string[] {
  const at = cell.indexOf("\\multicolumn");
  const count = at < 0 ? undefined : new TexCursor(cell.slice(at + 1)).argument();
  const span = Math.min(Number(printTex(count ?? [])) || 1, MOST_SPANNED);
  return Array.from({ length: span }, (_, column) => (column === 0 ? latexToText(cell) : ""));
}

/** What LaTeX would print, with a Greek letter as its name and a superscript after ^. */
export function latexToText(tex: Tex): string {
  return rewriteTex(tex, asText)
    .join("")
    .replace(/---?/g, "–")
    .replace(/[\s~]+/g, " ")
    .trim();
}

const asText: TexVisitor = (node, after) => {
  if (typeof node !== "string") return rewriteTex([node.open, ...node.content, node.close], asText);
  if (!node.startsWith("\\")) return "{}$".includes(node) ? [] : [node];
  const [, unprinted = 0] = UNPRINTED.find(([commands]) => commands.test(node)) ?? [];
  for (let taken = 0; taken < unprinted; taken++) {
    while (after.option());
    after.argument();
  }
  const name = node.slice(1);
  if (/^(?:[,;: \n\\]|tabularnewline|begin\{|end\{)/.test(name)) return [" "];
  if (Object.hasOwn(SYMBOLS, name)) return [SYMBOLS[name]];
  // Of the rest, only an escaped sign such as \% prints.
  return /^[a-zA-Z()!'"`^]/.test(name) ? [] : [name];
};
