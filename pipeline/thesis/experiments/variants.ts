// The estimators on which the thesis's text and its listings differ.
import type { Context, Matrix } from "recount";
import { type Cells, type Design, logRatio, posteriorMedian, riskCurve, type TwoArmDesign } from "recount/stats";
import { type Curve, rowAt } from "../curves.ts";

type Variant = Context<{ design: Design }>;
type Totals = Record<"once" | "twice", Curve[number]>;
export type TotalsBySize = Matrix<{ sizes: [number, number] }, Totals>;

function tenths(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) / 10);
}

function relabelled(curve: Curve, constants: number[]): Curve {
  return curve.map((row, i) => ({ ...row, c: constants[i] }));
}

function twiceToTotal({ a, b, c, d }: Cells, constant: number): number {
  return logRatio("rr", { a, b: b + constant, c, d: d + constant }, constant);
}

/** The relative risk with 2c added to each total. */
export function twiceToTotals({ params }: Variant): Curve {
  return riskCurve({ measure: "rr", design: params.design, estimator: twiceToTotal });
}

/** Adding 0.5 once and twice to each total. */
export function totalsAtHalf({ params }: Context<TotalsBySize[number]["params"]>): Totals {
  const design: TwoArmDesign = { n1: params.sizes[0], n2: params.sizes[1] };
  return {
    once: rowAt(riskCurve({ measure: "rr", design }, [0.5]), 0.5),
    twice: rowAt(riskCurve({ measure: "rr", design, estimator: twiceToTotal }, [0.5]), 0.5),
  };
}

/** The log marginal ratio with c added to each margin, which is equation 14 at c / 2. */
export function perMargin({ params }: Variant): Curve {
  const constants = tenths(1, 20);
  const halves = constants.map((c) => c / 2);
  return relabelled(riskCurve({ measure: "mr", design: params.design }, halves), constants);
}

/** Listing .4, which adds c to each margin, takes no logarithm and goes on to 2.1. */
export function unlogged({ params }: Variant): Curve {
  const ratio = ({ a, b, c }: Cells, constant: number = 0): number => (a + b + constant) / (a + c + constant);
  return riskCurve({ measure: "mr", design: params.design, estimator: ratio, truth: ratio }, tenths(1, 21));
}

/** Equation 24 as printed, with both shapes lowered by 1. At an empty cell it is improper unless c > 1. */
export function loweredShapes({ params }: Variant): Curve {
  return relabelled(
    riskCurve({ measure: "rr", method: "bayes", design: params.design }, tenths(1, 10)),
    tenths(11, 20),
  );
}

/** Listing .7. Each risk is G(y + c) / G(n + c), so the ratio has the form of an odds ratio of four gamma variables. */
export function gammaRatios({ params }: Variant): Curve {
  const estimator = ({ a, b, c, d }: Cells, constant: number): number =>
    posteriorMedian("or", { a, b: a + b, c, d: c + d }, constant);
  return riskCurve({ measure: "rr", design: params.design, estimator });
}
