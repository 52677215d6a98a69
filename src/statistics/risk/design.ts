import { type Measure, unknownMeasure } from "../ratio.ts";
import { LARGEST_RATE, LARGEST_SIZE } from "./limits.ts";

/** `n` people in four cells. The grid is all 156,849 ways to split 100 hundredths into four positive parts. */
export interface MultinomialDesign {
  n: number;
}

/** Two binomial arms. */
export interface TwoArmDesign {
  n1: number;
  n2: number;
  /** The ends of the grid of 99 evenly spaced risks in either arm; 0.01 and 0.99 unless given. */
  risks?: readonly [number, number];
}

/** Two Poisson counts at equal exposure. The grid of expected counts runs from 0.1 in steps of 0.2 to each maximum. */
export interface RateDesign {
  maxRate1: number;
  maxRate2: number;
  /** Cuts each sum off after this count, without renormalising. By default sums cover the whole support. */
  maxCount?: (rate: number) => number;
}

export type Design = MultinomialDesign | TwoArmDesign | RateDesign;

/** The measures that each kind of design defines, the usual one first. */
export const MEASURES_OF: Record<"sample" | "arms" | "rates", Measure[]> = {
  sample: ["or", "mr"],
  arms: ["or", "rr"],
  rates: ["irr"],
};

const FIELDS = { sample: "n", arms: "n1 and n2", rates: "maxRate1 and maxRate2" };

/** Throws a RangeError unless the design is possible and, if a measure is given, defines that measure. */
export function checkDesign(design: Design, measure?: Measure): void {
  const given = ["n", "n1", "n2", "maxRate1", "maxRate2"].filter((key) => key in design).join(" and ");
  const kinds = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
  const allowed = kinds.filter((kind) => !measure || MEASURES_OF[kind].includes(measure)).map((kind) => FIELDS[kind]);
  if (allowed.length === 0) throw unknownMeasure(measure);
  if (!allowed.includes(given)) {
    throw new RangeError(
      `A design with ${given || "no size"} does not suit ${measure ?? "any measure"}. Give ${allowed.join(", or ")}.`,
    );
  }
  if ("n1" in design) {
    checkSize(design.n1);
    checkSize(design.n2);
    if (design.risks) checkRisks(design.risks);
  } else if ("risks" in design && design.risks) {
    throw new RangeError("A range of risks needs two arms. Give n1 and n2, or leave the risks out.");
  } else if ("n" in design) {
    checkSize(design.n);
  } else {
    checkRate(design.maxRate1);
    checkRate(design.maxRate2);
  }
}

function checkSize(size: number): void {
  if (Number.isInteger(size) && size >= 1 && size <= LARGEST_SIZE) return;
  throw new RangeError(`A sample size of ${size} is out of range. Give a whole number from 1 to ${LARGEST_SIZE}.`);
}

function checkRate(rate: number): void {
  if (rate >= 0.1 && rate <= LARGEST_RATE) return;
  throw new RangeError(
    `A greatest rate of ${rate} is out of range. Give an expected count from 0.1 to ${LARGEST_RATE}.`,
  );
}

function checkRisks([low, high]: readonly [number, number]): void {
  if (low > 0 && low < high && high < 1) return;
  throw new RangeError(
    `The risks cannot run from ${low} to ${high}. Give two proportions between 0 and 1, the smaller first, such as 0.01 and 0.05.`,
  );
}
