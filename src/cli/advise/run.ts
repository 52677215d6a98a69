import { UserError } from "../../core/errors.ts";
import { toJson } from "../../core/json.ts";
import type { Measure } from "../../statistics/ratio.ts";
import { type Advice, advise } from "../../statistics/risk/advise.ts";
import type { RiskRow } from "../../statistics/risk/curve.ts";
import { type Design, MEASURES_OF } from "../../statistics/risk/design.ts";
import { riskAlt, riskPlot } from "../../statistics/risk/plot.ts";
import type { Setting } from "../../statistics/risk/setting.ts";
import { describeOptima, describeSetting, formatRisk } from "../../statistics/risk/wording.ts";
import { print, textTable, warn } from "../output.ts";
import { checkPlotPath, writePlot } from "../plot-file.ts";
import { withUserErrors } from "../tables/input.ts";

export interface AdviseFlags extends Pick<Setting, "method" | "to"> {
  measure?: Measure;
  n?: number;
  n1?: number;
  n2?: number;
  risks?: [number, number];
  maxRate1?: number;
  maxRate2?: number;
  c?: number[];
  plot?: string;
  csv?: boolean;
  json?: boolean;
}

const DESIGN_OPTIONS = { sample: "--n", arms: "--n1 and --n2", rates: "--max-rate1 and --max-rate2" };
type Kind = keyof typeof DESIGN_OPTIONS;

export async function runAdvise(flags: AdviseFlags): Promise<void> {
  const setting = settingOf(flags);
  if (flags.plot !== undefined) checkPlotPath(flags.plot);
  const advice = withUserErrors(() => advise(setting, flags.c));
  if (flags.json) {
    print(toJson(advice));
  } else if (flags.csv) {
    print((await import("../../formats/csv/csv.ts")).toCsv(advice.curve));
    warn(describeOptima(advice).join("\n"));
  } else {
    print(
      [describeSetting(setting).join("\n"), readable(advice.curve), describeOptima(advice).join("\n")].join("\n\n"),
    );
  }
  if (flags.plot !== undefined) await writeCurves(flags.plot, setting, advice);
}

function settingOf(flags: AdviseFlags): Setting {
  const { n, n1, n2, risks, maxRate1, maxRate2, method, to } = flags;
  const designs = { sample: { n }, arms: { n1, n2 }, rates: { maxRate1, maxRate2 } };
  const kinds = Object.keys(designs) as Kind[];
  const given = kinds.filter((kind) => Object.values(designs[kind]).some((value) => value !== undefined));
  const [kind] = given;
  const suitable = kinds.filter((each) => !flags.measure || MEASURES_OF[each].includes(flags.measure));
  const remedy = `Give ${suitable.map((each) => DESIGN_OPTIONS[each]).join(", or ")}.`;
  const refuse = (cause: string, advice = remedy): never => {
    throw new UserError({ cause, remedy: advice });
  };

  if (given.length !== 1) refuse(given.length === 0 ? "No design is given." : "More than one design is given.");
  if (!suitable.includes(kind)) refuse(`--measure ${flags.measure} does not go with ${DESIGN_OPTIONS[kind]}.`);
  if (Object.values(designs[kind]).includes(undefined))
    refuse("Half of the design is missing.", `Give both ${DESIGN_OPTIONS[kind]}.`);
  if (risks && kind !== "arms") refuse("--risks applies to two arms only.", "Give --n1 and --n2, or leave it out.");
  const design = { ...designs[kind], ...(risks && { risks }) } as Design;
  return { measure: flags.measure ?? MEASURES_OF[kind][0], design, method, to };
}

function readable(curve: RiskRow[]): string {
  const decimals = Math.max(...curve.map(({ c }) => String(c).split(".")[1]?.length ?? 0));
  const rows = curve.map((row) => [row.c.toFixed(decimals), formatRisk(row.meanAbsBias), formatRisk(row.meanRmse)]);
  return textTable([["c", "mean |bias|", "mean RMSE"], ...rows], { right: [0, 1, 2] });
}

function writeCurves(path: string, setting: Setting, { curve, best }: Advice): Promise<void> {
  const titles = describeSetting(setting);
  return writePlot(path, (Plot) => ({
    plot: riskPlot(Plot, curve, best).map((panel, i) => ({ ...panel, title: titles[i] })),
    alt: `${titles.join(" ")} ${riskAlt(curve, best)}`,
  }));
}
