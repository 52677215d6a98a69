// Claims that a constant is good, acceptable or ideal.

import type { Context, Finding, Table } from "recount";
import { passed, verdictOf } from "../../common/findings.ts";
import { resultAt } from "../../common/lists.ts";
import { type ByCriterion, bestBalanced, type Curve, type Curves, excessOver, rowAt } from "../curves.ts";
import type { Best } from "../experiments/risk.ts";
import type { BySize } from "../experiments/sizes.ts";
import { curveAndOptima, excessAtHalf, VERDICT_COLUMNS, verdictCells } from "../optima.ts";
import { combined, judgeExcess, TOLERANCE } from "../rule.ts";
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

function judgeHalf(curve: Curve, best: Best): Finding {
  const excess = excessAtHalf(best);
  const found =
    `At 0.5 the bias is ${percent(excess.bias)} above its least (at c = ${best.bias.c.toFixed(2)}), ` +
    `and the RMSE ${percent(excess.rmse)} above its least (at c = ${best.rmse.c.toFixed(2)}).`;
  const half = { name: "0.5", excess };
  const nearest = bestBalanced(curve, best);
  if (judgeExcess(excessOver(nearest, best)) === "reproduced") {
    return { verdict: judgeExcess(excess), found, table: verdictTable("$c$", [half]) };
  }
  // A rule that no constant can pass says nothing against this one.
  const overNearest = excessOver(rowAt(curve, 0.5), { bias: nearest, rmse: nearest });
  return {
    verdict: judgeExcess(overNearest),
    found:
      `${found} None of the thesis's constants is within ${percent(TOLERANCE)} of both. Against the nearest, ${nearest.c}, ` +
      `the bias at 0.5 is ${change(overNearest.bias)} and the RMSE ${change(overNearest.rmse)}.`,
    table: verdictTable("$c$", [
      half,
      { name: String(nearest.c), excess: excessOver(nearest, best) },
      { name: `0.5 over ${nearest.c}`, excess: overNearest },
    ]),
  };
}

function change(share: number): string {
  return `${percent(Math.abs(share))} ${share < 0 ? "lower" : "higher"}`;
}

function judgeCases(heading: string, cases: Case[]): Finding {
  const each = cases.map(({ name, excess }) => `${name}: ${percent(excess.bias)} and ${percent(excess.rmse)}`);
  return {
    verdict: combined(cases.map(({ excess }) => judgeExcess(excess))),
    found: `How far the bias and the RMSE exceed their least. ${each.join("; ")}.`,
    table: verdictTable(heading, cases),
  };
}

export function halfIsGood({ needs }: Context<unknown, Record<string, Curve | Best>>): Finding {
  return judgeHalf(...curveAndOptima(needs));
}

export function halfIsGoodAtSize({
  params,
  needs,
}: Context<{ n: number }, { "marginal-ratio-n20": Curve; "sizes-mr": BySize }>): Finding {
  return judgeHalf(needs["marginal-ratio-n20"], resultAt(needs["sizes-mr"], params));
}

export function halfSuitsAll({ needs }: Context<unknown, Optima>): Finding {
  const cases = Object.values(MEASURE_NAMES).map((name, i) => ({ name, excess: excessAtHalf(needs[`best-${i + 1}`]) }));
  return judgeCases("Measure", cases);
}

/** A prior and an added constant act through their sum, so the added constants are the points of a curve beyond 0.5. */
export function priorSuffices({ needs }: Context<unknown, Curves>): Finding {
  const rows = Object.values(MEASURE_NAMES).map((name, i) => {
    const curve = needs[`figure-${i + 5}`];
    const half = rowAt(curve, 0.5);
    const changes = curve.filter(({ c }) => c > 0.5).map((row) => excessOver(row, { bias: half, rmse: half }));
    return { name, ...changes[0], suffices: changes.every(({ bias, rmse }) => bias > 0 || rmse > 0) };
  });
  const checks = rows.map(({ suffices }) => suffices);
  const each = rows.map(({ name, bias, rmse }) => `${name}: ${change(bias)} and ${change(rmse)}`);
  return {
    verdict: verdictOf(checks),
    found: `Every added constant has a cost for ${passed(checks)} ratios. The bias and the RMSE when 0.1 is added. ${each.join("; ")}.`,
    table: {
      rows,
      columns: [
        { key: "name", label: "Measure" },
        { key: "bias", label: "Change in bias on adding 0.1", format: "percent(1)" },
        { key: "rmse", label: "Change in RMSE", format: "percent(1)" },
        { key: "suffices", label: "Every added constant has a cost" },
      ],
    },
  };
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
