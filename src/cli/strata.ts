import { type Command, Option } from "commander";
import { command } from "./options.ts";
import { type TableFlags, withTableOptions } from "./tables/options.ts";

export function register(program: Command): void {
  const strata = command(
    program,
    "strata",
    "pool 2×2 tables and test whether they agree",
    "strata trials.csv",
    "strata wards.xlsx --columns a=deaths1,n1=total1,c=deaths2,n2=total2 --json",
  )
    .argument("[file]", "one stratum a row; - for stdin")
    .addOption(
      new Option("--measure <measure>", "or and rr both read counts; irr reads person-time").choices([
        "or",
        "rr",
        "irr",
      ]),
    );
  withTableOptions(strata).action(async (file: string | undefined, flags: TableFlags) => {
    const { runStrata } = await import("./tables/strata.ts");
    await runStrata(file, flags);
  });
}
