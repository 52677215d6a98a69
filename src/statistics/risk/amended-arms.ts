import { hasEmptyCell, logRatio, type Measure } from "../ratio.ts";
import { type Arm, type Arms, rest, restOfParameter } from "./arms.ts";
import type { Engine, RiskTotals } from "./totals.ts";

/** At each parameter of an arm: the probability, and the first two moments of its term's error, over some counts. */
interface Moments {
  mass: Float64Array;
  first: Float64Array;
  second: Float64Array;
}

/**
 * An amended log ratio of two arms is a difference of one term for each, so each arm is summed alone. Adding only to
 * tables with an empty cell swaps the constant for 0 where both arms have none, which is again a product of two sums.
 */
export function amendedArms(measure: Measure, arms: Arms, onlyEmpty: boolean): Engine {
  // Against a fixed second row the log ratio is one arm's term, plus an amount that cancels between the arms.
  const row = (a: number, b: number) => ({ a, b, c: 1, d: 1 });
  const truths = arms.map((arm) =>
    Float64Array.from(arm.parameters, (p) => logRatio(measure, row(p, restOfParameter(arm, p)))),
  );
  const bothMoments = (constant: number, fullOnly: boolean): Moments[] =>
    arms.map((arm, side) => {
      const terms = new Float64Array(arm.counts.length);
      for (let i = 0; i < terms.length; i++) {
        const cells = row(arm.counts[i], rest(arm, arm.counts[i]));
        terms[i] = fullOnly && hasEmptyCell(measure, cells) ? Number.NaN : logRatio(measure, cells, constant);
      }
      return moments(arm, terms, truths[side]);
    });
  const unamended = onlyEmpty ? bothMoments(0, true) : [];
  const bias = new Float64Array(truths[1].length);
  const squared = new Float64Array(truths[1].length);

  return (constant, totals) => {
    const whole = bothMoments(constant, false);
    const replaced = onlyEmpty ? bothMoments(constant, true) : [];
    for (let i = 0; i < truths[0].length; i++) {
      addProduct(whole[0], whole[1], i, 1, bias.fill(0), squared.fill(0));
      if (onlyEmpty) {
        addProduct(replaced[0], replaced[1], i, -1, bias, squared);
        addProduct(unamended[0], unamended[1], i, 1, bias, squared);
      }
      addRow(totals, bias, squared, truths[0][i], whole[0].mass[i], truths[1], whole[1].mass);
    }
  };
}

/** Where sums are cut off, the missing probability counts as an estimate of 0. */
function addRow(
  totals: RiskTotals,
  bias: Float64Array,
  squared: Float64Array,
  truth: number,
  mass: number,
  truths: Float64Array,
  masses: Float64Array,
): void {
  for (let j = 0; j < bias.length; j++)
    totals.add(bias[j] + (truth - truths[j]) * (mass * masses[j] - 1), squared[j], 1);
}

/** Counts whose term is NaN are left out. */
function moments({ distributions, counts }: Arm, terms: Float64Array, truths: Float64Array): Moments {
  const mass = new Float64Array(truths.length);
  const first = mass.slice();
  const second = mass.slice();
  for (let i = 0; i < truths.length; i++) {
    const weights = distributions[i].mass;
    const start = distributions[i].first - counts[0];
    for (let k = 0; k < weights.length; k++) {
      const error = terms[start + k] - truths[i];
      if (Number.isNaN(error)) continue;
      mass[i] += weights[k];
      first[i] += weights[k] * error;
      second[i] += weights[k] * error * error;
    }
  }
  return { mass, first, second };
}

function addProduct(
  one: Moments,
  two: Moments,
  i: number,
  sign: number,
  bias: Float64Array,
  squared: Float64Array,
): void {
  const mass = sign * one.mass[i];
  const first = sign * one.first[i];
  const second = sign * one.second[i];
  for (let j = 0; j < bias.length; j++) {
    bias[j] += first * two.mass[j] - mass * two.first[j];
    squared[j] += second * two.mass[j] - 2 * first * two.first[j] + mass * two.second[j];
  }
}
