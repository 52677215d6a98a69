// Whether a number that stands among words, and not in a cell of results, could be a result.
import type { LocatedNumber, Passage } from "../../formats/numbers/blocks.ts";
import { STAR } from "../../formats/numbers/printed.ts";
import { USUAL_LEVEL } from "../match/compare.ts";
import { numberOf, statisticOf } from "../match/names.ts";

/** A `label` names a row or heads a column. A `note` is any other text, such as a caption or a stray line. */
export type Setting = "label" | "note";

const REFERENCE =
  /\b(?:tables?|tab\.|panels?|models?|col(?:umns?|s?\.)|rows?|fig(?:ures?|s?\.)|sections?|chapters?|appendix|eq(?:uations?|s?\.)|specifications?|pages?|version|[vp]\.)\s*(?:[([]?[A-Z]?[\d.]+[)\]]?(?:, |,? and | to |\s?[-–]\s?))*[([]?[A-Z]?[-.]?$/i;
const SIZE = /\b(?:n|obs\.?|observations)\s*[=:]\s*$/i;
const COUNTED =
  /^ (?:\w+ )?(?:obs|participants|patients|subjects|respondents|people|persons|individuals|children|students|women|men|households|firms|schools|states|countries|clusters|groups|events|cases|deaths|studies|trials)/i;
const CONFIDENCE = /^\s?%?[ -]?(?:C\.?r?I|HDI|HPD|LCL|UCL|conf|cred|level|interval|limit|bound|percentile|quantile)/i;
const OF_SIGNIFICANCE = new RegExp(`${STAR}|[†‡]|signific|\\bp\\s*[<≤]`, "i");
/** Without these, a lone "p < 0.001" in a sentence is what a test gave. */
const OF_A_LEGEND = new RegExp(
  `${STAR}|[†‡§#+^]|bold|italic|shad|highlight|letter|superscript|indicat|denot|consider|level|threshold|significance|significant at`,
  "i",
);
const LEVELS = [0, 0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 1, 5, 10, 15];
const QUANTILES = [1, 2.5, 5, 10, 25, 50, 75, 90, 95, 97.5, 99];
const DATE_OR_TIME =
  /\d{4}-\d\d-\d\d|\d\d?\/\d\d?\/\d{2,4}|\d\d?:\d\d(?::\d\d)?|\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)/g;

/** The weakest reason: such a number is still compared if we have it. */
export const SMALL = "It is a small whole number among words.";

/** Why a number is no result, or undefined if it could be one. */
export function whyNoResult(number: LocatedNumber, { text, numbers }: Passage, setting: Setting): string | undefined {
  const end = number.start + number.text.length;
  const [before, after] = [text.slice(Math.max(0, number.start - 60), number.start), text.slice(end, end + 40)];
  const isWhole = /^\d+$/.test(number.text);
  const isAlone = !/\p{L}/u.test(text);
  if (SIZE.test(before) || (statisticOf(before.replace(/[=:]\s*$/, "")) && setting === "note" && !number.bound))
    return undefined;
  if (
    REFERENCE.test(before) ||
    numberOf(text) ||
    (isWhole && number.value < 20 && /[([]$/.test(before) && /^[)\]]/.test(after))
  )
    return "It numbers a table or a part of one.";
  if ((COUNTED.test(after) || (after === "" && /\b(?:number|count|total)\b/i.test(before))) && setting === "note")
    return undefined;
  const isDate = [...text.matchAll(DATE_OR_TIME)].some(
    ({ 0: date, index }) => index <= number.start && number.start < index + date.length,
  );
  if (isDate || (isWhole && number.value >= 1800 && number.value <= 2100)) return "It is a year or a date.";
  if (CONFIDENCE.test(after) || (setting === "label" && number.isPercent && QUANTILES.includes(number.value)))
    return "It is a level of confidence or a quantile.";
  const isPValue =
    setting === "note" &&
    number.value < USUAL_LEVEL &&
    numbers.filter(({ bound }) => bound).length === 1 &&
    number.bound &&
    /\p{L}{3}/u.test(text) &&
    !OF_A_LEGEND.test(text);
  if (OF_SIGNIFICANCE.test(text) && LEVELS.includes(number.value) && !isPValue) return "It is a level of significance.";
  if (setting === "label") {
    const isBare = !number.bound && /^[)\]*]*$/.test(after) && !/(?:=|\d ?[–-]|\bto|\bper|\bx|×)\s*$/.test(before);
    const isBracketed = /[([]$/.test(before) && /^[)\]]/.test(after);
    return isBare && (isAlone || isBracketed || /\d[.·]\d/.test(number.text)) ? undefined : "It is part of a label.";
  }
  const isUnit = /\b(?:per|by|in|times|of)\s+[$€£]?$|[×x]\s*$/i.test(before) && /^[$€£]?1[0,]*$/.test(number.text);
  if (isUnit) return "It is a unit.";
  const isSmall =
    Number.isInteger(number.value) && !/\./.test(number.text) && Math.abs(number.value) < 100 && !number.isPercent;
  return isSmall && !isAlone && !/[=:]\s*$|\d\s+$/.test(before) ? SMALL : undefined;
}

/** Whether some labels only count their rows or columns. */
export function areCounting(labels: Passage[]): boolean {
  const values = [...new Set(labels.flatMap(({ text, numbers }) => (/^\d+\.?$/.test(text) ? numbers[0].value : [])))];
  return values.every((value, at) => value === values[0] + at) && values[0] <= 1;
}
