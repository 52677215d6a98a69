import * as Plot from "@observablehq/plot";
import {
  type Estimate,
  type EstimateOptions,
  forestPlot,
  formatInterval,
  formatP,
  MEASURE_NAMES,
  type Measure,
} from "recount/stats";
import { chart, element, table } from "./elements.ts";
import type { Tool } from "./tool.ts";

const METHODS: { name: string; options: EstimateOptions; only?: Measure[] }[] = [
  { name: "No constant", options: { c: 0 } },
  { name: "Amended", options: {} },
  { name: "Totals n + 2c", options: { totals: "n+2c" }, only: ["rr"] },
  { name: "Posterior", options: { method: "bayes" } },
  { name: "Exact", options: { method: "exact" }, only: ["or", "irr"] },
  { name: "Mid-p", options: { method: "midp" }, only: ["or", "irr"] },
];

/** Every estimate for one table. */
export const comparison: Tool = {
  arrange({ ratio }, form) {
    for (const label of form.querySelectorAll<HTMLElement>("[data-pairs]")) {
      label.dataset.groups ??= label.textContent;
      label.textContent = label.dataset[ratio === "mr" ? "pairs" : "groups"] ?? "";
    }
    return ["ratio", "constant", "level", "a", "c", ...(ratio === "irr" ? ["t1", "t2"] : ["b", "d"])];
  },

  async compute(values, background) {
    const measure = values.ratio as Measure;
    const [a, b, c, d, t1, t2] = ["a", "b", "c", "d", "t1", "t2"].map((name) => Number(values[name]));
    const counts = measure === "irr" ? { x1: a, t1, x2: c, t2 } : { a, b, c, d };
    const common = { measure, c: Number(values.constant), level: Number(values.level) / 100 };
    const main = await background.call("estimate", counts, common);
    if (!main.informative) return { summary: `This table is ${main.note}. It gets no ratio.`, draw: () => [] };

    const estimates: Estimate[] = [];
    const notes: string[] = [];
    for (const { name, options } of METHODS.filter(({ only }) => only?.includes(measure) ?? true)) {
      try {
        const found = await background.call("estimate", { ...counts, study: name }, { ...common, ...options });
        estimates.push(found);
        if (found.note) notes.push(`${name}: ${found.note}.`);
      } catch (error) {
        notes.push(`${name}: ${(error as Error).message}`);
      }
    }
    const [ratio, lower, upper] = formatInterval(main);
    return {
      summary: `${MEASURE_NAMES[measure]}, amended with c = ${common.c}: ${ratio}, with ${values.level}% limits ${lower} and ${upper}.`,
      draw(width) {
        const { plot, alt } = forestPlot(Plot, estimates, { figures: false });
        return [
          chart(alt, [{ ...plot, width: Math.min(width, 560) }]),
          numbers(estimates),
          ...notes.map((note) => element("p", { className: "remark" }, note)),
        ];
      },
    };
  },
};

function numbers(estimates: Estimate[]): HTMLElement {
  const rows = [
    ["Method", "Ratio", "Lower", "Upper", "p"],
    ...estimates.map((each) => [each.study ?? "", ...formatInterval(each), formatP(each.p, each.log10P)]),
  ];
  const tested = estimates.some(({ p }) => p !== undefined);
  return table("The estimates", tested ? rows : rows.map((row) => row.slice(0, -1)));
}
