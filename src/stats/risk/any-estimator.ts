import { posteriorMedian } from "../posterior/quantiles.ts";
import type { Cells, Measure } from "../ratio.ts";
import type { Averager } from "./averager.ts";
import type { Engine, Tally } from "./tally.ts";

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
  return (constant, tally) => {
    const values = estimates(constant);
    averager.average(values, first);
    for (let i = 0; i < values.length; i++) values[i] *= values[i];
    averager.average(values, second);
    tallyPoints(tally, mass, first, second, truths, weights);
  };
}

function tallyPoints(
  tally: Tally,
  mass: Float64Array,
  first: Float64Array,
  second: Float64Array,
  truths: Float64Array,
  copies: Uint8Array,
): void {
  for (let i = 0; i < truths.length; i++) {
    const truth = truths[i];
    tally.add(first[i] - truth, second[i] - truth * (2 * first[i] - truth * mass[i]), copies[i]);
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

/** Posterior medians, found once for each set of tables that share one up to its sign. */
export function medians(measure: Measure, outcomes: Cells[]): Estimates {
  const distinct: Cells[] = [];
  const places = new Map<string, number>();
  const sources = outcomes.map((outcome) => {
    const [table, sign] = representative(measure, outcome);
    const key = `${table.a} ${table.b} ${table.c} ${table.d}`;
    if (!places.has(key)) places.set(key, distinct.push(table) - 1);
    return { place: places.get(key) as number, sign };
  });
  return (constant) => {
    const found = distinct.map((table) => posteriorMedian(measure, table, constant));
    const values = new Float64Array(sources.length);
    for (let i = 0; i < values.length; i++) values[i] = sources[i].sign * found[sources[i].place];
    return values;
  };
}

function representative(measure: Measure, { a, b, c, d }: Cells): [Cells, number] {
  if (measure === "mr") return [{ a, b: Math.max(b, c), c: Math.min(b, c), d }, b < c ? -1 : 1];
  // The odds ratio is unchanged by a swap within a diagonal, and every measure is inverted by a swap of the rows.
  const sorted = (a: number, b: number, c: number, d: number): Cells =>
    measure === "or" ? { a: Math.max(a, d), b: Math.min(b, c), c: Math.max(b, c), d: Math.min(a, d) } : { a, b, c, d };
  const [table, swapped] = [sorted(a, b, c, d), sorted(c, d, a, b)];
  return (table.a - swapped.a || table.b - swapped.b) < 0 ? [swapped, -1] : [table, 1];
}
