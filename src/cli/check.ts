import type { Command } from "commander";
import { command, type JobsOption, jobsOption } from "./options.ts";

export interface CheckOptions extends JobsOption {
  against?: string[];
  output?: string[];
  json?: boolean;
}

export function register(program: Command): void {
  command(
    program,
    "check [papers...]",
    "trace every number in a paper to the output that gives it",
    "check paper.pdf",
    "check paper.docx supplement.docx --against logs/ tables/",
    "check paper.pdf --output marked.pdf --output check.html",
  )
    .option("--against <paths...>", "search these files and folders as they lie, and run nothing")
    .option(
      "-o, --output <file>",
      "write a marked copy (.pdf), or a page that leads from each number to its output (.html)",
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option("--json", "print an entry for each number")
    .addOption(jobsOption())
    .action(async (papers: string[], options: CheckOptions) =>
      (await import("./check/run.ts")).runCheck(papers, options),
    );
}
