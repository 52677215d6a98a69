// The numbers behind the thesis's formulas and worked examples.
import type { Context } from "recount";
import { type Cells, type Design, expectation, gridPoints, logRatio, type TwoArmDesign } from "recount/stats";

export interface Decomposition {
  mse: number;
  variance: number;
  bias: number;
}

export interface MeanLog {
  c: number;
  rate: number;
  mean: number;
}

export function workedRisks({ params }: Context<{ risks: [number, number][] }>): number[] {
  return params.risks.map(([a, c]) => Math.exp(logRatio("rr", { a, b: 1 - a, c, d: 1 - c })));
}

/** The MSE, variance and bias of the amended log relative risk at one pair of risks, each by a sum of its own. */
export function decomposition({ params }: Context<{ design: Required<TwoArmDesign>; c: number }>): Decomposition {
  const { design, c } = params;
  const points = gridPoints(design);
  const index = points.findIndex((point) => point.a === design.risks[0] && point.c === design.risks[1]);
  const meanOf = (f: (estimate: number) => number): number =>
    expectation(design, (table) => f(logRatio("rr", table, c)))[index];
  const truth = logRatio("rr", points[index]);
  const mean = meanOf((x) => x);
  return { mse: meanOf((x) => (x - truth) ** 2), variance: meanOf((x) => (x - mean) ** 2), bias: mean - truth };
}

function poissonMean(rate: number, f: (count: number) => number): number {
  const design: Design = { maxRate1: rate, maxRate2: 0.1 };
  return expectation(design, ({ a }: Cells) => f(a)).at(-1) as number;
}

/** E log(Y + c) for a Poisson count Y. */
export function meanLogs({ params }: Context<{ constants: number[]; rates: number[] }>): MeanLog[] {
  return params.constants.flatMap((c) =>
    params.rates.map((rate) => ({ c, rate, mean: poissonMean(rate, (count) => Math.log(count + c)) })),
  );
}

/** How many points each grid has, and the probability that a cut Poisson sum leaves out at the least rate. */
export function grids({ params }: Context<{ cutAt: number }>): Record<string, number> {
  return {
    multinomial: gridPoints({ n: 1 }).length,
    twoArms: gridPoints({ n1: 1, n2: 1 }).length,
    lostByCut: poissonMean(0.1, (count) => Number(count > params.cutAt / 10)),
  };
}
