// mhchem's formulas and simple reactions: https://mhchem.github.io/MathJax-mhchem/
import { UserError } from "../../core/errors.ts";
import { type Inlines, inStyle, separated } from "../nodes.ts";

const OPERATORS: Record<string, string> = {
  "->": "→",
  "<-": "←",
  "<->": "↔",
  "<=>": "⇌",
  "<-->": "⇄",
  "+": "+",
  "=": "=",
  v: "↓",
  "^": "↑",
};
/** A script in braces or without, a charge at the end, an index after a symbol, or any other character. */
const PIECE =
  /([_^])(?:\{([^{}]*)\}|(\d*[+-]|\d+|\w))|(?<=[A-Za-z)\]\d])([+-])(?=$|\([a-z]+\)$)|(?<=[A-Za-z)\]])(\d+(?:\.\d+(?![A-Z]))?)|[^{}]/g;

export function chemical(written: string): Inlines {
  if (/[\\$]|>\[/.test(written)) {
    throw new UserError({
      cause: `recount cannot show \\ce{${written}}.`,
      remedy: "Write it as a formula between dollar signs.",
    });
  }
  return separated(
    written
      .trim()
      .split(/\s+/)
      .map((word) => (Object.hasOwn(OPERATORS, word) ? OPERATORS[word] : species(word))),
    " ",
  );
}

function species(word: string): Inlines {
  return [...word.matchAll(PIECE)].map(([whole, mark, braced, bare, charge, index]) => {
    const script = (braced ?? bare ?? charge ?? index)?.replaceAll("-", "−");
    if (script === undefined) return whole === "*" ? "·" : whole === "#" ? "≡" : whole;
    return inStyle(mark === "^" || charge ? "superscript" : "subscript", script);
  });
}
