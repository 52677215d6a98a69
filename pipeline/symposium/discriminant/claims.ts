import type { Context, Finding, RecomputedCell } from "recount";
import { passed, span, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { distinct, mean } from "../../common/lists.ts";
import { chanceLimit } from "../common/rates.ts";
import type { Rule } from "./design.ts";
import type { Growth, Needs } from "./experiments.ts";
import { DISTANCE, pairs } from "./printed.ts";

type Paper = { paperCases: number };

const ROUNDING = 0.0005;

export function table(context: Context<Paper, Needs>): RecomputedCell[] {
  return pairs(context, DISTANCE.text).map(({ row, column, value }) => ({
    row: { ...row },
    column,
    value,
    paperSe: paperError(value, context.params),
  }));
}

export function label(context: Context<Paper, Needs>): Finding {
  const [labelled, inText] = [DISTANCE.table, DISTANCE.text].map((distance) => {
    const cells = pairs(context, distance).filter(({ row }) => row.delta === DISTANCE.table);
    const limit = chanceLimit(cells.length);
    return {
      distance,
      residual: Math.sqrt(mean(cells.map(({ printed, value }) => (printed - value) ** 2))),
      fits: cells.map(
        ({ printed, value }) => Math.abs(printed - value) <= ROUNDING + limit * paperError(value, context.params),
      ),
    };
  });
  const describe = ({ distance, fits, residual }: typeof labelled): string =>
    `At ${distance}, ${passed(fits)} cells fit and the root mean square gap is ${residual.toFixed(4)}.`;
  return {
    ...verdictWithCorrection(`Read ${DISTANCE.table} as ${DISTANCE.text}, as in the text.`, {
      asPrinted: labelled.fits,
      corrected: inText.fits,
    }),
    found: `${describe(labelled)} ${describe(inText)}`,
  };
}

export function order({ needs }: Context<unknown, Needs>): Finding {
  const rows = needs["discriminant-rates"].flatMap(({ params, result }) =>
    params.delta === DISTANCE.table ? [] : result,
  );
  const checks = rows.map((row) => row.EER_z_0 < row.EER_w_cwm && row.EER_w_cwm < row.EER_w_0);
  const gains = rows.map((row) => row.EER_w_0 - row.EER_z_0);
  return {
    verdict: verdictOf(checks),
    found: `The order holds in ${passed(checks)} settings. From worst to best, the error falls by ${span(gains, 5)}.`,
  };
}

export function expansion({ params, needs }: Context<{ rule: Rule }, Needs>): Finding {
  return ofSecondOrder(needs, ({ errors }) => errors[params.rule]);
}

export function advantage({ needs }: Context<unknown, Needs>): Finding {
  const finding = ofSecondOrder(needs, ({ advantage }) => Math.abs(advantage.theorem - advantage.exact));
  const ratios = (step: 0 | -1): string =>
    span(
      designsAt(needs, step).map(({ advantage }) => advantage.theorem / advantage.exact),
      3,
    );
  return {
    ...finding,
    found: `${finding.found} The formula is ${ratios(0)} times the truth in the smallest designs, and ${ratios(-1)} times it in the largest.`,
  };
}

export function cutoffs({ needs }: Context<unknown, Needs>): Finding {
  const gaps = (step: 0 | -1): number[] =>
    designsAt(needs, step).flatMap(({ cutoffs }) =>
      Object.values(cutoffs).map(({ exact, theorem }) => Math.abs(theorem / exact - 1)),
    );
  const percent = (step: 0 | -1): string =>
    span(
      gaps(step).map((gap) => 100 * gap),
      2,
    );
  return {
    verdict: verdictOf(gaps(-1).map((gap) => gap < 0.01)),
    found: `The formulas are off by ${percent(0)}% in the smallest designs, and by ${percent(-1)}% in the largest.`,
  };
}

/** An error of order 1 / n would quadruple n² × error at each step; one of order 1 / n² leaves it level. */
function ofSecondOrder(needs: Needs, error: (growth: Growth) => number): Finding {
  const scaled = sequences(needs).map((sequence) => sequence.map((growth) => growth.n ** 2 * error(growth)));
  return {
    verdict: verdictOf(scaled.map((values) => values.slice(1).every((value, step) => value < 2 * values[step]))),
    found: `As the design grows, n² × error stays within ${span(scaled.flat(), 2)}.`,
  };
}

/** For each starting dimension, the results from the smallest design to the largest. */
function sequences({ "discriminant-growth": tasks }: Needs): Growth[][] {
  return distinct(tasks.map(({ params }) => params.p)).map((p) =>
    tasks.filter(({ params }) => params.p === p).map(({ result }) => result),
  );
}

function designsAt(needs: Needs, step: 0 | -1): Growth[] {
  return sequences(needs).map((sequence) => sequence.at(step) as Growth);
}

function paperError(rate: number, { paperCases }: Paper): number {
  return Math.sqrt((rate * (1 - rate)) / paperCases);
}
