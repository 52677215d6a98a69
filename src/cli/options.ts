import { Argument, type Command, InvalidArgumentError, Option } from "commander";

export interface JobsOption {
  jobs?: number;
}

export interface OnOption {
  on?: "local" | "slurm";
}

export function documentArgument(): Argument {
  return new Argument("[document]", "a .qmd, .Rmd or .ipynb file, or a folder (default: the project that you are in)");
}

export function onOption(): Option {
  return new Option("--on <where>", "where stale tasks run (default: local)").choices(["local", "slurm"]);
}

export function jobsOption(): Option {
  return new Option("-j, --jobs <n>", "tasks to run at once (default: one for each core)").argParser(
    wholeNumber(1, 1024),
  );
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Adds a command whose help ends with examples. */
export function command(program: Command, usage: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  recount ${example}`);
  return program
    .command(usage)
    .description(description)
    .addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}
