import type { Context, Finding } from "recount";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { holdsLevel } from "../common/rates.ts";
import type { Needs } from "./experiments.ts";
import { TESTS, type Test } from "./statistics.ts";

export function size({ params, needs }: Context<{ test: Test; beside: Test }, Needs>): Finding {
  const [sizes, others] = [params.test, params.beside].map((test) =>
    needs["directional-size"].map(({ result }) => result[test]),
  );
  const checks = sizes.map(holdsLevel);
  return {
    verdict: verdictOf(checks),
    found: `Its size is ${span(sizes, 3)}, which is near the level in ${passed(checks)} designs. The usual ${TESTS[params.beside].toLowerCase()} test has ${span(others, 3)}.`,
  };
}

export function power({ needs }: Context<unknown, Needs>): Finding {
  const apart = needs["directional-power"].filter(({ params }) => params.gap > 0);
  const checks = apart.map(({ result }) => result.proposed >= result.score - 0.05);
  const { params, result } = apart[apart.length - 1];
  return {
    verdict: verdictOf(checks),
    found: `It keeps up with the score test at ${passed(checks)} gaps. At ${params.gap} radians its power is ${result.proposed.toFixed(3)}, against ${result.score.toFixed(3)}.`,
  };
}
