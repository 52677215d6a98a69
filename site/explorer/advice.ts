import * as Plot from "@observablehq/plot";
import {
  type Design,
  formatConstant,
  type Measure,
  type Optimum,
  type RiskRow,
  riskAlt,
  riskPlot,
  type Setting,
} from "recount/stats";
import { chart, element, table } from "./elements.ts";
import type { Tool, Values } from "./tool.ts";

const SIZES = { sample: ["n"], arms: ["n1", "n2", "low", "high"], rates: ["rate1", "rate2"] };
/** The least width, in pixels, at which the panels stand side by side. */
const TWO_PANELS = 600;

/** Bias and RMSE against the constant, for a design. */
export const advice: Tool = {
  arrange(values, form) {
    const kind = kindOf(values);
    // The odds ratio suits both designs, and goes on with the one that was last on show.
    if (values.measure === "rr" || values.measure === "mr") {
      (form.elements.namedItem("design") as HTMLSelectElement).value = kind;
    }
    return [
      "measure",
      "method",
      ...(values.measure === "or" ? ["design"] : []),
      ...(values.method === "amended" ? ["to"] : []),
      ...SIZES[kind],
    ];
  },

  check(values) {
    if (kindOf(values) !== "arms") return undefined;
    const [low, high] = [Number(values.low), Number(values.high)];
    if (low === 0) return ["low", "Give a risk above 0, such as 0.01."];
    if (high === 1) return ["high", "Give a risk below 1, such as 0.99."];
    return low < high ? undefined : ["low", "Give one below the greatest risk."];
  },

  async compute(values, background) {
    const estimator = values.method === "bayes" ? { method: "bayes" } : { to: values.to };
    const setting = { measure: values.measure as Measure, design: designOf(values), ...estimator } as Setting;
    const { curve, best, half } = await background.call("advise", setting);
    // Each panel reaches only as far as its own trough, which the other's could squeeze out of sight.
    const curves: RiskRow[][] = [];
    for (const optimum of [best.bias, best.rmse]) {
      const constants = constantsTowards(curve, optimum);
      curves.push([...curve, ...(constants.length > 0 ? await background.call("riskCurve", setting, constants) : [])]);
    }
    const header = ["c", "Mean |bias|", "Mean RMSE"];
    return {
      summary: `${finding("bias", best.bias)} ${finding("RMSE", best.rmse)}`,
      draw(available) {
        const width = Math.floor(available < TWO_PANELS ? available : available / 2 - 8);
        const size = { width, height: 260, marginTop: 30, marginBottom: 42 };
        return [
          chart(
            riskAlt(curves.flat(), best),
            curves.map((rows, panel) => ({ ...riskPlot(Plot, rows, best)[panel], ...size })),
          ),
          table("The best constants", [
            ["Choice", ...header],
            ["Least bias", ...cells(best.bias)],
            ["The usual ½", ...cells(half)],
            ["Least RMSE", ...cells(best.rmse)],
          ]),
          element(
            "details",
            { className: "values" },
            element("summary", {}, "The curves' values"),
            table("The curves' values", [header, ...curve.map(cells)]),
          ),
        ];
      },
    };
  },
};

function kindOf({ measure, design }: Values): keyof typeof SIZES {
  if (measure === "irr") return "rates";
  return measure === "rr" || (measure === "or" && design === "arms") ? "arms" : "sample";
}

function designOf(values: Values): Design {
  const kind = kindOf(values);
  const [first, second, low, high] = SIZES[kind].map((name) => Number(values[name]));
  if (kind === "sample") return { n: first };
  return kind === "arms" ? { n1: first, n2: second, risks: [low, high] } : { maxRate1: first, maxRate2: second };
}

/** The constants that the curve needs besides its own in order to reach an optimum and a little beyond. */
function constantsTowards(curve: RiskRow[], { c, kind }: Optimum): number[] {
  const [first, last] = [curve[0].c, curve[curve.length - 1].c];
  if (first <= c && c <= last) return [];
  const past = kind === "minimum" ? 1.3 : 1;
  const [from, to] = c < first ? [first, c / past] : [last, c * past];
  return [1, 2, 3, 4, 5, 6].map((step) => Number((from + ((to - from) * step) / 6).toPrecision(3)));
}

function finding(criterion: string, { c, kind, excessAtHalf }: Optimum): string {
  if (kind === "flat") return `The constant does not change the ${criterion}.`;
  const where =
    kind === "edge" ? `still falls at c = ${c}, where the search ends` : `is least at c = ${formatConstant(c)}`;
  if (c === 0.5) return `The ${criterion} ${where}.`;
  const excess = excessAtHalf < 0.005 ? "under 1" : Math.round(100 * excessAtHalf).toLocaleString("en");
  return `The ${criterion} ${where}; at 0.5 it is ${excess}% larger.`;
}

function cells({ c, meanAbsBias, meanRmse }: RiskRow): string[] {
  return [formatConstant(c), meanAbsBias.toPrecision(4), meanRmse.toPrecision(4)];
}
