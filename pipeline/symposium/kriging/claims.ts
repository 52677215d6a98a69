import type { Context, Finding, Observation } from "recount";
import { passed, span, verdictOf, withError } from "../../common/findings.ts";
import { quantile } from "../../common/lists.ts";
import type { Needs } from "./experiments.ts";
import type { Method } from "./likelihood.ts";
import { GRID } from "./meshes.ts";
import { anisotropyGain, chosenOf, printedFits, remlLead } from "./printed.ts";
import { PARAMETERS, type Parameter } from "./variogram.ts";

const METHODS: Method[] = ["ML", "REML"];
const SUMMARIES = { truth: "True", least: "Least", lower: "25%", median: "Median", upper: "75%", greatest: "Greatest" };

export function meshes({ params }: Context<{ printed: number }>): Finding {
  const { rows, columns, height, width } = GRID;
  const metres = (kilometres: number): string => (1000 * kilometres).toFixed(0);
  return {
    verdict: verdictOf([rows * columns === params.printed]),
    found: `The area holds ${rows} × ${columns} = ${rows * columns} meshes, each ${metres(height / rows)} m by ${metres(width / columns)} m. Squares of exactly 500 m would number ${Math.round(2 * height) * Math.round(2 * width)}.`,
  };
}

export function anisotropy({ inputs }: Context): Finding {
  const gains = METHODS.map((method) => anisotropyGain(printedFits(inputs), method));
  return {
    verdict: verdictOf(gains.map((gain) => gain > 0)),
    found: `Anisotropy lowers the printed AIC by ${gains[0].toFixed(1)} under ML and by ${gains[1].toFixed(1)} under REML.`,
  };
}

export function aicDifferences({ needs: { "kriging-gain": gain } }: Context<unknown, Needs>): Observation {
  return {
    found: `Anisotropy lowers REML's AIC in ${gain.positive} of ${gain.fields} fields. The mean fall is ${withError(gain, 1)}, with a standard deviation of ${gain.sd.toFixed(1)}. In ${gain.asLarge} fields it is at least the printed ${gain.printed.toFixed(1)}.`,
  };
}

export function acrossMethods({ needs, inputs }: Context<unknown, Needs>): Observation {
  const rows = needs["kriging-germany"].leads;
  const leads = rows.map(({ lead }) => lead);
  return {
    found: `As the German values are rescaled, REML's lead in AIC runs from ${span(leads, 1)}, with no change in either fit. In the printed table it leads by ${remlLead(printedFits(inputs)).toFixed(1)}. The choice of anisotropy compares fits by one method, and stands.`,
    table: {
      rows,
      columns: [
        { key: "scale", label: "Transformed values multiplied by" },
        { key: "lead", label: "ML's AIC less REML's", format: "fixed(1)" },
      ],
    },
  };
}

export function recovery({ needs, inputs }: Context<unknown, Needs>): Observation {
  const truth = chosenOf(printedFits(inputs));
  const fits = needs["kriging-fields"].fits.map(chosenOf);
  const rows = (Object.keys(PARAMETERS) as Parameter[]).map((key) => {
    const estimates = fits.map((fit) => fit[key]);
    const [least, lower, median, upper, greatest] = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(estimates, share));
    return { parameter: PARAMETERS[key], truth: truth[key], least, lower, median, upper, greatest };
  });
  const spreads = rows.map(({ parameter, least, greatest }) =>
    parameter === PARAMETERS.angle
      ? `the angle over ${(greatest - least).toFixed(0)}°`
      : `the ${parameter.toLowerCase()} ${Number((greatest / least).toPrecision(2))}-fold`,
  );
  return {
    found: `The middle half of the estimates holds ${passed(rows.map((row) => row.lower <= row.truth && row.truth <= row.upper))} true values. Over the ${fits.length} fields they vary: ${spreads.join(", ")}.`,
    table: {
      rows,
      columns: [
        { key: "parameter", label: "Parameter" },
        ...Object.entries(SUMMARIES).map(([key, label]) => ({ key, label, format: "fixed(2)" })),
      ],
    },
  };
}

export function peaks({ needs }: Context<unknown, Needs>): Observation {
  const { stations, tooLow, observed, predicted } = needs["kriging-germany"].peaks;
  return {
    found: `It is too low at ${tooLow} of the ${stations} highest stations held back in Germany, with a mean of ${predicted.toFixed(0)} nSv/h against ${observed.toFixed(0)} measured.`,
  };
}
