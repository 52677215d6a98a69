import { normalQuantile } from "../numeric/normal-quantile.ts";
import { type Cells, type Measure, unknownMeasure } from "../ratio.ts";
import { type Axis, boundaryTail, type Tail } from "./boundary.ts";
import { logBetaCumulants, logGammaCumulants, marginalCumulants } from "./cumulants.ts";
import { type Distribution, invert } from "./invert.ts";
import { LogitBeta } from "./logit-beta.ts";
import { marginalRatioSeries, relativeRiskSeries, type Series } from "./series.ts";

const LEAST_SHAPE = 1e-6;
const LARGEST_SHAPE = 1e17;
/** A tail found as 1 less the other keeps ten digits down to this. */
const LEAST_COMPLEMENT = 0.01;
const STRAIGHT = Number.POSITIVE_INFINITY;

/** The posterior distribution of a log ratio. */
interface Posterior extends Distribution {
  symmetric: boolean;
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

function quantile(posterior: Posterior, probability: number): number {
  if (!(probability > 0 && probability < 1)) {
    throw new RangeError(`The probability is ${probability}. Give a number between 0 and 1, such as 0.975.`);
  }
  if (probability === 0.5) return posterior.symmetric ? 0 : invert(posterior, 0.5, false, 0);
  return invert(posterior, Math.min(probability, 1 - probability), probability > 0.5, normalQuantile(probability));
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
    hasRough: false,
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
  return {
    cumulants: logGammaCumulants([a, d], [b, c]),
    symmetric: larger.a === larger.b && smaller.a === smaller.b,
    hasRough: true,
    tail: (x, upper, rough) => boundaryTail(axis(smaller, x, STRAIGHT), axis(larger, 0, STRAIGHT), upper, rough),
  };
}

/** At most r ≤ 1 when Beta(a, b) ≤ r · Beta(c, d). For r > 1 the arms change places. */
function relativeRisk(a: number, b: number, c: number, d: number): Posterior {
  return {
    cumulants: logBetaCumulants(a, b, c, d),
    symmetric: a === c && b === d,
    hasRough: true,
    tail: eitherSideOfOne(
      (flip) => (flip ? relativeRiskSeries(c, d, a, b) : relativeRiskSeries(a, b, c, d)),
      (flip, x) => [
        scaledAxis(flip ? new LogitBeta(c, d) : new LogitBeta(a, b), x),
        axis(flip ? new LogitBeta(b, a) : new LogitBeta(d, c), 0, STRAIGHT),
      ],
    ),
  };
}

/** At most r ≤ 1 when Beta(a, c) + G(b) / G(a + c) ≤ r, two independent terms. For r > 1, b and c change places. */
export function marginalRatio(a: number, b: number, c: number): Posterior {
  return {
    cumulants: marginalCumulants(a, b, c),
    symmetric: b === c,
    hasRough: true,
    tail: eitherSideOfOne(
      (flip) => (flip ? marginalRatioSeries(a, c, b) : marginalRatioSeries(a, b, c)),
      (flip, x) => [
        scaledAxis(new LogitBeta(a, flip ? b : c), x),
        axis(flip ? new LogitBeta(c, a + b) : new LogitBeta(b, a + c), x, 0),
      ],
    ),
  };
}

/** The tails of a ratio, from a series and a boundary that describe it below 1, or with `flip` its inverse. */
function eitherSideOfOne(
  seriesOf: (flip: boolean) => Series,
  boundaryOf: (flip: boolean, x: number) => [Axis, Axis],
): Distribution["tail"] {
  const series: Series[] = [];
  return (x, upper, rough): Tail => {
    const flip = x > 0;
    series[Number(flip)] ??= seriesOf(flip);
    const found = series[Number(flip)](-Math.abs(x), rough);
    if (found && upper === flip) return found;
    if (found && 1 - found.probability > LEAST_COMPLEMENT) {
      return { probability: 1 - found.probability, density: found.density };
    }
    return boundaryTail(...boundaryOf(flip, -Math.abs(x)), upper !== flip, rough);
  };
}

function axis(variable: LogitBeta, offset: number, knee: number): Axis {
  return { variable, offset, knee };
}

/** The coordinate logit(eˣ · expit(w)) for x ≤ 0. The floor keeps its knee finite at x = 0. */
function scaledAxis(variable: LogitBeta, x: number): Axis {
  return axis(variable, x, -Math.log(Math.max(-Math.expm1(x), 1e-18)));
}
