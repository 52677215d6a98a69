import { normalCdf } from "recount/numeric";
import { type Design, type ErrorRate, type Rule, symbols } from "./design.ts";
import { chiSquaredRule, normalRule } from "./quadrature.ts";

/**
 * Error rates with no simulation and no matrices. Given two normal and four chi-squared variables, either statistic is
 * normal, so its distribution function is an integral in six dimensions, taken here on `nodes` points in each.
 */
export function exactRate(nodes: number): ErrorRate {
  const normal = normalRule(nodes);
  return (rule, design, cutoff) => {
    const { n, m } = symbols(design);
    const { mu, s, lambda, nu } = coefficients(rule, design);
    const [Q1, Q2, Q3, Q4] = [m + 1, m + 2, design.p - 1, design.p - 2].map((df) => chiSquaredRule(normal, df));
    const given = (A: number, z1: number, q2: number, q3: number): number => {
      const R = Math.sqrt(A * A + q3);
      const centre = lambda * R + (nu * (A + z1 * Math.sqrt(q3 / q2))) / R;
      let total = 0;
      for (const q4 of Q4) {
        const spread = Math.sqrt(1 + (z1 * z1 + q4.x) / q2);
        // At a cutoff of zero the first chi-squared variable drops out.
        if (cutoff === 0) total += q4.weight * normalCdf(-centre / spread);
        else
          for (const q1 of Q1)
            total += q4.weight * q1.weight * normalCdf(((cutoff * q1.x) / (s * n * R) - centre) / spread);
      }
      return total;
    };
    let total = 0;
    for (const z0 of normal) {
      for (const z1 of normal) {
        for (const q2 of Q2) {
          for (const q3 of Q3)
            total += z0.weight * z1.weight * q2.weight * q3.weight * given(mu + z0.x, z1.x, q2.x, q3.x);
        }
      }
    }
    return total;
  };
}

function coefficients(rule: Rule, design: Design): Record<"mu" | "s" | "lambda" | "nu", number> {
  const { N1, N2, delta } = design;
  const { N, k, omega1, omega2 } = symbols(design);
  if (rule === "Z")
    return { mu: delta / omega1, s: (omega1 * omega2) / (2 * (1 + 1 / N2)), lambda: 0, nu: delta / omega2 };
  const tau = Math.sqrt(1 + 1 / N);
  const s = tau * Math.sqrt(k);
  return { mu: delta / Math.sqrt(k), s, lambda: (1 / N2 - 1 / N1) / (2 * s), nu: (N2 * delta) / (N * tau) };
}
