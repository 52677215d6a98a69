// What the text of one cell holds.
import type { Cell, Fragment } from "./blocks.ts";
import { couldMean, isAmbiguous, markShownBy } from "./decimal-mark.ts";
import type { DecimalMark } from "./number.ts";
import { toPassage } from "./passage.ts";
import { DASH, findNumbers, type PrintedNumber, STAR } from "./printed.ts";

/** `numbers` may have marks beside them, and a `measure` words too, as "1.2 days" has. `words` start with a letter. */
export type CellKind = "empty" | "numbers" | "measure" | "words";

const EMPTY = new RegExp(
  String.raw`^[([<]?(?:(?:${DASH}|[.·…,\s])*|n/?a|n\.a\.|nan|null|ref\.?|reference|omitted|base|empty)[)\]>]?$`,
  "i",
);
const PLAIN = /^[([]?-?\d*\.?\d+(?:e[-+]\d+)?[)\]]?\**$/;
/** It may stand for a result. */
const ONLY_MACRO = /^[([]?\\[a-zA-Z]+[\s)\]*%]*$/;
const NAMED = /^\p{L}{1,2} ?[=<>≤≥] ?\W?\.?\d/u;
const LEGEND = new RegExp(String.raw`^(?:${STAR}|[+†^])+\s*p\b`, "i");
const RAISED = /\^[\p{L}\d,]+|[⁰¹²³⁴-⁹ᵃ-ᵿ]/gu;
const BESIDE_NUMBERS = new RegExp(
  String.raw`${DASH}|${STAR}|[\s\0()[\]{},;:/=±+_%^†‡§¶#$€£.]|\b(?:to|and|ref|reference|ns|NA|[a-dnp]|s[de]|ci|df)\b`,
  "gi",
);
/** It starts as a number does, even if a letter stands for a digit or a macro for a sign. */
const STARTS_AS_NUMBER = new RegExp(
  String.raw`^(?:[^\p{L}]*\p{Nd}|${DASH}?[OolI][.,]\d|\\[a-zA-Z]+\W*\d(?!\d*\p{L}))`,
  "u",
);
const STRAY_DASH = new RegExp(String.raw`^[^\0]*${DASH}[^\0\p{L}]*\0|^[^\0]*\0${DASH}$`, "u");
const WORD_THAT_CHANGES = /\b(?:minus|neg\w*|less|more|than|over|under|above|below|thousands?|[mb]illions?|[mb]n)\b/i;
const SCALED_RANGE = new RegExp(String.raw`\d\s*(?:${DASH}|to|±)\s*[\d.,]+ ?(?:[kKMB]|thousand|[mb]illion|bn)\b`);
const BRACKETED = new RegExp(String.raw`^[([{].*[)\]}](?:${STAR}|[\s†‡^+])*$`);

export function kindOf(text: string): CellKind {
  if (text === "") return "empty";
  if (PLAIN.test(text)) return "numbers";
  if (EMPTY.test(text)) return "empty";
  if (ONLY_MACRO.test(text)) return "measure";
  if (!/\p{Nd}|∞|[Ii]nf/u.test(text) || LEGEND.test(text)) return "words";
  if (NAMED.test(text)) return "measure";
  const numbers = findNumbers(text, ownMark(text), "cell");
  if (numbers.length > 0 && !without(numbers, text).replace(BESIDE_NUMBERS, "") && !/^\p{L}.*\d/u.test(text))
    return "numbers";
  const isName = numbers.length === 0 && /\d\p{L}{2}|\p{L}{2}\d/u.test(text) && !text.includes("\\");
  return STARTS_AS_NUMBER.test(text) && !isName ? "measure" : "words";
}

export function isNumeric(kind: CellKind): boolean {
  return kind === "numbers" || kind === "measure";
}

/** Whether a cell holds numbers in brackets and nothing else, as errors and limits are printed. */
export function isBracketed(text: string): boolean {
  return BRACKETED.test(text) && kindOf(text) !== "words";
}

/** A cell of results. With no `mark`, the table has left its decimal mark open. */
export function readCell(fragment: Fragment, mark: DecimalMark | undefined): Cell {
  const { text } = fragment;
  const numbers = withLimitsApart(text, findNumbers(text, mark, "cell"));
  const fault =
    (mark ? undefined : doubtAbout(text)) ?? (numbers[0]?.text === text ? undefined : faultIn(text, numbers));
  return fault ? { ...toPassage(fragment, numbers), fault } : toPassage(fragment, numbers);
}

/** The decimal mark of a text that stands in no column: a point, unless its first number shows a comma. */
export function ownMark(text: string): DecimalMark {
  return markShownBy(leadingNumber(text)) ?? ".";
}

/** Only this shows a cell's decimal mark, since a comma in brackets may part two numbers. */
export function leadingNumber(text: string): string {
  return /^[^\w([]*?([\d.,]*\d)/.exec(text.replace("·", "."))?.[1] ?? "";
}

/** In "150 (100,200)" the comma parts two limits. */
function withLimitsApart(text: string, numbers: PrintedNumber[]): PrintedNumber[] {
  if (numbers.length !== 2 || !/^\d+,\d{3}(?:\.\d+)?$/.test(numbers[1].text)) return numbers;
  const apart = findNumbers(text, ".", "none");
  const [estimate, low, high] = apart.map(({ value }) => value);
  return apart.length === 3 && low <= estimate && estimate <= high ? apart : numbers;
}

function doubtAbout(text: string): string | undefined {
  const doubtful = text.match(/[\d.,]*\d/g)?.find(isAmbiguous);
  return doubtful && couldMean(doubtful);
}

function faultIn(text: string, numbers: PrintedNumber[]): string | undefined {
  const macro = /\\[a-zA-Z]+/.exec(text);
  if (macro && (numbers.length > 0 || kindOf(text) !== "words")) return `has the unknown macro ${macro[0]}`;
  if (!/\p{Nd}/u.test(text)) return undefined;
  const rest = without(numbers, text);
  if (numbers.length > 0 && (WORD_THAT_CHANGES.test(rest) || SCALED_RANGE.test(text)))
    return "has a word that changes its value";
  if (kindOf(text) === "words") return /^\p{L}\d+$/u.test(text) && /^[OolI]/.test(text) ? "is garbled" : undefined;
  if (/\p{Nd}/u.test(rest) || /\0[.,]?\p{L}+\0|\0\.\p{L}/u.test(rest)) return "is garbled";
  if (STRAY_DASH.test(rest)) return "has a dash that may be a minus";

  return /^[^\0]*[^\s\0([{$€£~≈=±#*†‡\p{L}][\s$€£]*\0/u.test(rest) ? "has an unknown sign" : undefined;
}

/** The text with a NUL for each number, and without the marks of footnotes. */
function without(numbers: PrintedNumber[], text: string): string {
  const ends = [0, ...numbers.map((number) => number.start + number.text.length)];
  return ends
    .map((end, at) => text.slice(end, numbers[at]?.start))
    .join("\0")
    .replace(RAISED, "");
}
