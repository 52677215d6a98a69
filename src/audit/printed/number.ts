// Numbers as journals print them.
import { type DecimalMark, groupedDigits } from "../../formats/numbers/number.ts";

export interface PrintedNumber {
  /** As printed, without the brackets and stars around it. */
  text: string;
  value: number;
  /** The values that would be printed this way. */
  low: number;
  high: number;
  /** Where `text` starts in the text that it was found in. */
  start: number;
  /** For a limit such as <0.001. One that is strict is not met by `value` itself. */
  bound?: "<" | "≤" | ">" | "≥";
  /** How many stars of significance follow it. */
  stars?: number;
  /** Whether % follows it. The value of 12.3% is 12.3. */
  isPercent?: boolean;
}

const DASH = "[-−–—‐‑‒]";
const EMPTY = new RegExp(
  `^[([]?(?:(?:${DASH}|[.·…\\s])*|n/?a|n\\.a\\.|nan|ref\\.?|reference|omitted|yes|no|✓)[)\\]]?$`,
  "i",
);
/** What may stand beside the numbers of a cell. Any other letter may be a misread digit or a unit that scales it. */
const ALLOWED_BESIDE = new RegExp(
  `${DASH}|[\\s()[\\]{},;:/=±+_%*∗⁎⋆†‡§¶#$€£.]|\\b(?:to|and|ref|reference|ns|[a-dnp]|s[de]|ci)\\b|[ᵃ-ᵿ]`,
  "gi",
);
const POWERS: Record<string, number> = { k: 3, K: 3, thousand: 3, M: 6, million: 6, B: 9, bn: 9, billion: 9 };
/** Such as 25.6M. The end of a range is left alone, since in "1–2 million" the word scales both numbers. */
const SCALED = new RegExp(
  `(?<![\\d.,·]|\\d\\s*(?:${DASH}|to|±)\\s*)(\\d[\\d.,·]*) ?(${Object.keys(POWERS).join("|")})\\b`,
  "g",
);
const TRAILING_MINUS = new RegExp(`^${DASH}$`);
const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

/** Whether a cell prints no number: it is empty, or holds a dash, NA, or a word such as Yes or Ref. */
export function isEmptyCell(cell: string): boolean {
  return EMPTY.test(cell);
}

/**
 * The numbers in a cell such as `0.99 (0.90–1.09)`, or undefined if it holds anything else but the words `allowed`.
 * `expected` settles whether (100,200) is one number or two.
 */
export function printedNumbers(
  cell: string,
  mark: DecimalMark = ".",
  expected = 1,
  allowed = "",
): PrintedNumber[] | undefined {
  const text = cell
    .replace(SUPERSCRIPTS, (raised) => `^${raised.normalize("NFKD")}`)
    .replace(/\(df\s*=[^)]*\)/gi, "")
    .replace(/\+\/-/g, "±")
    .replace(SCALED, (all, digits, word) => (wordsIn(allowed).includes(word) ? all : `${digits}e${POWERS[word]}`));
  const [grouped, apart] = [true, false].map((groups) => scan(text, mark, groups, allowed));
  return grouped?.length !== expected && apart?.length === expected ? apart : grouped;
}

function pattern(mark: DecimalMark, groups: boolean): RegExp {
  const point = mark === "." ? "[.·⋅∙]" : ",";
  const whole = groups ? `${groupedDigits(mark)}(?!\\d)|\\d+` : "\\d+";
  const power = `(?:${DASH}|\\+)?\\d+`;
  // A dash that joins two numbers, as in 1–2 or 1 – 2, is no minus.
  const sign = `(?<![\\d%])${DASH}(?=\\S)|(?<![\\d%]\\s*)${DASH}\\s|\\+`;
  return new RegExp(
    `(?<bound>[<>≤≥⩽⩾]=?)?\\s*(?<sign>${sign})?[$€£]?(?:(?<infinite>∞|\\binf(?:inity)?\\b)|10\\^(?<order>${power})|` +
      `(?=${point}?\\d)(?<whole>${whole})?(?:${point}(?<decimals>\\d+))?` +
      `(?:(?:e|\\s*[×x·⋅*]\\s*10\\^?)(?<exponent>${power}))?)`,
    "gi",
  );
}

const PATTERNS = { ".": [pattern(".", false), pattern(".", true)], ",": [pattern(",", false), pattern(",", true)] };

function scan(text: string, mark: DecimalMark, groups: boolean, allowed: string): PrintedNumber[] | undefined {
  // A raised mark after a number points to a footnote, unless it is a power of ten.
  const bare = text.replace(/(?<!(?<![\d.,])10)\^\w+|\^(?![-−+\d])/g, "");
  const number = PATTERNS[mark][Number(groups)];
  const matches = [...bare.matchAll(number)];
  const between = bare.replace(number, "\0").split("\0");
  const isRunTogether = between.slice(1, -1).some((gap, at) => /^\.?$/.test(gap) && !/^\s/.test(matches[at + 1][0]));
  const hasTrailingMinus = matches.length === 1 && TRAILING_MINUS.test(between[1]);
  const rest = wordsIn(allowed).reduce((left, word) => left.replaceAll(word, " "), between.join(" "));
  return matches.length === 0 || isRunTogether || hasTrailingMinus || rest.replace(ALLOWED_BESIDE, "")
    ? undefined
    : matches.map(toNumber);
}

function wordsIn(text: string): string[] {
  return text.match(/\p{L}+/gu) ?? [];
}

function toNumber({ 0: match, index: start, groups = {} }: RegExpExecArray): PrintedNumber {
  const { bound, sign = "+", infinite, order, whole = order ? "1" : "0", decimals = "" } = groups;
  const text = match.trim();
  const exponent = Number((groups.exponent ?? order ?? "0").replace(/^[^\d+]/, "-"));
  const size = infinite ? Infinity : Number(`${whole.replace(/\D/g, "")}.${decimals}e${exponent}`);
  const value = sign === "+" ? size : -size;
  if (bound)
    return /[<≤⩽]/.test(bound)
      ? { text, start, value, low: -Infinity, high: value }
      : { text, start, value, low: value, high: Infinity };
  // A hair over half the last place, so that a tie may round either way.
  const half = Number(`5.000000001e${exponent - decimals.length - 1}`);
  return { text, start, value, low: value - half, high: value + half };
}
