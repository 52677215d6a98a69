// Pandoc rewrites each formula for Typst and for Word, and knows less TeX than KaTeX, which has passed them all.
import type { Place, Problem } from "../../core/errors.ts";
import type { Conversion } from "../../formats/pandoc/pandoc.ts";
import { withoutKatexCommands } from "./katex.ts";

export interface Formula {
  /** As the author wrote it, and as Pandoc is given it. */
  written: string;
  given: string;
  place?: Place;
}

/** A group in braces, up to three deep. */
export const GROUP = String.raw`\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*\})*\})*\}`;

const SYNONYMS: Record<string, string> = {
  "\\cfrac": "\\dfrac",
  "\\pmb": "\\boldsymbol",
  "\\mathbbm": "\\mathbb",
  "\\mathds": "\\mathbb",
  "\\qedhere": "",
  "\\hbox": "\\text",
  "\\emph": "\\textit",
  "\\cr": "\\\\",
  '"': "''",
};
const FONTS: Record<string, string> = {
  "\\rm": "rm",
  "\\bf": "bf",
  "\\it": "it",
  "\\sf": "sf",
  "\\tt": "tt",
  "\\cal": "cal",
};
const INFIXES: Record<string, string> = { "\\over": "\\frac", "\\choose": "\\binom" };
/** They only adjust sizes, colours and spaces. */
const ADJUSTMENTS = new RegExp(
  String.raw`\\(?:vphantom|(?:text)?color)\s*${GROUP}|\\m?kern\s*-?[\d.]+[a-z]{2}|\\(?:math[lrc]lap|smash(?:\[\w+\])?|tiny|scriptsize|footnotesize|small|normalsize|[lL]arge|LARGE|[hH]uge|allowbreak|nobreak|mathstrut)(?![a-zA-Z])`,
  "g",
);

export function plainTex(tex: string): string {
  const simpler = withoutKatexCommands(tex)
    .replace(/\\perp\s*(\\!\s*)+\\perp/g, "⫫")
    .replace(ADJUSTMENTS, " ")
    .replace(/(\\(?:begin|end))\{dcases\}/g, "$1{cases}")
    // Pandoc would swallow the space after an escaped sign.
    .replace(new RegExp(String.raw`\\text\w*${GROUP}`, "g"), (text) => text.replace(/(\\[%&_#$]) /g, "$1\\ "));
  return readGroup((simpler.match(/\\text\w*\{[^{}]*\}|\\[a-zA-Z]+|\\.|./gs) ?? []).values());
}

/** Reads to the end of a group. TeX's old commands, such as \rm and \over, act on the rest of theirs. */
function readGroup(tokens: Iterator<string>): string {
  let read = "";
  for (let { value: token } = tokens.next(); token !== undefined && token !== "}"; { value: token } = tokens.next()) {
    if (token in FONTS) return `${read}\\math${FONTS[token]}{${readGroup(tokens)}}`;
    if (token in INFIXES) return `${INFIXES[token]}{${read}}{${readGroup(tokens)}}`;
    read += token === "{" ? `{${readGroup(tokens)}}` : (SYNONYMS[token] ?? token);
  }
  return read;
}

/** Pandoc would print such a formula as TeX, with only a warning. */
export function unreadFormulas({ warnings }: Conversion, formulas: Formula[]): Problem[] {
  const unread = new Set(
    warnings.filter(({ type }) => type === "CouldNotConvertTeXMath").map(({ contents }) => contents),
  );
  return formulas.filter(({ given }) => unread.has(given)).map(unsettable);
}

export function unsettable({ written, place }: Formula): Problem {
  return {
    place,
    cause: `This formula cannot be set in print: ${written.trim()}`,
    remedy:
      'Check its spelling. If it is right, give print another version, in ::: {.content-visible unless-format="html"}.',
  };
}
