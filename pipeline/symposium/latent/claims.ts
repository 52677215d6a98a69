import type { Context, Finding, Observation } from "recount";
import { sum } from "recount/numeric";
import { span, verdictOf, withError } from "../../common/findings.ts";
import { mean, summarise } from "../../common/lists.ts";
import { chanceLimit } from "../common/rates.ts";
import { type Needs, RIVALS, type Rival } from "./experiments.ts";

export function rotation({ needs }: Context<unknown, Needs>): Observation {
  const { turned } = needs["latent-zoo"];
  const change = Math.max(...turned.map(({ change }) => Math.abs(change)));
  const penalties = turned.map(({ penalty }) => penalty);
  return {
    found: `Over a quarter turn the log-likelihood ${change === 0 ? "is the same to 9 decimals" : `changes by up to ${change}`}. The sum of absolute loadings is ${penalties[0].toFixed(1)} at the fit, and runs from ${span(penalties, 1)}.`,
  };
}

export function clusters({ needs }: Context<unknown, Needs>): Finding {
  const rivals = Object.keys(RIVALS) as Rival[];
  const limit = chanceLimit(rivals.length * needs["latent-made"].length);
  const zoo = needs["latent-zoo"].agreement;
  const against = (rival: Rival) => [
    ...needs["latent-made"].map(({ params, result }) => {
      const indices = result.map(({ agreement }) => agreement);
      const gain = summarise(indices.map((index) => index.penalised - index[rival]));
      return {
        data: `${params.variables} variables`,
        ours: mean(indices.map(({ penalised }) => penalised)),
        gain: withError(gain, 3),
        isAhead: gain.mean > limit * gain.se,
      };
    }),
    {
      data: "the zoo data",
      ours: zoo.penalised,
      gain: (zoo.penalised - zoo[rival]).toFixed(2).replace("-", "−"),
      isAhead: zoo.penalised > zoo[rival],
    },
  ];
  const rows = rivals.flatMap((rival) => against(rival).map((row) => ({ rival: RIVALS[rival], ...row })));
  const gains = rivals.map((rival) => {
    const each = against(rival).map(({ data, gain }) => `${gain} on ${data}`);
    return `Its gain in the index over ${RIVALS[rival].toLowerCase()} is ${each.join(", ")}.`;
  });
  return {
    verdict: verdictOf(rows.map(({ isAhead }) => isAhead)),
    found: gains.join(" "),
    table: {
      rows,
      columns: [
        { key: "rival", label: "Against" },
        { key: "data", label: "On" },
        { key: "ours", label: "Penalised model's index", format: "fixed(2)" },
        { key: "gain", label: "Gain" },
        { key: "isAhead", label: "Ahead" },
      ],
    },
  };
}

export function zeros({ needs }: Context<unknown, Needs>): Finding {
  const rows = needs["latent-made"].map(({ params, result }) => {
    const percent = (kind: "zeros" | "others") =>
      summarise(result.map((set) => (100 * set[kind].found) / set[kind].of));
    return { variables: params.variables, zeros: percent("zeros"), others: percent("others") };
  });
  return {
    verdict: verdictOf(rows.map(({ zeros, others }) => zeros.mean > 50 && others.mean > 50)),
    found: rows
      .map(
        ({ variables, zeros, others }) =>
          `With ${variables} variables it finds ${withError(zeros, 1)}% of the zeros and keeps ${withError(others, 1)}% of the other loadings.`,
      )
      .join(" "),
  };
}

export function rising({ needs }: Context<unknown, Needs>): Observation {
  const runs = [...needs["latent-made"].flatMap(({ result }) => result), needs["latent-zoo"]];
  const total = (key: "falls" | "rounds"): string => sum(runs.map((run) => run[key])).toLocaleString("en-US");
  return { found: `It falls in ${total("falls")} of ${total("rounds")} rounds.` };
}
