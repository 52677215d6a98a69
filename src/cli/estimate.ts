import { type Command, Option } from "commander";
import { METHODS } from "../statistics/inference/options.ts";
import { MEASURES } from "../statistics/ratio.ts";
import { command } from "./options.ts";
import type { EstimateFlags } from "./tables/estimate.ts";
import { decimal, withTableOptions } from "./tables/options.ts";

export function register(program: Command): void {
  const estimate = command(
    program,
    "estimate",
    "estimate a ratio for each 2×2 table (strata pools them)",
    "estimate 0 10 4 6",
    "estimate 0/10 4/10 --measure rr --c 0.5",
    "estimate trials.csv --plot forest.svg",
  )
    .argument("[input...]", "a file, - for stdin, or one table as a b c d or a/n1 c/n2")
    .addOption(new Option("--measure <measure>", "the ratio (default: or; irr for person-time)").choices(MEASURES))
    .addOption(
      new Option("--method <method>", "the estimator (default: midp; amended with --c, --to or --totals)").choices(
        METHODS,
      ),
    )
    .option("--c <constant>", "the constant to add, or the prior's shape (default: 0.5; 0.25 for amended mr)", decimal)
    .addOption(new Option("--to <tables>", "add it to all (default), or only if a cell is 0").choices(["all", "only0"]))
    .addOption(new Option("--totals <rule>", "for rr (default: n+c; n+2c is metafor's)").choices(["n+c", "n+2c"]))
    .option("--keep-uninformative", "give a ratio even for a table that holds no evidence")
    .option("--plot <file.svg>", "also write a forest plot");
  withTableOptions(estimate).action(async (input: string[], flags: EstimateFlags) => {
    const { runEstimate } = await import("./tables/estimate.ts");
    await runEstimate(input, flags);
  });
}
