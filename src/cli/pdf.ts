import { type Command, Option } from "commander";
import { exportAs, withManuscriptOptions } from "./export.ts";
import { command } from "./options.ts";

export function register(program: Command): void {
  const pdf = command(
    program,
    "pdf",
    "typeset the report as one PDF",
    "pdf --output paper.pdf",
    "pdf paper.qmd",
    "pdf --part thesis --paper letter",
  )
    .option("-o, --output <file>", "where to write it (default: site/report.pdf)")
    .option("--template <file>", "a Typst template")
    // No browser is needed, but a script that names one still runs.
    .addOption(new Option("--browser <path>").hideHelp());
  withManuscriptOptions(pdf).action((document, options) => exportAs("pdf", document, options));
}
