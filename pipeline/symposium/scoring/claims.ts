import type { Context, Finding } from "recount";
import { passed, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import type { Comparison, Needs } from "./experiments.ts";

export function unitStep({ needs }: Context<unknown, Needs>): Finding {
  const worst = (gap: keyof Comparison["gaps"]): number =>
    Math.max(...needs.scoring.map(({ result }) => result.gaps[gap]));
  const show = (gap: keyof Comparison["gaps"]): string => String(Number(worst(gap).toPrecision(2)));
  return {
    verdict: verdictOf([worst("mean") === 0, worst("covariance") === 0]),
    found: `To 12 decimals, one step differs from EM's by at most ${show("mean")} in the mean and ${show("covariance")} in the covariance, or ${show("adjusted")} after allowing for the move in the mean. The final estimates differ by at most ${show("limit")}.`,
  };
}

export function longerStep({ needs }: Context<unknown, Needs>): Finding {
  const checks = needs.scoring.flatMap(({ result }) =>
    result.scoring.filter(({ step }) => step > 1).map(({ iterations }) => iterations < result.em),
  );
  const atBest = needs.scoring.map(({ result }) => `${result.best.iterations} against ${result.em}`);
  return {
    verdict: verdictOf(checks),
    found: `It is faster in ${passed(checks)} settings. At the best step the median iterations are ${atBest.join(", ")}.`,
  };
}

export function printedUpdates({ needs }: Context<unknown, Needs>): Finding {
  const [asPrinted, corrected] = (["printed", "unit"] as const).map((update) =>
    needs.scoring.flatMap(({ result }) => result.reachesEm[update]),
  );
  return {
    ...verdictWithCorrection("Read $\\Sigma^{-1}$ as $\\Sigma$, as equation 1 requires.", { asPrinted, corrected }),
    found: `They reach EM's estimate on ${passed(asPrinted)} data sets as printed, and on ${passed(corrected)} after the correction.`,
  };
}
