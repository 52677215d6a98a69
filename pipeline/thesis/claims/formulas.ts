import type { Context, Finding } from "recount";
import { verdictOf } from "../../common/findings.ts";
import { distinct } from "../../common/lists.ts";
import type { Decomposition, MeanLog } from "../experiments/identities.ts";

export function workedExample({
  params,
  needs,
}: Context<{ printed: string[] }, { "worked-risks": number[] }>): Finding {
  const risks = needs["worked-risks"];
  return {
    verdict: verdictOf(params.printed.map((text, i) => risks[i].toFixed(text.split(".")[1].length) === text)),
    found: `The relative risks are ${risks.map((risk) => risk.toFixed(4)).join(" and ")}.`,
  };
}

export function mseDecomposes({ needs }: Context<unknown, { decomposition: Decomposition }>): Finding {
  const { mse, variance, bias } = needs.decomposition;
  return {
    verdict: verdictOf([Math.abs(variance + bias ** 2 - mse) < 1e-12]),
    found: `The variance is ${variance.toFixed(6)} and the squared bias ${(bias ** 2).toFixed(6)}; the MSE is ${mse.toFixed(6)}.`,
  };
}

/** A wrong term in 1/λ would make λ² times the remainder double whenever λ does. */
export function expansionHolds({ needs }: Context<unknown, { "mean-logs": MeanLog[] }>): Finding {
  const rows = needs["mean-logs"].map(({ c, rate, mean }) => ({
    c,
    rate,
    mean,
    scaled: rate ** 2 * (mean - Math.log(rate) - (c - 0.5) / rate),
  }));
  const ends = distinct(rows.map(({ c }) => c)).map((c) => rows.filter((row) => row.c === c).slice(-2));
  const limits = ends.map(
    ([before, last]) => `${before.scaled.toFixed(3)} to ${last.scaled.toFixed(3)} at c = ${last.c}`,
  );
  return {
    verdict: verdictOf(ends.map(([before, last]) => Math.abs(last.scaled / before.scaled) < 1.1)),
    found: `From λ = ${ends[0][0].rate} to ${ends[0][1].rate}, λ² times the remainder goes from ${limits.join(", ")}.`,
    table: {
      rows,
      columns: [
        { key: "c", label: "$c$" },
        { key: "rate", label: "$\\lambda$" },
        { key: "mean", label: "$\\operatorname{E}\\log(Y+c)$", format: "fixed(6)" },
        { key: "scaled", label: "$\\lambda^2 \\times$ remainder", format: "fixed(4)" },
      ],
    },
  };
}
