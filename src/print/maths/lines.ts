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
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { visibleTex } from "../text.ts";

/** About what a line holds beside an equation's number. */
export const LINE = 72;
const BREAK_BEFORE = /^(?:[-+=<>]|\\(?:leq?|geq?|neq?|approx|sim|propto|equiv|times|cdot|pm|cup|cap|to|mid|q?quad))$/;
/** A sign that follows a bracket, a script's mark or another sign belongs to what comes after it. */
const AWAITS_TERM = /^(?:[([^_=+,<>-]|\\(?:not|m?kern|[bB]igg?[lrm]?))$/;
const FRACTION = /^\\(?:[dtc]?frac|[dt]?binom)$/;

function overflows(line: Tex, most: number = LINE): boolean {
  return visibleTex(line).length > most;
}

/** In characters. Of what is stacked, as in a fraction or a matrix, only the widest part counts. */
export function widthOf(tex: Tex): number {
  const cursor = new TexCursor(tex);
  let width = 0;
  for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
    if (typeof node !== "string") {
      width += visibleTex([node.open, node.close]).length + Math.max(0, ...rowsOf(node.content).map(widthOf));
    } else if (FRACTION.test(node))
      width += Math.max(widthOf(cursor.argument() ?? []), widthOf(cursor.argument() ?? []));
    else width += visibleTex([node]).length;
  }
  return width;
}

export function isLongFormula(source: string): boolean {
  return rowsOf(texTokens(parseFormula(source))).some((row) => overflows(row));
}

/** KaTeX starts a new line at \\ anywhere, and the others only within an environment. */
export function withLineBreaks(source: string): string {
  const tex = parseFormula(source);
  return tex.some(endsRow) ? printTex([environment("gathered", tex)]) : source;
}

/** Each after the first starts with its operator. */
export function termsOf(tex: Tex): Tex[] {
  const terms: Tex[] = [[]];
  let previous = "(";
  for (const node of tex) {
    const token = typeof node === "string" ? node : "}";
    if (BREAK_BEFORE.test(token) && !AWAITS_TERM.test(previous)) terms.push([]);
    terms[terms.length - 1].push(node);
    if (!isSpace(node)) previous = token;
  }
  return terms;
}

/** The formula in aligned lines, if it is long and can be broken between its terms. */
export function brokenIfLong(source: string, most: number = LINE): string {
  const tex = parseFormula(source);
  if (texTokens(tex).some(endsRow) || tex.includes("\\over") || tex.includes("\\choose")) return source;
  const terms = termsOf(tex);
  const lines = terms.slice(0, 1);
  for (const term of terms.slice(1)) {
    if (!overflows([...lines[lines.length - 1], ...term], most)) lines[lines.length - 1].push(...term);
    else lines.push(["\\quad", " ", ...term.slice(Number(term[0] === "\\quad" || term[0] === "\\qquad"))]);
  }
  const rows = lines.map((line) => `& ${printTex(line).trim()}`);
  return rows.length === 1 ? source : `\\begin{aligned}\n${rows.join(" \\\\\n")}\n\\end{aligned}`;
}
