import type { Context, Finding, RecomputedCell } from "recount";
import { pow } from "recount/numeric";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { resultAt } from "../../common/lists.ts";
import { chanceLimit } from "../common/rates.ts";
import type { Needs, Quantity } from "./experiments.ts";
import { gapOf, MISLABELLED, printedRows, ROUNDING, shapeOf } from "./printed.ts";

export function table({ params, needs, inputs }: Context<{ quantity: Quantity }, Needs>): RecomputedCell[] {
  return printedRows(inputs, params.quantity).flatMap(({ alpha, n, ...printed }) => {
    const columns = resultAt(needs.gamma, { shape: shapeOf(alpha), n });
    return Object.keys(printed).map((column) => ({ row: { alpha, n }, column, ...columns[column][params.quantity] }));
  });
}

export function label({ needs, inputs }: Context<unknown, Needs>): Finding {
  const block = printedRows(inputs, "mean").filter(({ alpha }) => alpha === MISLABELLED.label);
  const rows = block.flatMap(({ n, alpha_ML: printed }) => {
    const [labelled, inferred] = [MISLABELLED.label, MISLABELLED.shape].map(
      (shape) => resultAt(needs.gamma, { shape, n }).alpha_ML.mean,
    );
    const [gap, inferredGap] = [gapOf(printed, labelled), gapOf(printed, inferred)];
    if (gap === null || inferredGap === null) return [];
    return { n, printed, labelled: labelled.value, gap, inferred: inferred.value, inferredGap };
  });
  const fits = (key: "gap" | "inferredGap"): boolean[] => rows.map((row) => row[key] <= chanceLimit(rows.length));
  return {
    verdict: verdictOf(fits("gap")),
    found: `A shape of ${MISLABELLED.label} fits ${passed(fits("gap"))} means, and a shape of ${MISLABELLED.shape} fits ${passed(fits("inferredGap"))}.`,
    table: {
      rows,
      columns: [
        { key: "n", label: "$n$" },
        { key: "printed", label: "Printed", format: "fixed(2)" },
        { key: "labelled", label: `At shape ${MISLABELLED.label}`, format: "fixed(2)" },
        { key: "gap", label: "Gap (s.e.)", format: "fixed(1)" },
        { key: "inferred", label: `At shape ${MISLABELLED.shape}`, format: "fixed(2)" },
        { key: "inferredGap", label: "Gap (s.e.)", format: "fixed(1)" },
      ],
    },
  };
}

export function closedForm({ needs, inputs }: Context<unknown, Needs>): Finding {
  const smallest = printedRows(inputs, "mse").filter(({ n }) => n === 3);
  const rows = smallest.map(({ alpha, n, alpha_Y_star: printed }) => {
    const shape = shapeOf(alpha);
    const { alpha_Y_star_closed: closed, alpha_Y_star: tabulated } = resultAt(needs.gamma, { shape, n });
    const [from, to] = "range" in tabulated.mse ? tabulated.mse.range : [null, null];
    return { shape, printed, closed: closed.mse.value, gap: gapOf(printed, closed.mse) ?? Number.NaN, from, to };
  });
  const gaps = rows.map(({ gap }) => gap);
  const inRange = rows.map(
    ({ printed, from, to }) => Number(from) <= printed + ROUNDING && printed - ROUNDING <= Number(to),
  );
  return {
    verdict: verdictOf(gaps.map((gap) => gap <= chanceLimit(rows.length))),
    found: `The closed form misses the printed errors by ${span(gaps, 0)} standard errors. With the correction evaluated at the maximum-likelihood estimate, ${passed(inRange)} are plausible.`,
    table: {
      rows,
      columns: [
        { key: "shape", label: "Shape" },
        { key: "printed", label: "Printed", format: "fixed(2)" },
        { key: "closed", label: "Closed form", format: "fixed(3)" },
        { key: "from", label: "Corrected at $\\hat\\alpha$: from", format: "fixed(2)" },
        { key: "to", label: "to", format: "fixed(2)" },
      ],
    },
  };
}

export function lessBias({ needs }: Context<unknown, Needs>): Finding {
  // Below n = 5 the Ye–Chen shape has no mean to compare with.
  const designs = needs.gamma.filter(({ params }) => params.n >= 5 && params.shape !== MISLABELLED.label);
  const improves = (parameter: "alpha" | "beta"): boolean[] =>
    designs.map(({ params, result }) => {
      const truth = parameter === "alpha" ? params.shape : 1;
      const [proposed, rival] = ["Y_star_closed", "Y_dagger"].map((name) => result[`${parameter}_${name}`].mean);
      const margin = "se" in rival ? chanceLimit(designs.length) * rival.se : 0;
      return Math.abs(proposed.value - truth) + margin < Math.abs(rival.value - truth);
    });
  const [shape, scale] = [improves("alpha"), improves("beta")];
  return {
    verdict: verdictOf([...shape, ...scale]),
    found: `It is less biased for the shape in ${passed(shape)} designs. For the scale, where Ye and Chen's correction leaves no bias, it is in ${passed(scale)}.`,
  };
}

/** If T† = cT on the same samples, the mean and squared error of T fix the squared error of T†. */
export function sameSamples({ inputs }: Context): Finding {
  const means = printedRows(inputs, "mean");
  const rows = printedRows(inputs, "mse").flatMap((row, index) =>
    (["alpha", "beta"] as const).map((parameter) => {
      const { alpha, n } = row;
      const [c, truth] = parameter === "alpha" ? [(n - 1) / n, shapeOf(alpha)] : [n / (n - 1), 1];
      const [mse, printed] = [row[`${parameter}_Y`], row[`${parameter}_Y_dagger`]];
      const slope = 2 * c * (c - 1) * truth;
      const implied = c * c * mse + slope * means[index][`${parameter}_Y`] + truth * truth * (1 - c * c);
      const slack = c * c * halfPlace(mse) + Math.abs(slope) * ROUNDING + halfPlace(printed);
      return { alpha, n, parameter, printed, implied, agrees: Math.abs(implied - printed) <= slack };
    }),
  );
  const checks = rows.map(({ agrees }) => agrees);
  const misses = rows
    .filter(({ agrees }) => !agrees)
    .map(
      ({ alpha, n, parameter, printed, implied }) =>
        ` For the ${parameter === "alpha" ? "shape" : "scale"} in block ${alpha} at n = ${n}, ${threeDigits(implied)} is implied and ${threeDigits(printed)} is printed.`,
    );
  return { verdict: verdictOf(checks), found: `The identity holds in ${passed(checks)} cases.${misses.join("")}` };
}

/** The table prints its entries above 2,000 with three significant digits. */
function halfPlace(printed: number): number {
  return printed > 2000 ? ROUNDING * pow(10, Math.floor(Math.log10(printed))) : ROUNDING;
}

function threeDigits(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}
