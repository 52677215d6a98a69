// record.test.ts shows that the code gives the committed record, so the other tests can compare that with references.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../support/cli.ts";

export const { results, verdicts } = JSON.parse(readFileSync(join(repository, "pipeline/recount.lock"), "utf8"));

/** Over some 2,000 comparisons, chance passes this many standard errors about once in a hundred. */
export const CHANCE = 4.6;

/** How many standard errors lie between two simulated rates. */
export function rateGap(rate, trials, other, otherTrials) {
  const pooled = (rate * trials + other * otherTrials) / (trials + otherTrials);
  return rate === other
    ? 0
    : Math.abs(rate - other) / Math.sqrt(pooled * (1 - pooled) * (1 / trials + 1 / otherTrials));
}
