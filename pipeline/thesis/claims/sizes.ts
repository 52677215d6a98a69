// Claims about other sample sizes than the figures'.
import type { Context, Finding } from "recount";
import { verdictOf } from "../../common/findings.ts";
import { byCriterion, leastBy } from "../curves.ts";
import type { Best } from "../experiments/risk.ts";
import type { BySize } from "../experiments/sizes.ts";
import type { TotalsBySize } from "../experiments/variants.ts";

export function passesHalf({ needs }: Context<unknown, { "sizes-or": BySize }>): Finding {
  const sizes = needs["sizes-or"].map(({ params, result }) => ({ n: params.n, c: result.bias.c }));
  const [first, highest] = [sizes[0], leastBy(sizes, ({ c }) => -c)];
  const past = sizes.find(({ c }) => c > 0.5);
  return {
    verdict: verdictOf([first.c <= 0.5 && past !== undefined]),
    found:
      `The constant of least bias is ${first.c.toFixed(2)} at n = ${first.n}. Among the sizes tried it ` +
      `${past ? `first passes 0.5 at n = ${past.n}` : "never passes 0.5"}, ` +
      `and is at most ${highest.c.toFixed(3)}, at n = ${highest.n}.`,
  };
}

export function fallsTo({ params, needs }: Context<{ c: number }, { "best-5-10": Best }>): Finding {
  const { bias, rmse } = needs["best-5-10"];
  return {
    verdict: verdictOf([Number(bias.c.toFixed(1)) <= params.c]),
    found: `The constant of least bias is ${bias.c.toFixed(2)}. That of least RMSE is ${rmse.c.toFixed(2)}.`,
  };
}

export function onceBeatsTwice({ needs }: Context<unknown, { totals: TotalsBySize }>): Finding {
  const gains = byCriterion((field) => needs.totals.map(({ result }) => result.twice[field] - result.once[field]));
  const wins = byCriterion((_, criterion) => gains[criterion].filter((gain) => gain > 0).length);
  const tried = needs.totals.length;
  return {
    verdict: verdictOf([wins.bias === tried, wins.rmse === tried]),
    found:
      `Adding c has the smaller bias in ${wins.bias} of ${tried} designs and the smaller RMSE in ${wins.rmse}. ` +
      `The RMSEs differ by at most ${Math.max(...gains.rmse.map(Math.abs)).toFixed(4)}.`,
  };
}
