// How a paper may have turned an output's value into the one that it prints.
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { AS_IT_IS, PERCENT as AS_PERCENT, EXP, multiplied, type Scale } from "../scales.ts";

export interface Conversion {
  /** As it is shown beside our value. Undefined if the value is printed as it stands. */
  name?: string;
  /** How likely it is for this number. Several may be 1, since a source's size leaves only one of them. */
  share: number;
  scale: Scale;
}

const RATIO = /\b(?:odds|hazards?|ratios?|factor|fold|times|relative risks?|exponentiated|geometric)\b/i;
const RATIO_SIGN = /\b(?:a?OR|a?HR|RR|IRR)s?\b/;
const PERCENT = /(?<!9[059] ?)%|\bper ?cent|\bp\.?p\b|\bpoints?\b|× ?100\b/i;
const FALL =
  /\b(?:decreas|declin|reduc|lower|less|fewer|f[ae]ll|drop|smaller|shorter|los[st]|below|cut|negative|minus)/i;
const UNITS: [name: string, factor: number, stated: RegExp][] = [
  ["in thousands", 1e-3, /\bthousands?\b|[('’$]000s?\b|\b1,?000s\b|^ ?[kK]\b/i],
  ["in millions", 1e-6, /\bmillions?\b|^ ?[mM]n?\b/],
  ["in billions", 1e-9, /\bbillions?\b|^ ?bn\b/i],
  ["per 1,000", 1e3, /(?:\bper |× ?|multiplied by )(?:1,?000|thousand)\b(?!,)/i],
  ["per 10,000", 1e4, /\bper 10[, ]?000\b/i],
  ["per 100,000", 1e5, /\bper 100[, ]?000\b/i],
];

export function convert({ scale }: Conversion, value: number): number {
  return scale.apply(value);
}

/** The range of the outputs' values that it takes into this one. */
export function rangeBefore({ scale }: Conversion, low: number, high: number): [number, number] {
  const [a, b] = [scale.undo(low), scale.undo(high)];
  return a < b ? [a, b] : [b, a];
}

/** Only those that the words round the number allow. */
export function conversionsFor({ number, before, after, cell, table }: PaperNumber): Conversion[] {
  const near = cell
    ? `${after} ${cell.rowLabel} ${cell.heading}`
    : after.replace(/^(?: ?(?:to|and|[-–,]) ?[-−]?[\d.]+)?/, "").slice(0, 20);
  const wider = cell ? `${near} ${table?.about}` : `${before} ${after}`;
  const scaled = (name: string, factor: number, share: number): Conversion => ({
    name,
    share,
    scale: factor === 100 ? AS_PERCENT : multiplied(name, factor),
  });
  const all: Conversion[] = [{ name: undefined, share: 1, scale: AS_IT_IS }];
  if (number.isPercent || PERCENT.test(near)) all.push(scaled("as a percentage", 100, 1));
  else if (PERCENT.test(wider) || (cell && !RATIO.test(cell.heading) && !RATIO_SIGN.test(cell.heading)))
    all.push(scaled("as a percentage", 100, PERCENT.test(wider) ? 0.3 : 0.03));
  for (const [name, factor, stated] of UNITS) {
    if (stated.test(cell ? wider : near)) all.push(scaled(name, factor, 1));
    // The reader has already multiplied out "2.5 million", which an output may hold as 2.5.
    else if (factor < 1 && stated.test(number.text.replace(/^[^a-z]*/i, " ")))
      all.push(scaled(`as a figure ${name}`, 1 / factor, 0.5));
  }
  if (
    !cell &&
    number.value > 0 &&
    !number.bound &&
    FALL.test(`${before.slice(-60)} ${after.slice(0, 40)}`) &&
    !/= ?$/.test(before)
  ) {
    all.push(
      ...all.map(({ name, scale, share }) =>
        scaled(["without its sign", ...(name ? [name] : [])].join(", "), -scale.apply(1), share / 2),
      ),
    );
  }
  if (
    number.value > 0 &&
    !number.isPercent &&
    !number.bound &&
    [RATIO, RATIO_SIGN].some((words) => words.test(cell ? `${wider} ${table?.headings}` : wider))
  ) {
    all.push({ name: "as an exponential", share: 0.8, scale: EXP });
  }
  return all;
}
