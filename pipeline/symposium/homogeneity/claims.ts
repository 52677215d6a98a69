import type { Context, Finding, Observation } from "recount";
import { passed, span, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { holdsLevel } from "../common/rates.ts";
import { type Needs, SMALL_ARM } from "./experiments.ts";
import { TESTS, type Test } from "./tests.ts";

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

export function asPrinted({ needs }: Context<unknown, Needs>): Finding {
  const [printed, repaired] = (["printed", "repaired"] as const).map((test) => {
    const [size, power] = [Math.max(...smallSizes(needs, test)), greatestPower(needs, test)];
    return {
      isTest: size <= 0.075 && power > 0.5,
      figures: `its size is at most ${size.toFixed(3)} and its power reaches ${power.toFixed(2)}`,
    };
  });
  return {
    ...verdictWithCorrection("Read $F(p_k)$ as the upper quantile $F^{-1}(1-p_k)$.", {
      asPrinted: [printed.isTest],
      corrected: [repaired.isTest],
    }),
    found: `As printed, ${printed.figures}. After the correction, ${repaired.figures}.`,
  };
}

export function repaired({ needs }: Context<unknown, Needs>): Observation {
  const summary = (test: Test): string => {
    const sizes = smallSizes(needs, test);
    return `${span(sizes, 3)}, and from 0.025 to 0.075 in ${passed(sizes.map(holdsLevel))} designs`;
  };
  return {
    found: `With outcomes ordered by probability its size is ${summary("repaired")}. With a doubled tail it is ${summary("doubled")}.`,
    table: {
      rows: (Object.keys(TESTS) as Test[]).map((test) => ({
        test: TESTS[test],
        sizes: span(smallSizes(needs, test), 3),
        power: greatestPower(needs, test),
      })),
      columns: [
        { key: "test", label: "Test" },
        { key: "sizes", label: "Size" },
        { key: "power", label: "Greatest power", format: "fixed(2)" },
      ],
    },
  };
}

function greatestPower(needs: Needs, test: Test): number {
  const small = needs["homogeneity-power"].filter(({ params }) => params.n <= SMALL_ARM);
  return Math.max(...small.map(({ result }) => result[test]));
}

function smallSizes(needs: Needs, test: Test): number[] {
  return needs["homogeneity-size"].filter(({ params }) => params.n <= SMALL_ARM).map(({ result }) => result[test]);
}
