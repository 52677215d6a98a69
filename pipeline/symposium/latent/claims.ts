import type { Context, Finding, Observation } from "recount";
import { sum } from "recount/numeric";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { mean } from "../../common/lists.ts";
import type { Needs, Replicate } from "./experiments.ts";

export function rotation({ needs }: Context<unknown, Needs>): Finding {
  const { turned } = needs["latent-zoo"];
  const change = Math.max(...turned.map(({ change }) => Math.abs(change)));
  const penalties = turned.map(({ penalty }) => penalty);
  const [fitted, ...others] = penalties;
  return {
    verdict: verdictOf([change === 0, Math.min(...others) >= fitted && Math.max(...others) > fitted]),
    found: `Over a quarter turn the log-likelihood ${change === 0 ? "is the same to 9 decimals" : `changes by up to ${change}`}. The sum of absolute loadings is ${fitted.toFixed(1)} at the fit, and runs from ${span(penalties, 1)}.`,
  };
}

export function clusters({ needs }: Context<unknown, Needs>): Finding {
  const rows = needs["latent-made"].map(({ params, result }) => {
    const meanOf = (key: keyof Replicate["agreement"]): number => mean(result.map(({ agreement }) => agreement[key]));
    const wins = result.map(({ agreement }) => agreement.penalised > agreement.plain);
    return {
      data: `Made, ${params.variables} variables`,
      penalised: meanOf("penalised"),
      plain: meanOf("plain"),
      oracle: meanOf("oracle") as number | null,
      wins,
    };
  });
  const { agreement } = needs["latent-zoo"];
  const all = [...rows, { data: "Zoo", ...agreement, oracle: null, wins: [agreement.penalised > agreement.plain] }];
  return {
    verdict: verdictOf(all.map(({ penalised, plain }) => penalised > plain)),
    found: `It is nearer the true classes in ${passed(rows.flatMap(({ wins }) => wins))} made data sets. On the zoo data its index is ${agreement.penalised.toFixed(2)}, against ${agreement.plain.toFixed(2)}.`,
    table: {
      rows: all,
      columns: [
        { key: "data", label: "Data" },
        { key: "penalised", label: "Low rank, penalised", format: "fixed(2)" },
        { key: "plain", label: "Plain latent classes", format: "fixed(2)" },
        { key: "oracle", label: "True model", format: "fixed(2)" },
      ],
    },
  };
}

export function zeros({ needs }: Context<unknown, Needs>): Finding {
  const rows = needs["latent-made"].map(({ params, result }) => {
    const share = (kind: "zeros" | "others"): number =>
      sum(result.map((replicate) => replicate[kind].found)) / sum(result.map((replicate) => replicate[kind].of));
    return { variables: params.variables, zeros: share("zeros"), others: share("others") };
  });
  const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
  return {
    verdict: verdictOf(rows.map(({ zeros, others }) => zeros > 0.5 && others > 0.5)),
    found: rows
      .map(
        ({ variables, zeros, others }) =>
          `With ${variables} variables it finds ${percent(zeros)} of the zeros and keeps ${percent(others)} of the other loadings.`,
      )
      .join(" "),
  };
}

export function rising({ needs }: Context<unknown, Needs>): Observation {
  const runs = [...needs["latent-made"].flatMap(({ result }) => result), needs["latent-zoo"]];
  const total = (key: "falls" | "rounds"): string => sum(runs.map((run) => run[key])).toLocaleString("en-US");
  return { found: `It falls in ${total("falls")} of ${total("rounds")} rounds.` };
}
