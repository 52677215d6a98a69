// LaTeX and Word cannot be asked how wide a formula is, so a long one is broken by counting its characters.
import { visibleTex } from "../text.ts";

/** About what a line holds beside an equation's number. */
const LINE = 72;
const TOKENS = /\\[a-zA-Z]+|\\.|./gs;
const OPENS = ["{", "\\left", "\\begin"];
const CLOSES = ["}", "\\right", "\\end"];
const BREAKS = ["+", "-", "=", "\\le", "\\leq", "\\ge", "\\geq", "\\approx", "\\times", "\\cdot", "\\quad", "\\qquad"];

export function isLongFormula(tex: string): boolean {
  return tex.split("\\\\").some((line) => visibleTex(line).length > LINE);
}

/** KaTeX starts a new line at \\ anywhere, and the others only within an environment. */
export function withLineBreaks(tex: string): string {
  let depth = 0;
  for (const token of tex.match(TOKENS) ?? []) {
    depth += Number(OPENS.includes(token)) - Number(CLOSES.includes(token));
    if (depth === 0 && token === "\\\\") return `\\begin{gathered}${tex}\\end{gathered}`;
  }
  return tex;
}

/** The formula in aligned lines, if it is long and can be broken between its terms. */
export function brokenIfLong(tex: string): string {
  if (!isLongFormula(tex) || /\\\\|\\over(?![a-z])|\\choose/.test(tex)) return tex;
  const terms = [""];
  let depth = 0;
  for (const token of tex.match(TOKENS) ?? []) {
    // A sign that follows a bracket, a script's mark or another sign belongs to what comes after it.
    const isBetweenTerms = depth === 0 && BREAKS.includes(token) && /[^\s([^_=+,-]\s*$/.test(terms[terms.length - 1]);
    if (isBetweenTerms) terms.push("");
    terms[terms.length - 1] += token;
    depth += Number(OPENS.includes(token)) - Number(CLOSES.includes(token));
  }
  const lines = terms.slice(0, 1);
  for (const term of terms.slice(1)) {
    if (isLongFormula(lines[lines.length - 1] + term)) lines.push(`\\quad ${term.replace(/^\\q?quad/, "")}`);
    else lines[lines.length - 1] += term;
  }
  return lines.length === 1
    ? tex
    : `\\begin{aligned}\n${lines.map((line) => `& ${line.trim()}`).join(" \\\\\n")}\n\\end{aligned}`;
}
