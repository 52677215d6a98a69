export interface Design {
  N1: number;
  N2: number;
  p: number;
  /** The Mahalanobis distance between the populations. */
  delta: number;
}

export type Rule = "W" | "Z";

/** The chance that a rule's statistic falls below `cutoff` for a case from population 1. */
export type ErrorRate = (rule: Rule, design: Design, cutoff: number) => number;

/** The abstract's symbols. It never defines m; n − p is inferred. */
export function symbols({ N1, N2, p }: Design): Record<"N" | "n" | "m" | "k" | "kappa" | "omega1" | "omega2", number> {
  const N = N1 + N2;
  const rootA = Math.sqrt((1 + 1 / N2) / (1 + 1 / N1));
  return {
    N,
    n: N - 2,
    m: N - 2 - p,
    k: N / (N1 * N2),
    kappa: Math.sqrt((1 + 1 / N) / ((1 + 1 / N1) * (1 + 1 / N2))),
    omega1: Math.sqrt(2 * (1 + 1 / N2 - rootA)),
    omega2: Math.sqrt(2 * (1 + 1 / N2 + rootA)),
  };
}

/** The chance of either error, when population 1 has probability `prior`. */
export function expectedError(
  rate: ErrorRate,
  rule: Rule,
  design: Design,
  cutoff: number,
  prior: number = 0.5,
): number {
  const swapped = { ...design, N1: design.N2, N2: design.N1 };
  return prior * rate(rule, design, cutoff) + (1 - prior) * rate(rule, swapped, -cutoff);
}
