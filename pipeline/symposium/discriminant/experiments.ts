import type { Context, Matrix } from "recount";
import { findMinimum } from "recount/numeric";
import { type Design, expectedError, type Rule, symbols } from "./design.ts";
import { exactRate } from "./exact.ts";
import { advantageOfZ, bestCutoff, expandedRate } from "./theorems.ts";

export const COLUMNS = ["EER_w_0", "EER_w_cwm", "EER_z_0"] as const;

export interface Setting {
  N1: number;
  p: number;
  delta: number;
}

export type Rates = Record<(typeof COLUMNS)[number], number>;

export interface Growth {
  n: number;
  /** The largest error of each expansion, over both populations and the cutoffs. */
  errors: Record<Rule, number>;
  advantage: { exact: number; theorem: number };
  /** The best cutoffs under unequal priors. */
  cutoffs: Record<Rule, { exact: number; theorem: number }>;
}

export interface Needs {
  "discriminant-rates": Matrix<Setting, Rates>;
  "discriminant-growth": Matrix<{ p: number; scale: number }, Growth>;
}

/** One row of the printed table. */
export function rates({
  params: { total, nodes, ...setting },
}: Context<Setting & { total: number; nodes: number }>): Rates {
  return tableRow({ ...setting, N2: total - setting.N1 }, nodes);
}

/** The theorems against the exact rates, with the sample sizes and the dimension multiplied by `scale`. */
export function growth({
  params,
}: Context<Design & { scale: number; nodes: number; cutoffs: number[]; prior: number }>): Growth {
  const { scale, delta, nodes, prior } = params;
  const design = { N1: scale * params.N1, N2: scale * params.N2, p: scale * params.p, delta };
  const exact = exactRate(nodes);
  const largestError = (rule: Rule): number =>
    Math.max(
      ...[design, { ...design, N1: design.N2, N2: design.N1 }].flatMap((sides) =>
        params.cutoffs.map((cutoff) => Math.abs(expandedRate(rule, sides, cutoff) - exact(rule, sides, cutoff))),
      ),
    );
  // The search needs far fewer digits than the errors do.
  const rough = exactRate(4);
  const cutoff = (rule: Rule): Growth["cutoffs"][Rule] => {
    const theorem = bestCutoff(rule, design, prior);
    const error = (c: number): number => expectedError(rough, rule, design, c, prior);
    return { theorem, exact: findMinimum(error, 0, 3 * theorem, 1e-4).x };
  };
  const { EER_w_cwm, EER_z_0 } = tableRow(design, nodes);
  return {
    n: symbols(design).n,
    errors: { W: largestError("W"), Z: largestError("Z") },
    advantage: { exact: EER_w_cwm - EER_z_0, theorem: advantageOfZ(design) },
    cutoffs: { W: cutoff("W"), Z: cutoff("Z") },
  };
}

function tableRow(design: Design, nodes: number): Rates {
  const exact = exactRate(nodes);
  return {
    EER_w_0: expectedError(exact, "W", design, 0),
    EER_w_cwm: expectedError(exact, "W", design, bestCutoff("W", design)),
    EER_z_0: expectedError(exact, "Z", design, 0),
  };
}
