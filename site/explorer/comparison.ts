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
  { name: "Mid-p", options: { method: "midp" } },
  { name: "Exact", options: { method: "exact" }, only: ["or", "irr"] },
  { name: "Amended", options: { method: "amended" } },
  { name: "Totals n + 2c", options: { totals: "n+2c" }, only: ["rr"] },
  { name: "Posterior", options: { method: "bayes" } },
  { name: "No constant", options: { c: 0 } },
];
/** The shortest person-time that `estimate` accepts. */
const LEAST_TIME = 1e-30;

/** Every estimate for one table. */
export const comparison: Tool = {
  arrange({ ratio }, form) {
    for (const label of form.querySelectorAll<HTMLElement>("[data-pairs]")) {
      label.dataset.groups ??= label.textContent;
      label.textContent = label.dataset[ratio === "mr" ? "pairs" : "groups"] ?? "";
    }
    return ["ratio", "constant", "level", "a", "c", ...(ratio === "irr" ? ["t1", "t2"] : ["b", "d"])];
  },

  check(values) {
    if (values.ratio !== "irr") return undefined;
    const lacksTime = (time: string, events: string): boolean =>
      Number(values[time]) < LEAST_TIME && Number(values[events]) > 0;
    const time = (lacksTime("t1", "a") && "t1") || (lacksTime("t2", "c") && "t2");
    return time ? [time, "A group with events needs a time above 0."] : undefined;
  },

  async compute(values, background) {
    const measure = values.ratio as Measure;
    const [a, b, c, d, t1, t2] = ["a", "b", "c", "d", "t1", "t2"].map((name) => Number(values[name]));
    const counts = measure === "irr" ? { x1: a, t1, x2: c, t2 } : { a, b, c, d };
    const constant = values.constant === "" ? undefined : Number(values.constant);
    const common = { measure, c: constant, level: Number(values.level) / 100 };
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
        if (options.method !== "bayes") throw error;
        notes.push(`${name}: with an empty cell, it needs a constant above 0.`);
      }
    }
    notes.unshift(...offTheAxis(estimates));
    const [ratio, lower, upper] = formatInterval(main).map((text) => text.replace("Inf", "infinity"));
    const method = main.method === "amended" ? `amended with c = ${main.constant}` : "with no constant";
    const limits = { amended: "", bayes: "", exact: " exact", midp: " mid-p" }[main.method];
    return {
      summary: `${MEASURE_NAMES[measure]}, ${method}: ${ratio}, with ${values.level}%${limits} limits ${lower} and ${upper}.`,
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

/** A note on the estimates that the plot cannot mark. */
function offTheAxis(estimates: Estimate[]): string[] {
  const extreme = estimates.filter(({ estimate }) => estimate === 0 || estimate === Infinity);
  if (extreme.length === 0) return [];
  const [size, side] = extreme[0].estimate === 0 ? ["0", "above"] : ["infinite", "below"];
  return [
    `${extreme.map(({ study }) => study).join(", ")}: an empty cell makes the estimate ${size}, so the plot has no square ` +
      `for it. The table bounds the ratio only from ${side}.`,
  ];
}

function numbers(estimates: Estimate[]): HTMLElement {
  const rows = [
    ["Method", "Ratio", "Lower", "Upper", "p"],
    ...estimates.map((each) => [each.study ?? "", ...formatInterval(each), formatP(each.p, each.log10P)]),
  ];
  const tested = estimates.some(({ p }) => p !== undefined);
  return table("The estimates", tested ? rows : rows.map((row) => row.slice(0, -1)));
}
