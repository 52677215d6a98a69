// What kind of quantity a number is, as papers and programs name it.
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { stemsOf } from "./labels.ts";
import { printedHeading } from "./output-rows.ts";

export type QuantityKind =
  | "limit"
  | "error"
  | "deviation"
  | "p"
  | "explained"
  | "adjusted"
  | "correlation"
  | "statistic"
  | "freedom"
  | "count"
  | "mean"
  | "median"
  | "estimate";

/** For a heading or label. The first that fits wins. */
const NAMES: [QuantityKind, RegExp][] = [
  ["p", /(?:^| )p$|\bp ?val|\bpr ?\(?[>|]|\bp ?>|\bprob\b|\bsig\b|\bp adj|\bpadj/],
  ["limit", /\bconf|\bci\b|\b(?:lower|upper|lwr|upr|[lu]c[il]|[lu][bl])\b|interval|\b(?:2|97) 5\b|\b0 (?:025|975)\b/],
  ["error", /\bs ?e\b|\b(?:std|standard) ?err|\bsem\b|\bbse\b/],
  ["deviation", /\bs ?d\b|\b(?:std?|standard) ?dev|^std$/],
  ["adjusted", /\badj\w* r ?(?:squared?|sq|\^?2|²)(?!\w)|\br ?(?:2|squared) (?:a|adj\w*)\b|^adj$/],
  ["explained", /\br ?(?:squared?|sq|\^?2|²)(?!\w)/],
  ["freedom", /\bdf\b|degrees of freedom/],
  ["correlation", /\bcorr?\b|\bcorrelat|\bpearson|\bspearman|\brho\b|(?:^| )r$/],
  ["statistic", /(?:^| )[tzfw]$|\b[tzf] ?(?:val|stat|ratio)|\bstatistic\b|\bchi|\bx squared/],
  ["count", /^n$|\bn?obs\b|\bobservations\b|\bcount\b|\brows\b|^number$|\bsample size|\bfreq/],
  ["median", /\bmedian\b/],
  ["mean", /\bmean\b|\baverage\b|^m$/],
  ["estimate", /\bestimate\b|\bcoef|^b$|\bbeta\b|^(?:or|hr|rr|irr)$|\b(?:odds|haz\w*|risk|rate) ratio/],
];

export const QUANTITIES: QuantityKind[] = NAMES.map(([quantity]) => quantity);

const IS = String.raw`(?:\([\d., ]+\))? ?(?:[=:,<>≈]|of|was|is)? ?`;
const FIGURE = String.raw`[-−–]?\d*\.?\d+%?`;
const INTERVAL = String.raw`(?:\b(?:Cr?I|[Ii]nterval)s?\b[:,= ]*(?:of |from )?[([]?|\d%? ?[([])`;
const TO = " ?(?:to|[,;–-]) ?";

/** For the words that lead up to a number in a sentence. */
const LEADS: [QuantityKind, RegExp][] = [
  ["limit", new RegExp(`${INTERVAL}${FIGURE}${TO}$|(?:\\bCr?Is?|\\b[Ii]nterval)\\b[:,= ]*[([]?$`)],
  ["freedom", /\b(?:[tFr]|χ\^?2)\((?:\d+, ?)?$|\bdf ?= ?$/],
  ["p", new RegExp(`\\b[pP](?:[- ]values?|s)?${IS}$`)],
  ["error", new RegExp(`\\b(?:s\\.?e\\.?m?|standard errors?)${IS}$`, "i")],
  ["deviation", new RegExp(`\\b(?:s\\.?d\\.?|standard deviations?)${IS}$`, "i")],
  ["adjusted", new RegExp(`\\b[Aa]dj(?:usted|\\.) R(?:\\^?2|²|[- ]squared?)${IS}$`)],
  ["explained", new RegExp(`\\bR(?:\\^?2|²|[- ]squared?)${IS}$`)],
  ["correlation", new RegExp(`(?:\\br|\\brho|ρ|\\bcorrelation)${IS}$`)],
  ["statistic", new RegExp(`(?:\\b[tzZF]|χ(?:\\^?2|²)|statistic)${IS}$`)],
  ["count", /\b[nN] ?= ?$/],
  ["median", /\b(?:median|Mdn)\b[^\d(]{0,50}$/i],
  ["mean", /\bM ?= ?$|\b(?:[Mm]ean|[Aa]verage)\b(?! diff)[^\d(]{0,50}$/],
  [
    "estimate",
    /(?:\b(?:[bB]|a?OR|a?HR|RR|IRR)|β) ?[=:,]? ?$|\b(?:coefficient|estimate|effect|difference|(?:odds|hazard|risk|rate) ratio)s?\b[^\d(]{0,60}$/,
  ],
];
const QUANTITY_STEMS = "confi credi inter stand error devia value range perce point cent iqr sem cri".split(" ");
const OPENS_INTERVAL = new RegExp(`^%?${TO}${FIGURE}[)\\];]`);

/** Whether two numbers of a sentence have words between them, other than those that name a quantity. */
export function hasSubjectBetween({ number: a, passage }: PaperNumber, { number: b }: PaperNumber): boolean {
  const between = passage.text.slice(Math.min(a.start, b.start), Math.max(a.start, b.start));
  return stemsOf(between).some((stem) => !QUANTITY_STEMS.includes(stem));
}

export function quantityNamed(label: string): QuantityKind | undefined {
  if (/\b(?:equal to|than)\W*(?:#.*)?$/.test(label)) return undefined;
  const words = printedHeading(label)
    .replace(/^.*\)(?= \w)/, "")
    .toLowerCase()
    .replace(/[^\p{L}\d>|(^²]+|\($/gu, " ")
    .replace(/\([\d ]+$/, "")
    .trim();
  return NAMES.find(([, pattern]) => pattern.test(words))?.[0];
}

export function quantityOf({ number, before, after, cell, passage }: PaperNumber): QuantityKind | undefined {
  if (cell) {
    if (passage.numbers.length === 3 && cell.slot > 0) return "limit";
    if (passage.numbers.length === 1)
      return quantityNamed(cell.heading.replace(/\(.*/, "")) ?? quantityNamed(cell.rowLabel);
    return cell.slot === 1 && /\bs\.?d\b/i.test(cell.heading + cell.rowLabel) ? "deviation" : undefined;
  }
  if (/\d%? ?[([]$|\([[]$/.test(before) && OPENS_INTERVAL.test(after)) return "limit";
  if (/^ ?(?:%|per ?cent) of (?:the )?(?:total )?varia/.test(after)) return "explained";
  const lead = LEADS.find(([, pattern]) => pattern.test(before.slice(-80)))?.[0];
  // As in "the coefficient of age is 0.3, and that of weight is 0.1".
  const isSecond =
    !lead && /\b(?:and|but|against|versus|vs\.?|compared (?:with|to)|whereas|while)\b[^\d(]*$/.test(before);
  const first = isSecond
    ? LEADS.slice(-3).find(([, pattern]) => pattern.test(before.replace(/[-−]?[\d.]*\d.*/s, "")))?.[0]
    : undefined;
  const countsThings =
    /^[\d,]+$/.test(number.text) &&
    number.value > 20 &&
    /^ (?:[a-z]+ )?(?:[a-z]{3,}s|people|children|wom[ae]n|men)\b/.test(after);
  return lead ?? (countsThings ? "count" : first);
}
