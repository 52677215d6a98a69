import type { Context, Finding, Observation } from "recount";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { quantile } from "../../common/lists.ts";
import { allFields, type Needs } from "./experiments.ts";
import { likelihood, type Method, pointOf } from "./likelihood.ts";
import { GRID } from "./meshes.ts";
import { anisotropyGain, chosenOf, fitBy, printedFits, remlLead } from "./printed.ts";
import { PARAMETERS, type Parameter } from "./variogram.ts";

const METHODS: Method[] = ["ML", "REML"];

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

export function aicDifferences({ needs, inputs }: Context<unknown, Needs>): Observation {
  const rows = allFields(needs).map(({ fits }, index) => ({
    field: index + 1,
    ml: anisotropyGain(fits, "ML"),
    reml: anisotropyGain(fits, "REML"),
    lead: remlLead(fits),
  }));
  const gains = rows.map(({ reml }) => reml);
  const apart = Math.max(...rows.map(({ ml, reml }) => Math.abs(ml - reml)));
  return {
    found: `Anisotropy lowers REML's AIC in ${passed(gains.map((gain) => gain > 0))} fields. The fall is ${span(gains, 1)}, against a printed ${anisotropyGain(printedFits(inputs), "REML").toFixed(1)}, and that under ML is always within ${apart.toFixed(1)} of it.`,
    table: {
      rows,
      columns: [
        { key: "field", label: "Field" },
        { key: "ml", label: "Fall under ML", format: "fixed(1)" },
        { key: "reml", label: "Fall under REML", format: "fixed(1)" },
        { key: "lead", label: "ML's AIC less REML's", format: "fixed(1)" },
      ],
    },
  };
}

export function remlIsBest({ params, needs, inputs }: Context<{ scales: number[] }, Needs>): Finding {
  const fields = allFields(needs);
  const [{ readings, fits }] = fields;
  // A change of scale moves only the nugget and the sill, in proportion, so each fit stays at its maximum.
  const rows = params.scales.map((scale) => {
    const scaled = readings.map((reading) => ({ ...reading, value: scale * reading.value }));
    const [ml, reml] = METHODS.map(
      (method) => likelihood(scaled, pointOf(fitBy(fits, method, false), scaled), method).deviance,
    );
    return { scale, lead: ml - reml };
  });
  const leads = rows.map(({ lead }) => lead);
  const madeLeads = fields.map((field) => remlLead(field.fits));
  return {
    verdict: verdictOf([leads.every((lead) => lead > 0) || leads.every((lead) => lead < 0)]),
    found: `As one made field is rescaled, REML's lead in AIC runs from ${span(leads, 1)}, with no change in either fit. Unscaled, it leads by ${span(madeLeads, 1)} in the made fields, and by ${remlLead(printedFits(inputs)).toFixed(1)} in the printed table. The choice of anisotropy is not affected.`,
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
  const rows = (Object.keys(PARAMETERS) as Parameter[]).map((key) => {
    const estimates = allFields(needs).map(({ fits }) => chosenOf(fits)[key]);
    const [least, median, greatest] = [0, 0.5, 1].map((share) => quantile(estimates, share));
    return { parameter: PARAMETERS[key], truth: truth[key], least, median, greatest };
  });
  const spreads = rows.map(({ parameter, least, greatest }) =>
    parameter === PARAMETERS.angle
      ? `the angle over ${(greatest - least).toFixed(0)}°`
      : `the ${parameter.toLowerCase()} ${Number((greatest / least).toPrecision(2))}-fold`,
  );
  return {
    found: `The estimates bracket ${passed(rows.map((row) => row.least <= row.truth && row.truth <= row.greatest))} true values. Between fields they vary: ${spreads.join(", ")}.`,
    table: {
      rows,
      columns: [
        { key: "parameter", label: "Parameter" },
        ...Object.entries({ truth: "True", least: "Least", median: "Median", greatest: "Greatest" }).map(
          ([key, label]) => ({ key, label, format: "fixed(2)" }),
        ),
      ],
    },
  };
}

export function peaks({ needs }: Context<unknown, Needs>): Finding {
  const { stations, tooLow, observed, predicted } = needs["kriging-germany"].peaks;
  return {
    verdict: verdictOf([tooLow > stations / 2]),
    found: `It is too low at ${tooLow} of the ${stations} highest stations held back in Germany, with a mean of ${predicted.toFixed(0)} nSv/h against ${observed.toFixed(0)} measured.`,
  };
}
