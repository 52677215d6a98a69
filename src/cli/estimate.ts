import { type Command, Option } from "commander";
import { MEASURES } from "../stats/ratio.ts";
import { command } from "./options.ts";
import type { EstimateFlags } from "./tables/estimate.ts";
import { decimal, withTableOptions } from "./tables/options.ts";

export function register(program: Command): void {
  const estimate = command(
    program,
    "estimate",
    "estimate a ratio for each 2×2 table",
    "estimate 0 10 4 6",
    "estimate 0/10 4/10 --measure rr --method bayes",
    "estimate trials.csv --method midp --plot forest.svg",
  )
    .argument("[input...]", "a file, - for stdin, or one table as a b c d or a/n1 c/n2")
    .addOption(new Option("--measure <measure>", "the ratio (default: or; irr for person-time)").choices(MEASURES))
    .addOption(
      new Option("--method <method>", "the estimator")
        .choices(["amended", "bayes", "exact", "midp"])
        .default("amended"),
    )
    .option("--c <constant>", "the constant to add, or the prior's shape", decimal, 0.5)
    .addOption(
      new Option("--to <tables>", "add it to all, or only if a cell is 0").choices(["all", "only0"]).default("all"),
    )
    .addOption(new Option("--totals <rule>", "for rr; n+2c is metafor's").choices(["n+c", "n+2c"]).default("n+c"))
    .option("--keep-uninformative", "give a ratio even for a table that holds no evidence")
    .option("--plot <file.svg>", "also write a forest plot");
  withTableOptions(estimate).action(async (input: string[], flags: EstimateFlags) => {
    const { runEstimate } = await import("./tables/estimate.ts");
    await runEstimate(input, flags);
  });
}
