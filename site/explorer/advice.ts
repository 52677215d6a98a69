import * as Plot from "@observablehq/plot";
import { type Design, type Measure, type Optimum, type RiskRow, riskAlt, riskPlot, type Setting } from "recount/stats";
import { chart, element, table } from "./elements.ts";
import type { Tool, Values } from "./tool.ts";

const SIZES = { sample: ["n"], arms: ["n1", "n2", "low", "high"], rates: ["rate1", "rate2"] };
const TWO_PANELS = 600;

/** Bias and RMSE against the constant, for a design. */
export const advice: Tool = {
  arrange: (values) => [
    "measure",
    "method",
    ...(values.measure === "or" ? ["design"] : []),
    ...(values.method === "amended" ? ["to"] : []),
    ...SIZES[kindOf(values)],
  ],

  async compute(values, background) {
    const estimator = values.method === "bayes" ? { method: "bayes" } : { to: values.to };
    const setting = { measure: values.measure as Measure, design: designOf(values), ...estimator } as Setting;
    const { curve, best, half } = await background.call("advise", setting);
    const drawn = [...curve, ...(await background.call("riskCurve", setting, reaching(curve, [best.bias, best.rmse])))];
    const header = ["c", "Mean |bias|", "Mean RMSE"];
    return {
      summary: `${finding("bias", best.bias)} ${finding("RMSE", best.rmse)}`,
      draw(available) {
        const width = Math.floor(available < TWO_PANELS ? available : available / 2 - 8);
        const size = { width, height: 260, marginTop: 30, marginBottom: 42 };
        return [
          chart(
            riskAlt(drawn),
            riskPlot(Plot, drawn).map((panel) => ({ ...panel, ...size })),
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

/** The constants that the curve needs besides its own in order to pass through each optimum and a little beyond. */
function reaching(curve: RiskRow[], optima: Optimum[]): number[] {
  const [first, last] = [curve[0].c, curve[curve.length - 1].c];
  const constants = optima.flatMap(({ c, kind }) => {
    const past = kind === "minimum" ? 1.3 : 1;
    if (c < first) return [c / past, c, (c + first) / 2];
    return c < last ? [c] : [c, ...[1, 2, 3, 4, 5, 6].map((step) => last + ((c * past - last) * step) / 6)];
  });
  return constants.map((c) => Number(c.toPrecision(3)));
}

function finding(criterion: string, { c, kind, excessAtHalf }: Optimum): string {
  if (kind === "flat") return `The constant does not change the ${criterion}.`;
  const where =
    kind === "edge" ? `still falls at c = ${c}, where the search ends` : `is least at c = ${c.toPrecision(3)}`;
  const excess = excessAtHalf < 0.005 ? "under 1" : Math.round(100 * excessAtHalf).toLocaleString("en");
  return `The ${criterion} ${where}; at 0.5 it is ${excess}% larger.`;
}

function cells({ c, meanAbsBias, meanRmse }: RiskRow): string[] {
  return [c.toPrecision(3), meanAbsBias.toPrecision(4), meanRmse.toPrecision(4)];
}
