import type { Context, Finding } from "recount";
import { sum } from "recount/numeric";
import { passed, verdictOf } from "../../common/findings.ts";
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
  const failures = sum(needs.scoring.map(({ result }) => result.printedFailures));
  const runs = sum(needs.scoring.map(({ params }) => params.datasets));
  const byEquation = sum(
    needs.scoring.flatMap(({ result }) =>
      result.scoring.filter(({ step }) => step === 1).map(({ failures }) => failures),
    ),
  );
  return {
    verdict: verdictOf([failures === 0]),
    found: `They fail to converge on ${failures} of ${runs} data sets. With Σ in place of its inverse, they fail on ${byEquation}.`,
  };
}
