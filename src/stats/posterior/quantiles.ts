import { normalQuantile } from "../../numeric/normal-quantile.ts";
import { type Cells, type Measure, unknownMeasure } from "../ratio.ts";
import { boundaryTail, type Tail } from "./boundary.ts";
import { type Cumulants, logBetaCumulants, logGammaCumulants, marginalCumulants, roughQuantile } from "./cumulants.ts";
import { invert } from "./invert.ts";
import { LogitBeta } from "./logit-beta.ts";

const LEAST_SHAPE = 1e-6;
const LARGEST_SHAPE = 1e17;
const STRAIGHT = Number.POSITIVE_INFINITY;

/** The posterior distribution of a log ratio. */
interface Posterior {
  cumulants: Cumulants;
  symmetric: boolean;
  tail(x: number, upper: boolean): Tail;
}

/**
 * Quantiles of the log ratio's posterior, without simulation. Each cell's parameter is an independent gamma variable
 * of shape count + `constant`: a Dirichlet posterior for `or` and `mr`, two betas for `rr` and two gammas for `irr`.
 *
 * @example posteriorQuantiles("or", { a: 0, b: 5, c: 3, d: 7 }, 0.5, [0.025, 0.5, 0.975]).map(Math.exp)
 */
export function posteriorQuantiles(
  measure: Measure,
  table: Cells,
  constant: number,
  probabilities: readonly number[],
): number[] {
  const posterior = posteriorOf(measure, table, constant);
  return probabilities.map((probability) => quantile(posterior, probability));
}

/** The median of the log ratio's posterior: see `posteriorQuantiles`. */
export function posteriorMedian(measure: Measure, table: Cells, constant: number): number {
  return quantile(posteriorOf(measure, table, constant), 0.5);
}

function quantile({ cumulants, symmetric, tail }: Posterior, probability: number): number {
  if (!(probability > 0 && probability < 1)) {
    throw new RangeError(`The probability is ${probability}. Give a number between 0 and 1, such as 0.975.`);
  }
  if (probability === 0.5 && symmetric) return 0;
  const start = roughQuantile(cumulants, probability === 0.5 ? 0 : normalQuantile(probability));
  const upper = probability > 0.5;
  const sign = upper ? -1 : 1;
  const below = (x: number): Tail => tail(sign * x, upper);
  return sign * invert(below, upper ? 1 - probability : probability, sign * start, Math.sqrt(cumulants.variance));
}

function posteriorOf(measure: Measure, { a, b, c, d }: Cells, constant: number): Posterior {
  switch (measure) {
    case "or":
      return oddsRatio(shape(a, constant), shape(b, constant), shape(c, constant), shape(d, constant));
    case "rr":
      return relativeRisk(shape(a, constant), shape(b, constant), shape(c, constant), shape(d, constant));
    case "mr":
      return marginalRatio(shape(a, constant), shape(b, constant), shape(c, constant));
    case "irr":
      return rateRatio(shape(a, constant), shape(c, constant));
    default:
      throw unknownMeasure(measure);
  }
}

function shape(count: number, constant: number): number {
  const total = count + constant;
  if (count >= 0 && constant >= 0 && total >= LEAST_SHAPE && total <= LARGEST_SHAPE) return total;
  throw new RangeError(
    `A count of ${count} with a constant of ${constant} has no posterior here. ` +
      `Neither may be negative, and their sum must lie between ${LEAST_SHAPE} and ${LARGEST_SHAPE.toExponential()}.`,
  );
}

function rateRatio(a: number, c: number): Posterior {
  const variable = new LogitBeta(a, c);
  return {
    cumulants: logGammaCumulants([a], [c]),
    symmetric: a === c,
    tail(x, upper) {
      variable.moveTo(x);
      return { probability: variable.tail(upper), density: variable.density };
    },
  };
}

/** The sum of two logits. Pairing the larger shapes gives one of them short tails. */
function oddsRatio(a: number, b: number, c: number, d: number): Posterior {
  const larger = new LogitBeta(Math.max(a, d), Math.max(b, c));
  const smaller = new LogitBeta(Math.min(a, d), Math.min(b, c));
  const second = { variable: larger, offset: 0, knee: STRAIGHT };
  return {
    cumulants: logGammaCumulants([a, d], [b, c]),
    symmetric: larger.a === larger.b && smaller.a === smaller.b,
    tail: (x, upper) => boundaryTail({ variable: smaller, offset: x, knee: STRAIGHT }, second, upper),
  };
}

/** At most r ≤ 1 when Beta(a, b) ≤ r · Beta(c, d). */
function relativeRisk(a: number, b: number, c: number, d: number): Posterior {
  const half = (a: number, b: number, c: number, d: number, x: number, upper: boolean): Tail =>
    boundaryTail(
      { variable: new LogitBeta(a, b), offset: x, knee: kneeAt(x) },
      { variable: new LogitBeta(d, c), offset: 0, knee: STRAIGHT },
      upper,
    );
  return {
    cumulants: logBetaCumulants(a, b, c, d),
    symmetric: a === c && b === d,
    tail: (x, upper) => (x <= 0 ? half(a, b, c, d, x, upper) : half(c, d, a, b, -x, !upper)),
  };
}

/** At most r ≤ 1 when Beta(a, c) + G(b) / G(a + c) ≤ r, and these two terms are independent. */
function marginalRatio(a: number, b: number, c: number): Posterior {
  const half = (b: number, c: number, x: number, upper: boolean): Tail =>
    boundaryTail(
      { variable: new LogitBeta(a, c), offset: x, knee: kneeAt(x) },
      { variable: new LogitBeta(b, a + c), offset: x, knee: 0 },
      upper,
    );
  return {
    cumulants: marginalCumulants(a, b, c),
    symmetric: b === c,
    tail: (x, upper) => (x <= 0 ? half(b, c, x, upper) : half(c, b, -x, !upper)),
  };
}

/** Where logit(eˣ · expit(w)) levels off. The floor keeps it finite at x = 0. */
function kneeAt(x: number): number {
  return -Math.log(Math.max(-Math.expm1(x), 1e-18));
}
