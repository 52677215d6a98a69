import { posteriorMedian } from "../posterior/quantiles.ts";
import { type Cells, hasEmptyCell, type Measure } from "../ratio.ts";
import type { Estimates } from "./any-estimator.ts";
import { range } from "./range.ts";

// A full table's median is smooth in the constant, and nearly straight in log(constant + SHIFT). So a search that
// tries some sixty constants needs it at only a few Chebyshev nodes, spread over the constants from 0 to TOP.
const SHIFT = 1.5;
const TOP = 10;
const NODES = 14;
/** The size of the last coefficients at which the polynomial is as good as a median found afresh. */
const ACCURACY = 1e-10;

const HALF_SPAN = Math.log(1 + TOP / SHIFT) / 2;
const ANGLES = range(0, NODES - 1).map((node) => (Math.PI * (node + 0.5)) / NODES);
const CONSTANTS = ANGLES.map((angle) => SHIFT * Math.expm1(HALF_SPAN * (1 + Math.cos(angle))));
const TO_COEFFICIENTS = range(0, NODES - 1).map((k) =>
  ANGLES.map((angle) => ((k ? 2 : 1) * Math.cos(k * angle)) / NODES),
);

/** Posterior medians, found once for each set of tables that share one up to its sign. */
export function medians(measure: Measure, outcomes: Cells[], manyConstants: boolean): Estimates {
  const distinct: Cells[] = [];
  const places = new Map<string, number>();
  const sources = outcomes.map((outcome) => {
    const [table, sign] = representative(measure, outcome);
    const key = `${table.a} ${table.b} ${table.c} ${table.d}`;
    if (!places.has(key)) places.set(key, distinct.push(table) - 1);
    return { place: places.get(key) as number, sign };
  });
  const polynomials = manyConstants ? distinct.map((table) => polynomialOf(measure, table)) : [];
  return (constant) => {
    const angle = Math.acos(Math.log1p(constant / SHIFT) / HALF_SPAN - 1);
    const basis = range(0, NODES - 1).map((k) => Math.cos(k * angle));
    const found = distinct.map((table, i) => {
      const polynomial = polynomials[i];
      return polynomial && !Number.isNaN(angle) ? dot(polynomial, basis) : posteriorMedian(measure, table, constant);
    });
    const values = new Float64Array(sources.length);
    for (let i = 0; i < values.length; i++) values[i] = sources[i].sign * found[sources[i].place];
    return values;
  };
}

/** The Chebyshev coefficients of a table's median, if they have died out. */
function polynomialOf(measure: Measure, table: Cells): number[] | undefined {
  if (hasEmptyCell(measure, table)) return undefined;
  const values = CONSTANTS.map((constant) => posteriorMedian(measure, table, constant));
  const coefficients = TO_COEFFICIENTS.map((weights) => dot(weights, values));
  return coefficients.slice(-2).every((last) => Math.abs(last) < ACCURACY) ? coefficients : undefined;
}

function dot(one: number[], two: number[]): number {
  let total = 0;
  for (let i = 0; i < one.length; i++) total += one[i] * two[i];
  return total;
}

function representative(measure: Measure, { a, b, c, d }: Cells): [Cells, number] {
  if (measure === "mr") return [{ a, b: Math.max(b, c), c: Math.min(b, c), d }, b < c ? -1 : 1];
  // The odds ratio is unchanged by a swap within a diagonal, and every measure is inverted by a swap of the rows.
  const sorted = (a: number, b: number, c: number, d: number): Cells =>
    measure === "or" ? { a: Math.max(a, d), b: Math.min(b, c), c: Math.max(b, c), d: Math.min(a, d) } : { a, b, c, d };
  const [table, swapped] = [sorted(a, b, c, d), sorted(c, d, a, b)];
  return (table.a - swapped.a || table.b - swapped.b) < 0 ? [swapped, -1] : [table, 1];
}
