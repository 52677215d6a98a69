import type { Context, Figure, FigureContext, Table } from "recount";
import { distinct } from "../../common/lists.ts";
import type { AnyDesign, Coverages, Interval, Surveys } from "../experiments/coverage.ts";
import { MEASURE_NAMES, percent } from "../wording.ts";
import { BY_READING, DASHED } from "./marks.ts";

type Needs = { coverage: Coverages };

const NAMES: Record<Interval, string> = {
  wald: "Wald, always 0.5",
  only0: "Wald, 0.5 if empty",
  posterior: "Posterior, prior 0.5",
  default: "Mid-p",
  midp: "Mid-p alone",
};
const DASHES: Partial<Record<Interval, string>> = { wald: "8 2 2 2", only0: "1.5 2.5", posterior: "6 2" };

function describeDesign(design: AnyDesign): string {
  if ("n" in design) return `${design.n} pairs${design.most ? ", rare" : ""}`;
  if ("n1" in design) return `Arms of ${design.n1} and ${design.n2}${design.risks ? ", rare" : ""}`;
  return `Means to ${Math.floor(design.maxRate1)} and ${Math.floor(design.maxRate2)}`;
}

export function surveyTable({ needs }: Context<unknown, Record<string, Surveys>>): Table {
  const headings = { default: "Mid-p", wald: "Wald", posterior: "Posterior" };
  const columns = Object.entries(headings).flatMap(([interval, heading]) =>
    (["least", "mean"] as const).map((summary) => ({
      interval: interval as Interval,
      summary,
      column: { key: `${interval} ${summary}`, label: `${heading}, ${summary}`, format: "percent(1)" },
    })),
  );
  return {
    rows: Object.keys(MEASURE_NAMES)
      .flatMap((measure) => needs[`limits-${measure}`])
      .map(({ params, result }) => ({
        measure: MEASURE_NAMES[params.measure],
        design: describeDesign(params.design),
        ...Object.fromEntries(columns.map(({ interval, summary, column }) => [column.key, result[interval][summary]])),
      })),
    columns: [
      { key: "measure", label: "Measure" },
      { key: "design", label: "Design" },
      ...columns.map(({ column }) => column),
    ],
  };
}

export function coverageTable({ needs }: Context<unknown, Needs>): Table {
  return {
    rows: needs.coverage.map(({ params, result: { profile: _, ...summary } }) => ({
      measure: MEASURE_NAMES[params.measure],
      interval: NAMES[params.interval],
      ...summary,
    })),
    columns: [
      { key: "measure", label: "Measure" },
      { key: "interval", label: "Interval" },
      { key: "mean", label: "Mean coverage", format: "percent(1)" },
      { key: "least", label: "Least coverage", format: "percent(1)" },
      { key: "shareShort", label: `Points under ${percent(needs.coverage[0].params.floor)}`, format: "percent(1)" },
      { key: "meanWidth", label: "Mean width", format: "fixed(2)" },
    ],
  };
}

export function coverageProfiles({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const lines = needs.coverage.map(({ params: { measure, interval }, result }) => ({
    measure,
    interval,
    rows: result.profile.map((point) => ({ measure: MEASURE_NAMES[measure], series: NAMES[interval], ...point })),
  }));
  const rows = lines.flatMap((line) => line.rows);
  const least = (points: { coverage: number }[]): number => Math.min(...points.map(({ coverage }) => coverage));
  const dips = lines.map((line) => `${line.rows[0].measure}, ${NAMES[line.interval]}: ${percent(least(line.rows), 1)}`);
  return {
    rows,
    columns: [
      { key: "measure", label: "Measure" },
      { key: "series", label: "Interval" },
      { key: "risk", label: "Risk in the first arm", format: "fixed(2)" },
      { key: "coverage", label: "Coverage", format: "percent(1)" },
    ],
    plot: distinct(lines.map(({ measure }) => measure)).map((measure) => ({
      title: MEASURE_NAMES[measure],
      x: { label: "risk in the first arm", labelArrow: "none", domain: [0, 1], ticks: 5 },
      y: {
        label: "coverage",
        labelArrow: "none",
        domain: [least(rows), 1],
        nice: 5,
        ticks: 5,
        tickFormat: ".0%",
        grid: true,
      },
      color: { ...BY_READING, domain: distinct(rows.map(({ series }) => series)) },
      marks: [
        Plot.ruleY([0.95], { strokeOpacity: DASHED.strokeOpacity }),
        lines
          .filter((line) => line.measure === measure)
          .map((line) =>
            Plot.line(line.rows, {
              x: "risk",
              y: "coverage",
              stroke: "series",
              strokeDasharray: DASHES[line.interval],
            }),
          ),
      ],
    })),
    alt: `Coverage against the first arm's risk. The least along each line is as follows. ${dips.join("; ")}.`,
  };
}
