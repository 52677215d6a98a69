// LaTeX and Word cannot be asked how wide a formula is, so a long one is broken by counting its characters.
import {
  endsRow,
  environment,
  isSpace,
  parseFormula,
  printTex,
  rowsOf,
  type Tex,
  texTokens,
} from "../../formats/tex/parse.ts";
import { visibleTex } from "../text.ts";

/** About what a line holds beside an equation's number. */
const LINE = 72;
const BREAK_BEFORE = /^(?:[-+=]|\\(?:leq?|geq?|approx|times|cdot|q?quad))$/;
/** A sign that follows a bracket, a script's mark or another sign belongs to what comes after it. */
const AWAITS_TERM = /^[([^_=+,-]$/;
const TAKES_OPTION = /\\(?:sqrt|x[a-z]+|smash)\s*\[/;
const ACTS_ON_REST = /^\\(?:over|choose|atop|color|rm|bf|it|sf|tt|cal|[a-z]+style)$/;

function overflows(line: Tex, most: number = LINE): boolean {
  return visibleTex(line).length > most;
}

export function isLongFormula(source: string): boolean {
  return rowsOf(texTokens(parseFormula(source))).some((row) => overflows(row));
}

/** KaTeX starts a new line at \\ anywhere, and the others only within an environment. */
export function withLineBreaks(source: string): string {
  const tex = parseFormula(source);
  return tex.some(endsRow) ? printTex([environment("gathered", tex)]) : source;
}

/** No format ends a line at a comma within a formula, so a long list becomes a formula for each item. */
export function listItems(source: string): string[] {
  if (source.length < LINE || TAKES_OPTION.test(source)) return [source];
  const tex = parseFormula(source);
  if (!overflows(tex, LINE / 2) || tex.some((node) => endsRow(node) || ACTS_ON_REST.test(printTex([node]))))
    return [source];
  const items: Tex[] = [[]];
  for (const [at, node] of tex.entries()) {
    items[items.length - 1].push(node);
    // One that is a script, or stands within a number, parts nothing.
    const around = printTex(tex.slice(Math.max(0, at - 1), at + 2));
    if (node === "," && !/^[_^]|,[_^']|\d,\d/.test(around)) items.push([]);
  }
  return items.map((item) => printTex(item).trim()).filter(Boolean);
}

/** The formula in aligned lines, if it is long and can be broken between its terms. */
export function brokenIfLong(source: string, most: number = LINE): string {
  const tex = parseFormula(source);
  if (texTokens(tex).some(endsRow) || tex.includes("\\over") || tex.includes("\\choose")) return source;
  const terms: Tex[] = [[]];
  let previous = "(";
  for (const node of tex) {
    const token = typeof node === "string" ? node : "}";
    if (BREAK_BEFORE.test(token) && !AWAITS_TERM.test(previous)) terms.push([]);
    terms[terms.length - 1].push(node);
    if (!isSpace(node)) previous = token;
  }
  const lines = terms.slice(0, 1);
  for (const term of terms.slice(1)) {
    if (!overflows([...lines[lines.length - 1], ...term], most)) lines[lines.length - 1].push(...term);
    else lines.push(["\\quad", " ", ...term.slice(Number(term[0] === "\\quad" || term[0] === "\\qquad"))]);
  }
  const rows = lines.map((line) => `& ${printTex(line).trim()}`);
  return rows.length === 1 ? source : `\\begin{aligned}\n${rows.join(" \\\\\n")}\n\\end{aligned}`;
}
