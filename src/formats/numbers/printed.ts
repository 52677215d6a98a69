// Numbers as journals and programs print them.
import type { DecimalMark } from "./number.ts";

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

/** What may part the thousands. In running text a plain space parts two numbers, and in a list so does a comma. */
export type Grouping = "cell" | "text" | "none";

export const DASH = "[-−–—‐‑‒﹣－]";
export const STAR = "[*∗⁎⋆★＊]";
export const POWERS: Record<string, number> = { k: 3, K: 3, thousand: 3, M: 6, million: 6, B: 9, bn: 9, billion: 9 };

const BOUNDS: Record<string, PrintedNumber["bound"]> = { "<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥" };
const RAISED_POWER = "[⁺⁻]?[⁰¹²³⁴-⁹]+";
const MARKS = new RegExp(String.raw`(?<percent>\s?%)?[)\]]?\s?\^?(?<stars>${STAR}+(?!\s?[\d\p{L}]))?`, "uy");
/** Digits that go on in a word, as in 2SLS and 1st, are no number. A unit or a footnote's letter is no such word. */
const GOES_ON = /(?!(?:[a-hmpstxy]|[kmcnµμ][gmsl]|pp|min|yrs?)(?![\p{L}\d]))\p{L}|_\w/uy;
const PLAIN = /^-?(?:\d+|\d*\.(\d+))$/;
const MAY_HOLD_ONE = /[\d∞]|[Ii]nf/;

function pattern(mark: DecimalMark, grouping: Grouping): RegExp {
  const point = mark === "." ? "[.·⋅∙]" : ",";
  const gap = `[${mark === "." ? "," : "."}'’\u00a0\u2009\u202f${grouping === "cell" ? " " : ""}]`;
  const grouped = grouping === "none" ? "" : String.raw`[1-9]\d{0,2}(?<gap>${gap})\d{3}(?:\k<gap>\d{3})*(?!\d)|`;
  const power = String.raw`(?:${DASH}|\+)?\d+`;
  // A dash that joins two numbers or ends a word is no minus. Nor is one that stands apart in a sentence.
  const attached = String.raw`(?<![\d%\p{L}^)\]])(?:${DASH}|\+)(?:[$€£]\s*|\()?`;
  const detached = String.raw`(?:(?<=(?:^|[([=,;:]|[<>]\s|\bto)\s{0,3})${DASH}|(?<![\d%)]\s{0,3})−)\s*[$€£(]?\s*`;
  const unsigned = String.raw`(?<![\p{L}\d_^]|[\p{L}\d]\.|\^${DASH})(?:[$€£] ?)?`;
  return new RegExp(
    String.raw`(?=[\d<>≤≥⩽⩾+$€£.,·⋅∙∞Ii]|${DASH})(?:(?<bound>(?<![-=<])[<>]=?|[≤≥⩽⩾])\s{0,3})?(?:(?<sign>${attached}|${detached})|${unsigned})` +
      String.raw`(?:(?<infinite>∞|[Ii]nf(?:inity)?\b)|10(?<order>\^${power}|${RAISED_POWER})|` +
      String.raw`(?=${point}?\d)(?<whole>${grouped}\d+)?(?:${point}(?<decimals>\d+))?` +
      String.raw`(?:(?:[eE]|\s?[×x·⋅*]\s?10\^?)(?<exponent>${power}|${RAISED_POWER})|` +
      String.raw`(?<scale>[kKMB]| ?(?:thousand|million|billion|bn))\b)?)`,
    "gu",
  );
}

const patternsOf = (mark: DecimalMark): Record<Grouping, RegExp> => ({
  cell: pattern(mark, "cell"),
  text: pattern(mark, "text"),
  none: pattern(mark, "none"),
});
const PATTERNS = { ".": patternsOf("."), ",": patternsOf(",") };

/** Every number in some text. Digits within a name, a version or a footnote's mark are none. */
export function findNumbers(text: string, mark: DecimalMark = ".", grouping: Grouping = "text"): PrintedNumber[] {
  const plain = mark === "." && PLAIN.exec(text);
  if (plain) return [rounded(text, 0, Number(text), -(plain[1]?.length ?? 0))];
  const numbers: PrintedNumber[] = [];
  if (!MAY_HOLD_ONE.test(text)) return numbers;
  // matchAll would copy the long pattern for each text.
  const number = PATTERNS[mark][grouping];
  for (let match = number.exec(text); match; match = number.exec(text)) {
    const { index } = match;
    if (isPartOfName(text, match)) continue;
    if (!arePairedDegrees(text, match)) numbers.push(withMarks(toNumber(match), text));
    else numbers.push(...findNumbers(match[0], mark, "none").map((one) => ({ ...one, start: one.start + index })));
  }
  return numbers;
}

function isPartOfName(text: string, { 0: match, index, groups = {} }: RegExpExecArray): boolean {
  const end = index + match.length;
  if (text[end] === "." && /\d/.test(text[end + 1] ?? "")) return true;
  if (groups.decimals) return false;
  GOES_ON.lastIndex = end;
  return GOES_ON.test(text) || (text[index - 1] === "-" && /\p{L}/u.test(text[index - 2] ?? ""));
}

/** The comma of F(1,876) parts no thousands. */
function arePairedDegrees(text: string, { 0: match, index, groups }: RegExpExecArray): boolean {
  return groups?.gap === "," && text.startsWith("F(", index - 2) && text[index + match.length] === ")";
}

function toNumber({ 0: match, index, input, groups = {} }: RegExpExecArray): PrintedNumber {
  // As in −(0.52).
  const text = match.includes("(") && input[index + match.length] === ")" ? `${match})` : match;
  const { bound, sign = "+", infinite, order, whole = order ? "1" : "0", decimals = "", scale } = groups;
  const power = groups.exponent ?? order?.replace("^", "");
  const exponent = power ? Number(power.normalize("NFKD").replace(/^[^\d+]/, "-")) : POWERS[scale?.trim()] || 0;
  const size = infinite ? Infinity : Number(`${whole.replace(/\D/g, "")}.${decimals}e${exponent}`);
  const value = sign.startsWith("+") ? size : -size;
  if (!bound) return rounded(text, index, value, exponent - decimals.length);
  const [low, high] = /[<≤⩽]/.test(bound) ? [-Infinity, value] : [value, Infinity];
  return { text, value, low, high, start: index, bound: BOUNDS[bound] ?? (bound as PrintedNumber["bound"]) };
}

const halves = new Map<number, number>();

/** `place` is the power of ten of the last digit. */
function rounded(text: string, start: number, value: number, place: number): PrintedNumber {
  // A hair over half the last place, so that a tie may round either way.
  const half = halves.get(place) ?? Number(`5.000000001e${place - 1}`);
  halves.set(place, half);
  return { text, value, low: value - half, high: Object.is(value, -0) ? 0 : value + half, start };
}

function withMarks(number: PrintedNumber, text: string): PrintedNumber {
  MARKS.lastIndex = number.start + number.text.length;
  const { percent, stars } = MARKS.exec(text)?.groups ?? {};
  if (percent) number.isPercent = true;
  if (stars) number.stars = stars.length;
  return number;
}

/** Whichever mark parts them. */
export function hasDecimals({ value, low, high }: PrintedNumber): boolean {
  return high - low < 0.9 || !Number.isInteger(value);
}

/** A number that a program gave as a value, with nothing rounded off. */
export function exactNumber(value: number): PrintedNumber {
  return { text: String(value), value, low: value, high: value, start: 0 };
}
