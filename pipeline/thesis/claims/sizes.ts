// Claims about other sample sizes than the figures'.
import type { Context, Finding } from "recount";
import { passed, span, verdictOf } from "../../common/findings.ts";
import { byCriterion, leastBy } from "../curves.ts";
import type { Best } from "../experiments/risk.ts";
import type { BySize } from "../experiments/sizes.ts";
import type { TotalsBySize } from "../experiments/variants.ts";
import { percent } from "../wording.ts";

export function passesHalf({ needs }: Context<unknown, { "sizes-or": BySize }>): Finding {
  const sizes = needs["sizes-or"].map(({ params, result }) => ({ n: params.n, c: result.bias.c, rmse: result.rmse.c }));
  const [first, highest] = [sizes[0], leastBy(sizes, ({ c }) => -c)];
  const ofRmse = sizes.map(({ rmse }) => rmse);
  return {
    verdict: verdictOf([highest.c > first.c, highest.c > 0.5]),
    found:
      `The constant of least bias is ${first.c.toFixed(2)} at n = ${first.n}, and at most ${highest.c.toFixed(3)}, at ` +
      `n = ${highest.n}. That of least RMSE is ${span(ofRmse, 2)} over all sizes, small and large.`,
  };
}

export function fallsTo({ params, needs }: Context<{ c: number }, { "best-5-10": Best }>): Finding {
  const { bias, rmse } = needs["best-5-10"];
  return {
    verdict: verdictOf([Number(bias.c.toFixed(1)) <= params.c]),
    found: `The constant of least bias is ${bias.c.toFixed(2)}. That of least RMSE is ${rmse.c.toFixed(2)}.`,
  };
}

export function onceBeatsTwice({ params, needs }: Context<{ tie: number }, { totals: TotalsBySize }>): Finding {
  const gains = byCriterion((field) => needs.totals.map(({ result }) => 1 - result.once[field] / result.twice[field]));
  const lessBias = gains.bias.map((gain) => gain > 0);
  return {
    verdict: verdictOf(lessBias.map((less, i) => less && gains.rmse[i] > -params.tie)),
    found:
      `Adding c has the smaller bias in ${passed(lessBias)} designs, by up to ${percent(Math.max(...gains.bias))}. ` +
      `The RMSEs differ by at most ${percent(Math.max(...gains.rmse.map(Math.abs)), 2)}.`,
  };
}
