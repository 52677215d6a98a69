import type { Context, Finding, Observation, RecomputedCell } from "recount";
import { passed, span, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { chanceLimit } from "../common/rates.ts";
import { type Needs, type Quantity, rowOf } from "./experiments.ts";
import { gapOf, halfPlace, isInRange, MISLABELLED, type PrintedRow, printedRows, shapeOf } from "./printed.ts";

export function table({ params, needs, inputs }: Context<{ quantity: Quantity }, Needs>): RecomputedCell[] {
  return printedRows(inputs, params.quantity).flatMap(({ alpha, n, ...printed }) => {
    const columns = rowOf(needs, shapeOf(alpha), n);
    return Object.keys(printed).map((column) => ({ row: { alpha, n }, column, ...columns[column][params.quantity] }));
  });
}

export function label({ needs, inputs }: Context<unknown, Needs>): Finding {
  const block = (quantity: Quantity): PrintedRow[] =>
    printedRows(inputs, quantity).filter(({ alpha }) => alpha === MISLABELLED.label);
  const fitsAt = (shape: number): boolean[] => {
    const cells = (["mean", "mse"] as const).flatMap((quantity) =>
      block(quantity).flatMap(({ alpha: _, n, ...columns }) =>
        Object.entries(columns).map(([name, printed]) => ({ printed, cell: rowOf(needs, shape, n)[name][quantity] })),
      ),
    );
    const limit = chanceLimit(cells.length);
    return cells.map(({ printed, cell }) => isInRange(printed, cell) || (gapOf(printed, cell) ?? Infinity) <= limit);
  };
  const [asPrinted, corrected] = [fitsAt(MISLABELLED.label), fitsAt(MISLABELLED.shape)];
  return {
    ...verdictWithCorrection(`Read the label ${MISLABELLED.label} as ${MISLABELLED.shape}.`, { asPrinted, corrected }),
    found: `A shape of ${MISLABELLED.label} fits ${passed(asPrinted)} cells, and a shape of ${MISLABELLED.shape} fits ${passed(corrected)}.`,
  };
}

export function closedForm({ needs, inputs }: Context<unknown, Needs>): Observation {
  const smallest = printedRows(inputs, "mse").filter(({ n }) => n === 3);
  const rows = smallest.map(({ alpha, n, alpha_Y_star: printed }) => {
    const shape = shapeOf(alpha);
    const { alpha_Y_star_closed: closed, alpha_Y_star: tabulated } = rowOf(needs, shape, n);
    const [from, to] = "range" in tabulated.mse ? tabulated.mse.range : [null, null];
    const fits = isInRange(printed, tabulated.mse);
    return { shape, printed, closed: closed.mse.value, from, to, fits };
  });
  const excesses = rows.map(({ printed, closed }) => printed - closed);
  return {
    found: `With the correction evaluated at the maximum-likelihood estimate, ${passed(rows.map(({ fits }) => fits))} printed errors are plausible. Evaluated at Ye and Chen's estimate, it gives errors that are smaller by ${span(excesses, 2)}.`,
    table: {
      rows,
      columns: [
        { key: "shape", label: "Shape" },
        { key: "printed", label: "Printed", format: "fixed(2)" },
        { key: "closed", label: "Corrected at $\\tilde\\alpha$", format: "fixed(3)" },
        { key: "from", label: "Corrected at $\\hat\\alpha$: from", format: "fixed(2)" },
        { key: "to", label: "to", format: "fixed(2)" },
      ],
    },
  };
}

export function lessBias({ needs }: Context<unknown, Needs>): Finding {
  // Below n = 5 the Ye–Chen shape has no mean to compare with.
  const rows = needs.gamma
    .filter(({ params }) => params.n >= 5)
    .flatMap(({ params, result }) =>
      params.shapes
        .filter((shape) => shape !== MISLABELLED.label)
        .map((shape) => ({ shape, row: result.atShape[shape] })),
    );
  const [shape, scale] = (["alpha", "beta"] as const).map((parameter) =>
    rows.map(({ shape, row }) => {
      const truth = parameter === "alpha" ? shape : 1;
      const [proposed, rival] = ["Y_star_closed", "Y_dagger"].map((name) => row[`${parameter}_${name}`].mean);
      const margin = "se" in rival ? chanceLimit(2 * rows.length) * rival.se : 0;
      const bias = Math.abs(rival.value - truth);
      return { isBiased: bias > margin, isReduced: Math.abs(proposed.value - truth) + margin < bias };
    }),
  );
  const checks = [...shape, ...scale].filter(({ isBiased }) => isBiased).map(({ isReduced }) => isReduced);
  const biased = (cases: typeof shape): string => passed(cases.map(({ isBiased }) => isBiased));
  return {
    verdict: verdictOf(checks),
    found: `Ye and Chen's correction leaves a bias in the shape in ${biased(shape)} designs, and in the scale in ${biased(scale)}. The proposal reduces ${passed(checks)} of these biases.`,
  };
}

export function sameSamples({ inputs }: Context): Observation {
  const cases = identities(printedRows(inputs, "mean"), printedRows(inputs, "mse"));
  const written = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en-US");
  const misses = cases.flatMap(({ row, mse, printed, implied, holds }) => {
    if (holds) return [];
    // A few extreme samples make up a huge error, and in those samples several estimators coincide.
    const [first, second] = [mse, printed].map((value) => Object.values(row).filter((cell) => cell === value).length);
    return `At shape ${row.alpha} and n = ${row.n}, an error of ${written(mse)} implies ${written(implied)}, and ${written(printed)} is printed, ${(100 * Math.abs(printed / implied - 1)).toFixed(1)}% away. That row has the first figure in ${first} cells and the last in ${second}, for estimators that all but coincide there, so we cannot say which cells are out.`;
  });
  return { found: [`The identity holds in ${passed(cases.map(({ holds }) => holds))} cases.`, ...misses].join(" ") };
}

type Identity = Record<"mse" | "printed" | "implied", number> & { row: PrintedRow; holds: boolean };

/** If T† = cT on the same samples, the mean and squared error of T fix the squared error of T†. */
function identities(means: PrintedRow[], errors: PrintedRow[]): Identity[] {
  return errors.flatMap((row, index) =>
    (["alpha", "beta"] as const).map((parameter) => {
      const { alpha, n } = row;
      const [c, truth] = parameter === "alpha" ? [(n - 1) / n, shapeOf(alpha)] : [n / (n - 1), 1];
      const [mean, mse, printed] = [
        means[index][`${parameter}_Y`],
        row[`${parameter}_Y`],
        row[`${parameter}_Y_dagger`],
      ];
      const slope = 2 * c * (c - 1) * truth;
      const implied = c * c * mse + slope * mean + truth * truth * (1 - c * c);
      const slack = c * c * halfPlace(mse) + Math.abs(slope) * halfPlace(mean) + halfPlace(printed);
      return { row, mse, printed, implied, holds: Math.abs(implied - printed) <= slack };
    }),
  );
}
