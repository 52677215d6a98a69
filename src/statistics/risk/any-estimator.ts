import type { Cells } from "../ratio.ts";
import type { Averager } from "./averager.ts";
import type { Engine, RiskTotals } from "./totals.ts";

/** An estimator's value at each outcome, for one constant, in a new array. */
export type Estimates = (constant: number) => Float64Array;

/** The risk of any estimator, from the means of its values and of their squares. */
export function anyEstimator(
  averager: Averager,
  estimates: Estimates,
  truths: Float64Array,
  copies?: Uint8Array,
): Engine {
  const [mass, first, second] = Array.from({ length: 3 }, () => new Float64Array(truths.length));
  const weights = copies ?? new Uint8Array(truths.length).fill(1);
  // Less than 1 only where sums are cut off.
  averager.average(new Float64Array(averager.outcomes.length).fill(1), mass);
  return (constant, totals) => {
    const values = estimates(constant);
    averager.average(values, first);
    for (let i = 0; i < values.length; i++) values[i] *= values[i];
    averager.average(values, second);
    addPoints(totals, mass, first, second, truths, weights);
  };
}

function addPoints(
  totals: RiskTotals,
  mass: Float64Array,
  first: Float64Array,
  second: Float64Array,
  truths: Float64Array,
  copies: Uint8Array,
): void {
  for (let i = 0; i < truths.length; i++) {
    const truth = truths[i];
    totals.add(first[i] - truth, second[i] - truth * (2 * first[i] - truth * mass[i]), copies[i]);
  }
}

/** A user's function at each outcome or grid point. One value that is not finite would spoil every mean, so it is refused. */
export function atEach(tables: Cells[], f: (table: Cells) => number): Float64Array {
  const values = new Float64Array(tables.length);
  for (let i = 0; i < values.length; i++) {
    values[i] = f(tables[i]);
    if (!Number.isFinite(values[i])) {
      throw new RangeError(`The value for ${JSON.stringify(tables[i])} is ${values[i]}. Return a finite number.`);
    }
  }
  return values;
}
