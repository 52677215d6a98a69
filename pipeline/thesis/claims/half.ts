// Claims that a constant is good, acceptable or ideal.

import type { Context, Finding, Table } from "recount";
import { resultAt } from "../../common/lists.ts";
import { type ByCriterion, type Curve, excessOver, rowAt } from "../curves.ts";
import type { Best } from "../experiments/risk.ts";
import type { BySize } from "../experiments/sizes.ts";
import { excessAtHalf, VERDICT_COLUMNS, verdictCells } from "../optima.ts";
import { combined, judgeExcess } from "../rule.ts";
import { MEASURE_NAMES, percent } from "../wording.ts";

type Optima = Record<string, Best>;
type Case = { name: string; excess: ByCriterion<number> };

function verdictTable(heading: string, cases: Case[]): Table {
  return {
    rows: cases.map(({ name, excess }) => ({ name, ...excess, ...verdictCells(excess) })),
    columns: [
      { key: "name", label: heading },
      { key: "bias", label: "Excess bias", format: "percent(1)" },
      { key: "rmse", label: "Excess RMSE", format: "percent(1)" },
      ...VERDICT_COLUMNS,
    ],
  };
}

function judgeHalf(best: Best): Finding {
  const excess = excessAtHalf(best);
  return {
    verdict: judgeExcess(excess),
    found:
      `At 0.5 the bias is ${percent(excess.bias)} above its least (at c = ${best.bias.c.toFixed(2)}), ` +
      `and the RMSE ${percent(excess.rmse)} above its least (at c = ${best.rmse.c.toFixed(2)}).`,
    table: verdictTable("$c$", [{ name: "0.5", excess }]),
  };
}

function judgeCases(heading: string, cases: Case[]): Finding {
  const each = cases.map(({ name, excess }) => `${name}: ${percent(excess.bias)} and ${percent(excess.rmse)}`);
  return {
    verdict: combined(cases.map(({ excess }) => judgeExcess(excess))),
    found: `How far the bias and the RMSE exceed their least. ${each.join("; ")}.`,
    table: verdictTable(heading, cases),
  };
}

export function halfIsGood({ needs }: Context<unknown, Optima>): Finding {
  return judgeHalf(Object.values(needs)[0]);
}

export function halfIsGoodAtSize({ params, needs }: Context<{ n: number }, Record<string, BySize>>): Finding {
  return judgeHalf(resultAt(Object.values(needs)[0], { n: params.n }));
}

/** `first` is the number of the odds ratio's figure; the other three measures follow it. */
export function halfSuitsAll({ params, needs }: Context<{ first: number }, Optima>): Finding {
  const cases = Object.values(MEASURE_NAMES).map((name, i) => ({
    name,
    excess: excessAtHalf(needs[`best-${params.first + i}`]),
  }));
  return judgeCases("Measure", cases);
}

export function rangeIsGood({
  params,
  needs,
}: Context<{ constants: number[] }, { "figure-4": Curve; "best-4": Best }>): Finding {
  const cases = params.constants.map((c) => ({
    name: `c = ${c}`,
    excess: excessOver(rowAt(needs["figure-4"], c), needs["best-4"]),
  }));
  return judgeCases("Constant", cases);
}
