import { sum } from "../numeric/sum.ts";
import type { Cells } from "../ratio.ts";
import type { RateDesign, TwoArmDesign } from "./design.ts";
import { range } from "./range.ts";

/** Counts less likely than this, against the likeliest, are left out of sums. */
const NEGLIGIBLE = 1e-16;

/** The probabilities of the counts `first`, `first + 1`, …. */
export interface CountDistribution {
  first: number;
  mass: Float64Array;
}

/** One of two independent counts, at each risk or rate of its grid. */
export interface Arm {
  /** Undefined for a Poisson count. */
  size?: number;
  parameters: number[];
  distributions: CountDistribution[];
  /** Every count that matters at some parameter, in order. */
  counts: number[];
}

export type Arms = readonly [Arm, Arm];

export function armsOf(design: TwoArmDesign | RateDesign): Arms {
  if (!("n1" in design)) return [poissonArm(design.maxRate1, design), poissonArm(design.maxRate2, design)];
  const risks = riskGrid(design.risks ?? [0.01, 0.99]);
  return [binomialArm(design.n1, risks), binomialArm(design.n2, risks)];
}

/** Every table that matters, with the second arm's count changing fastest. */
export function armOutcomes([first, second]: Arms): Cells[] {
  return first.counts.flatMap((a) => second.counts.map((c) => ({ a, b: rest(first, a), c, d: rest(second, c) })));
}

/** Every pair of parameters, with the second arm's changing fastest. */
export function armPoints([first, second]: Arms): Cells[] {
  return first.parameters.flatMap((a) =>
    second.parameters.map((c) => ({ a, b: restOfParameter(first, a), c, d: restOfParameter(second, c) })),
  );
}

/** The count of non-events. */
export function rest(arm: Arm, events: number): number {
  return arm.size === undefined ? 0 : arm.size - events;
}

export function restOfParameter(arm: Arm, parameter: number): number {
  return arm.size === undefined ? 0 : 1 - parameter;
}

/** 99 evenly spaced risks. The rounding makes those from 0.01 to 0.99 whole hundredths. */
function riskGrid([low, high]: readonly [number, number]): number[] {
  return range(0, 98).map((step) => Math.min(high, Number((low + ((high - low) * step) / 98).toPrecision(15))));
}

function binomialArm(size: number, risks: number[]): Arm {
  const distributions = risks.map((risk) =>
    fromMode(Math.floor((size + 1) * risk), (count) => ((size - count) * risk) / ((count + 1) * (1 - risk))),
  );
  return { size, parameters: risks, distributions, counts: support(distributions) };
}

function poissonArm(maxRate: number, { maxCount }: RateDesign): Arm {
  const rates = range(0, Math.floor(5 * maxRate - 0.5 + 1e-9)).map((step) => (2 * step + 1) / 10);
  const distributions = rates.map((rate) => {
    const { first, mass } = fromMode(Math.floor(rate), (count) => rate / (count + 1));
    return {
      first,
      mass: maxCount ? mass.subarray(0, Math.max(Math.floor(maxCount(rate) + 1e-9) + 1 - first, 0)) : mass,
    };
  });
  return { parameters: rates, distributions, counts: support(distributions) };
}

/** Works outwards by the ratio P(count + 1) / P(count), so nothing overflows and no special function is needed. */
function fromMode(mode: number, ratio: (count: number) => number): CountDistribution {
  const mass = [1];
  let first = mode;
  for (; first > 0 && mass[mass.length - 1] > NEGLIGIBLE; first--) mass.push(mass[mass.length - 1] / ratio(first - 1));
  mass.reverse();
  for (let count = mode, next = ratio(mode); next > NEGLIGIBLE; next *= ratio(++count)) mass.push(next);
  const total = sum(mass);
  return { first, mass: new Float64Array(mass).map((weight) => weight / total) };
}

function support(distributions: CountDistribution[]): number[] {
  const end = distributions.reduce((most, { first, mass }) => Math.max(most, first + mass.length), 0);
  return range(distributions[0].first, end - 1);
}
