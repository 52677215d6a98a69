import type { Context, Finding, Observation } from "recount";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { chanceLimit, rateError, rateOf } from "../common/rates.ts";
import { CRITERIA, type Criterion, IRT_CRITERIA, type Needs, type Step } from "./experiments.ts";
import { type PrintedStep, printedStep, printedSteps } from "./printed.ts";

export function pcaExample({
  params,
  inputs,
}: Context<{ items: number; dropped: number[]; proportion: number; proportionOfAll: number }>): Finding {
  const [all, some] = [params.items, params.items - params.dropped.length].map((size) =>
    printedStep(inputs, "proportion", size),
  );
  const dropped = all.kept.filter((item) => !some.kept.includes(item));
  return {
    verdict: verdictOf([
      isSameSet(dropped, params.dropped.map(String)),
      some.value === params.proportion,
      String(params.proportionOfAll).startsWith(String(all.value)),
    ]),
    found: `The table drops items ${dropped.join(", ")}, and gives ${some.value} for the rest against ${all.value} for all.`,
  };
}

export function irtExample({ params, inputs }: Context<{ kept: number[] }>): Finding {
  const tabulated = IRT_CRITERIA.map((criterion) => printedStep(inputs, criterion, params.kept.length).kept);
  return {
    verdict: verdictOf(tabulated.map((kept) => isSameSet(kept, params.kept.map(String)))),
    found: `The table keeps items ${tabulated[0].join(", ")} by distance, and ${tabulated[1].join(", ")} by rank correlation.`,
  };
}

export function slightLoss({ params, inputs }: Context<{ until: number }>): Finding {
  const losses = wholeDigits(printedSteps(inputs, "proportion")).flatMap((step, i, steps) =>
    i === 0 ? [] : { q: step.q, loss: (steps[i - 1].value - step.value) / (steps[i - 1].q - step.q) },
  );
  const [early, late] = [true, false].map((isEarly) =>
    losses.filter(({ q }) => q >= params.until === isEarly).map(({ loss }) => loss),
  );
  return {
    verdict: verdictOf([early.every((loss) => loss < 0.01 && loss < Math.min(...late))]),
    found: `Each item that is dropped costs ${span(early, 4)} down to ${params.until} items, and ${span(late, 4)} after that.`,
  };
}

export function similarItems({ inputs }: Context): Finding {
  const rows = printedSteps(inputs, "distance").map(({ q, kept }) => ({
    q,
    shared: printedStep(inputs, "rankCorrelation", q).kept.filter((item) => kept.includes(item)).length,
  }));
  return {
    verdict: verdictOf(rows.map(({ q, shared }) => shared >= q / 2)),
    found: `They keep the same items at ${passed(rows.map(({ q, shared }) => shared === q))} sizes, and never differ in more than ${Math.max(...rows.map(({ q, shared }) => q - shared))}.`,
  };
}

export function coreItems({ needs }: Context<unknown, Needs>): Finding {
  const rows = [needs["selection-made-pca"], needs["selection-made-irt"]].flatMap(({ core, found }) =>
    Object.entries(found).map(([criterion, count]) => ({
      criterion: CRITERIA[criterion as Criterion],
      core: core.join(", "),
      sets: `${count.hits} of ${count.trials}`,
      share: rateOf(count),
      se: rateError(count),
    })),
  );
  const each = rows.map(({ criterion, sets }) => `${criterion}: ${sets}`);
  return {
    verdict: verdictOf(rows.map(({ share, se }) => share - chanceLimit(rows.length) * se > 0.5)),
    found: `The data sets in which backward elimination keeps exactly the planted core. ${each.join("; ")}.`,
    table: {
      rows,
      columns: [
        { key: "criterion", label: "Criterion" },
        { key: "core", label: "Planted core" },
        { key: "share", label: "Found in", format: "percent(0)" },
        { key: "se", label: "Monte Carlo error", format: "percent(0)" },
      ],
    },
  };
}

export function monotone({ needs, inputs }: Context<unknown, Needs>): Observation {
  const worsens = (criterion: Criterion, steps: Step[]): boolean[] =>
    steps.slice(1).map(({ value }, i) => (criterion === "distance" ? value > steps[i].value : value < steps[i].value));
  const printed = [
    ...worsens("proportion", wholeDigits(printedSteps(inputs, "proportion"))),
    ...IRT_CRITERIA.flatMap((criterion) => worsens(criterion, printedSteps(inputs, criterion))),
  ];
  const ours = Object.values<Needs[keyof Needs]>({ ...needs }).flatMap(({ searches }) =>
    searches.flatMap(({ criterion, backward }) => worsens(criterion, backward)),
  );
  return { found: `It worsens at ${passed(printed)} legible printed steps, and at ${passed(ours)} of ours.` };
}

export function againstExhaustive({ needs }: Context<unknown, Needs>): Observation {
  const studies = {
    "Made, ordered": needs["selection-made-pca"],
    "Made, binary": needs["selection-made-irt"],
    "Personality, binary": needs["selection-personality-irt"],
  };
  const compared = Object.entries(studies).flatMap(([data, { searches }]) =>
    searches.map(({ criterion, compared }) => {
      if (!compared) throw new RangeError(`Not every subset was tried for the data "${data}".`);
      // The first two sizes are left out, as backward elimination tries every subset of them.
      const [found, best] = [compared.backward.slice(2), compared.best.slice(2)];
      return {
        data,
        criterion: CRITERIA[criterion],
        agrees: found.map(({ kept }, i) => isSameSet(kept, best[i].kept)),
        shortfall: Math.max(...found.map(({ value }, i) => Math.abs(value / best[i].value - 1))),
      };
    }),
  );
  return {
    found: `It finds the best subset in ${passed(compared.flatMap(({ agrees }) => agrees))} cases, and is never more than ${(100 * Math.max(...compared.map(({ shortfall }) => shortfall))).toFixed(1)}% from the best value.`,
    table: {
      rows: compared.map(({ agrees, ...row }) => ({ ...row, sizes: passed(agrees) })),
      columns: [
        { key: "data", label: "Data" },
        { key: "criterion", label: "Criterion" },
        { key: "sizes", label: "Sizes at which it finds the best" },
        { key: "shortfall", label: "Largest shortfall", format: "percent(1)" },
      ],
    },
  };
}

/** Leaves out the row for all the items, whose last digit the extraction lost. */
function wholeDigits(steps: PrintedStep[]): PrintedStep[] {
  return steps.slice(1);
}

function isSameSet(first: string[], second: string[]): boolean {
  return first.length === second.length && first.every((item) => second.includes(item));
}
