import { type Command, InvalidArgumentError, Option } from "commander";
import type { Measure } from "../../statistics/ratio.ts";

/** What `estimate` and `strata` have in common. */
export interface TableFlags {
  measure?: Measure;
  level: number;
  columns?: string;
  sheet?: string;
  csv?: boolean;
  json?: boolean;
}

const COLUMNS = `
Files are CSV, TSV or xlsx, with one table a row in any of these columns:
  ai,bi,ci,di or a,b,c,d         events and non-events in group 1, then group 2
  ai,n1i,ci,n2i                  events and totals
  event.e,n.e,event.c,n.c        the same
  x1i,t1i,x2i,t2i                events and person-time`;

export function withTableOptions(command: Command): Command {
  return command
    .option("--level <level>", "the level of the intervals", decimal, 0.95)
    .option("--columns <mapping>", "your own column names, as a=deaths1,n1=total1,…,study=trial")
    .option("--sheet <name>", "the sheet of an xlsx file")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .addHelpText("after", COLUMNS);
}

export function decimal(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number, with a point as its decimal mark.");
}
