// Which statistic a number is said to be. Equal digits confirm nothing if the paper and the output name different ones.
import type { Table } from "../../formats/numbers/blocks.ts";
import { headingsIn, rowName } from "./matrix.ts";
import { statisticOf } from "./names.ts";
import type { PrintedAt } from "./number-pair.ts";
import { partNames } from "./slot-labels.ts";

const CALLED = {
  estimate: "an estimate",
  mean: "a mean",
  median: "a median",
  min: "a minimum",
  max: "a maximum",
  se: "a standard error",
  sd: "a standard deviation",
  variance: "a variance",
  statistic: "a test statistic",
  p: "a p value",
  lower: "a lower limit",
  upper: "an upper limit",
  ss: "a sum of squares",
  ms: "a mean square",
  f: "an F statistic",
  r2: "an R²",
  adjustedR2: "an adjusted R²",
  aic: "an AIC",
  bic: "a BIC",
};

export type Statistic = keyof typeof CALLED;

/** Within each list, one is easily printed for another. Other pairs may be one thing, as an estimate may be a mean. */
const RIVALS: Statistic[][] = [
  ["mean", "median", "min", "max"],
  ["se", "sd", "variance", "statistic", "p"],
  ["estimate", "se", "statistic", "p", "lower", "upper"],
  ["ss", "ms", "f"],
  ["r2", "adjustedR2"],
  ["aic", "bic"],
];
/** These keep their meaning within a longer name, such as "Median age" or age.sd. */
const AMONG_WORDS = /(?<!\p{L})(?:mean|median|s[de])(?!\p{L})/giu;
const IN_PARENTHESES = /(standard.(?:error|deviation)|\b[tz].statistic|\bp.value)s?(?: are)?(?: \w+ed)? in parenthes/i;

function named(name: string = ""): Statistic[] {
  const statistic = statisticOf(name) ?? name.trim().toLowerCase();
  return Object.hasOwn(CALLED, statistic) ? [statistic as Statistic] : [];
}

function mentioned(name: string): Statistic[] {
  const whole = named(name);
  return whole.length > 0 ? whole : (name.match(AMONG_WORDS) ?? []).flatMap(named);
}

/** Those that a number's heading and its row's label name. A row such as "Median stay" may be an exception to its heading. */
export function statisticsOf(heading: string, label: string): Statistic[] {
  const headed = mentioned(heading);
  if (!/\p{L}/u.test(label)) return headed;
  return headed.length > 0 ? [...headed, ...mentioned(label)] : named(label);
}

/** The same for a number of a printed table, whose cell may hold several, and whose notes may say what is in parentheses. */
export function printedStatistics(table: Table, notes: string, { printed, cell, row, column }: PrintedAt): Statistic[] {
  const [part, count] = [cell.numbers.indexOf(printed), cell.numbers.length];
  const own = (text: string = ""): string => (count === 1 ? text : (partNames(text, count)?.[part] ?? ""));
  const found = statisticsOf(own(headingsIn(table, column).at(-1)), own(rowName(table, row)));
  const isBracketed =
    part > 0 && cell.text[printed.start - 1] === "(" && cell.text[printed.start + printed.text.length] === ")";
  return found.length === 0 && isBracketed ? named(IN_PARENTHESES.exec(notes)?.[1]) : found;
}

/** If the two cannot be the same statistic: what each is, in words. */
export function rivalry(printed: Statistic[], ours: Statistic[]): { printed: string; ours: string } | undefined {
  if (printed.some((statistic) => ours.includes(statistic))) return undefined;
  for (const rivals of RIVALS) {
    const [one, other] = [printed, ours].map((some) => some.find((statistic) => rivals.includes(statistic)));
    if (one && other) return { printed: CALLED[one], ours: CALLED[other] };
  }
  return undefined;
}
