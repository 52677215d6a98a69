import type { Context, Finding } from "recount";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { holdsLevel } from "../common/rates.ts";
import type { Needs } from "./experiments.ts";
import type { Test } from "./tests.ts";

const SMALL_ARM = 10;

export function classicalTests({ needs }: Context<unknown, Needs>): Finding {
  const large = needs["homogeneity-size"].filter(({ params }) => params.n * params.risk > SMALL_ARM);
  const [cochran, breslowDay] = (["cochran", "breslowDay"] as const).map((test) => {
    const [inLarge, inSmall] = [large.map(({ result }) => result[test]), smallSizes(needs, test)];
    return {
      isForLargeStrata: inLarge.every(holdsLevel) && !inSmall.every(holdsLevel),
      sizes: `${span(inLarge, 3)} in large strata and ${span(inSmall, 3)} in small ones`,
    };
  });
  return {
    verdict: verdictOf([cochran.isForLargeStrata, breslowDay.isForLargeStrata]),
    found: `Cochran's Q has sizes of ${cochran.sizes}; the Breslow–Day test has ${breslowDay.sizes}.`,
  };
}

export function inSmallStrata({ params: { test }, needs }: Context<{ test: Test }, Needs>): Finding {
  const sizes = smallSizes(needs, test);
  const powers = needs["homogeneity-power"]
    .filter(({ params }) => params.n <= SMALL_ARM)
    .map(({ result }) => result[test]);
  const [isValid, hasPower] = [sizes.every((size) => size <= 0.075), Math.max(...powers) > 0.5];
  const checks = sizes.map(holdsLevel);
  return {
    verdict: isValid && hasPower ? verdictOf([true, ...checks]) : "not-reproduced",
    found: `Its size is ${span(sizes, 3)}, which is near the level in ${passed(checks)} designs. Its power reaches ${Math.max(...powers).toFixed(2)}.`,
  };
}

function smallSizes(needs: Needs, test: Test): number[] {
  return needs["homogeneity-size"].filter(({ params }) => params.n <= SMALL_ARM).map(({ result }) => result[test]);
}
