import { logRise } from "../numeric/stirling.ts";
import { isRateTable, type StudyTable } from "./table.ts";

/**
 * The law of group 1's events given the margins: noncentral hypergeometric for counts, binomial for rates. An outcome
 * is its offset j from the observed count, and its weight is its probability over that of the observed count.
 */
export interface ConditionalLaw {
  lowest: number;
  highest: number;
  /** The weight of j + 1 over that of j, when the ratio is 1. */
  step(j: number): number;
  /** The log weight of j, when the ratio is 1. */
  logWeight(j: number): number;
}

/** Sums over the outcomes on one side of a start: of the weights, and of these times the distance and its square. */
export interface Side {
  mass: number;
  first: number;
  second: number;
}

// Far below what a double can add to the sum, even when weighted by a squared distance.
const NEGLIGIBLE = 1e-20;
// As in R's fisher.test, so that rounding cannot break a tie between two outcomes.
const TIE = 1e-7;

export function conditionalLaw(table: StudyTable): ConditionalLaw {
  if (isRateTable(table)) {
    const { x1, x2 } = table;
    const odds = table.t1 / table.t2;
    return {
      lowest: -x1,
      highest: x2,
      step: (j) => (odds * (x2 - j)) / (x1 + j + 1),
      logWeight: (j) => j * Math.log(odds) - logRise(x1 + 1, j) - logRise(x2 + 1, -j),
    };
  }
  const { a, b, c, d } = table;
  return {
    lowest: -Math.min(a, d),
    highest: Math.min(b, c),
    step: (j) => ((b - j) * (c - j)) / ((a + j + 1) * (d + j + 1)),
    logWeight: (j) => -logRise(a + 1, j) - logRise(d + 1, j) - logRise(b + 1, -j) - logRise(c + 1, -j),
  };
}

/** Walks away from `start`, whose weight counts as 1, until the weights vanish or overflow: a few dozen deviations. */
export function side(law: ConditionalLaw, ratio: number, direction: 1 | -1, start = 0): Side {
  const steps = direction > 0 ? law.highest - start : start - law.lowest;
  let weight = 1;
  let mass = 0;
  let first = 0;
  let second = 0;
  for (let k = 1; k <= steps && weight > NEGLIGIBLE * mass; k++) {
    weight = direction > 0 ? weight * (ratio * law.step(start + k - 1)) : weight / (ratio * law.step(start - k));
    mass += weight;
    first += k * weight;
    second += k * k * weight;
  }
  return { mass, first, second };
}

/** The log probabilities of an outcome below and above the observed one, each with this share of the observed one. */
export function logTails(law: ConditionalLaw, ratio: number, share: number): { less: number; greater: number } {
  const below = side(law, ratio, -1).mass;
  const above = side(law, ratio, 1).mass;
  const total = below + above < Infinity ? Math.log1p(below + above) : logTotal(law, ratio, mode(law, ratio));
  return {
    less: Math.min(0, Math.log(below + share) - total),
    greater: Math.min(0, Math.log(above + share) - total),
  };
}

/** The log of the two-sided p-value that doubles the smaller tail. */
export function logDoubled({ less, greater }: { less: number; greater: number }): number {
  return Math.min(0, Math.LN2 + Math.min(less, greater));
}

/**
 * The log of the two-sided p-value that orders outcomes by their probability: that of the outcomes less likely than
 * the observed one, and this share of those that are as likely.
 */
export function logOrdered(law: ConditionalLaw, ratio: number, share: number): number {
  let [counted, total] = [share, 1];
  for (let direction = -1; direction <= 1; direction += 2) {
    const steps = direction > 0 ? law.highest : -law.lowest;
    for (let k = 1, weight = 1; k <= steps && weight > NEGLIGIBLE * counted; k++) {
      weight = direction > 0 ? weight * (ratio * law.step(k - 1)) : weight / (ratio * law.step(-k));
      total += weight;
      if (total === Infinity) return logOrderedFarOut(law, ratio, share);
      if (weight <= 1 + TIE) counted += weight < 1 - TIE ? weight : share * weight;
    }
  }
  return Math.log(counted / total);
}

/** The same for an outcome so far out that the weights overflow. The other tail's start is found by bisection. */
function logOrderedFarOut(law: ConditionalLaw, ratio: number, share: number): number {
  const peak = mode(law, ratio);
  const logWeight = (j: number): number => law.logWeight(j) + j * Math.log(ratio);
  const tail = (start: number, direction: 1 | -1): number => {
    if (start < law.lowest || start > law.highest) return 0;
    const own = logWeight(start) < -TIE ? 1 : share;
    return Math.exp(logWeight(start)) * (own + side(law, ratio, direction, start).mass);
  };
  const left = firstWhere(law.lowest, peak, (j) => logWeight(j) > TIE) - 1;
  const right = firstWhere(peak, law.highest + 1, (j) => logWeight(j) <= TIE);
  return Math.log(tail(left, -1) + tail(right, 1)) - logTotal(law, ratio, peak);
}

/** The log of the sum of all weights, taken from the mode so that it cannot overflow. */
function logTotal(law: ConditionalLaw, ratio: number, peak: number): number {
  const around = side(law, ratio, -1, peak).mass + side(law, ratio, 1, peak).mass;
  return law.logWeight(peak) + peak * Math.log(ratio) + Math.log1p(around);
}

function mode(law: ConditionalLaw, ratio: number): number {
  return firstWhere(law.lowest, law.highest, (j) => ratio * law.step(j) < 1);
}

/** The least whole number from `from` at which a monotone condition holds; it is taken to hold at `to`. */
function firstWhere(from: number, to: number, holds: (j: number) => boolean): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = low + Math.floor((high - low) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
