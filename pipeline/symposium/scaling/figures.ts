import { Matrix, SingularValueDecomposition } from "ml-matrix";
import type { Figure, FigureContext } from "recount";
import type { Needs } from "./experiments.ts";
import type { Model } from "./model.ts";

/** A cluster as a source at (x, y), and as a target at (targetX, targetY). */
type Placed = Record<"x" | "y" | "targetX" | "targetY", number> & { cluster: string; model: string };

const REACH = 4;

export function map({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const { truth } = needs["scaling-example"];
  const planted = place(truth, truth, "Planted");
  const panels = (["corrected", "printed"] as const).map((reading) => ({
    title: reading === "printed" ? "Update as printed" : "Update as corrected",
    fitted: place(needs.scaling[reading].best.model, truth, `Fitted, ${reading}`),
  }));
  const arrow = { x1: "x", y1: "y", x2: "targetX", y2: "targetY", headLength: 9 };
  const tip = { channels: { Cluster: "cluster", "Tip x": "targetX", "Tip y": "targetY" }, tip: true };
  const name = ({ model }: Placed): string => (model === "Planted" ? model : "Fitted");
  return {
    rows: [...planted, ...panels.flatMap(({ fitted }) => fitted)],
    columns: [
      { key: "model", label: "Model" },
      { key: "cluster", label: "Cluster" },
      { key: "x", label: "$x$", format: "fixed(2)" },
      { key: "y", label: "$y$", format: "fixed(2)" },
      { key: "targetX", label: "Tip $x$", format: "fixed(2)" },
      { key: "targetY", label: "Tip $y$", format: "fixed(2)" },
    ],
    alt: "Two maps of four clusters with arrows. The corrected update lands on the planted clusters and arrows. The printed update gives a map of about half the size.",
    plot: panels.map(({ title, fitted }) => ({
      title,
      aspectRatio: 1,
      x: { domain: [-REACH, REACH], label: null, ticks: 5 },
      y: { domain: [-REACH, REACH], label: null, ticks: 5 },
      grid: true,
      color: { domain: ["Planted", "Fitted"], range: ["#8a8a8a", "#d55e00"] },
      marks: [
        Plot.arrow(planted, { ...arrow, stroke: name, strokeWidth: 4, strokeOpacity: 0.45, headLength: 5 }),
        Plot.dot(planted, { x: "x", y: "y", stroke: name, r: 8, ...tip }),
        Plot.text(planted, { x: "x", y: "y", text: "cluster", dx: -17 }),
        Plot.arrow(fitted, { ...arrow, stroke: name }),
        Plot.dot(fitted, { x: "x", y: "y", fill: name, r: 4, ...tip }),
      ],
    })),
  };
}

/** Distances fix neither position nor orientation, so the model is centred and turned to face the truth (Procrustes). */
function place(model: Model, truth: Model, name: string): Placed[] {
  const byObject = ({ clusters, points }: Model): Matrix => new Matrix(clusters.map((cluster) => points[cluster]));
  const centre = byObject(model).mean("column");
  const svd = new SingularValueDecomposition(byObject(model).subRowVector(centre).transpose().mmul(byObject(truth)));
  const turn = svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose());
  return model.labels.map((label, cluster) => {
    const source = Matrix.rowVector(model.points[cluster]).subRowVector(centre);
    const target = source.clone().subRowVector(model.points[model.labels.length + label]);
    const [[x, y], [targetX, targetY]] = [source, target].map((point) => point.mmul(turn).getRow(0));
    return {
      model: name,
      cluster: "ABCDEFGH"[truth.clusters[model.clusters.indexOf(cluster)]],
      x,
      y,
      targetX,
      targetY,
    };
  });
}
