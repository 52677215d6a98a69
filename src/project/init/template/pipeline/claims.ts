import type { Context, Finding } from "recount";
import type { Bootstrap } from "./experiments.ts";

export function secondIsBetter({ needs }: Context<unknown, { bootstrap: Bootstrap }>): Finding {
  const { lower, upper } = needs.bootstrap;
  return {
    verdict: lower > 0 ? "reproduced" : "not-reproduced",
    found: `The interval runs from ${lower.toFixed(2)} to ${upper.toFixed(2)} hours.`,
  };
}
