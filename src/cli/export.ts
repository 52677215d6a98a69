import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { PAPER_SIZES } from "../config/paper-sizes.ts";
import { describeProblem, UserError } from "../core/errors.ts";
import type { FileFormat, FolderFormat } from "../print/print.ts";
import type { ManuscriptOptions } from "../project/manuscript.ts";
import { command, documentArgument, type JobsOption, jobsOption } from "./options.ts";
import { print, warn } from "./output.ts";

type Options = ManuscriptOptions & JobsOption & { referenceDoc?: string };

export function register(program: Command): void {
  const examples = ["export docx", "export docx paper.qmd", "export latex --template journal.tex --output submission"];
  const exporting = command(program, "export", "write the manuscript as Word, LaTeX or Markdown", ...examples)
    .addArgument(new Argument("<format>", "latex and markdown write a folder").choices(["docx", "latex", "markdown"]))
    .option(
      "-o, --output <path>",
      "where to write it (default: site/report.docx, site/report-latex or site/report-markdown)",
    )
    .option("--template <file>", "for latex: a journal's Pandoc template")
    .option("--reference-doc <file>", "for docx: a Word file whose styles to take");
  withManuscriptOptions(exporting).action(
    (format: "docx" | FolderFormat, document: string | undefined, options: Options) => {
      const { template, referenceDoc } = options;
      if (template && format !== "latex")
        throw new UserError({ cause: "--template is only for latex.", remedy: "Word takes --reference-doc." });
      if (referenceDoc && format !== "docx") throw new UserError({ cause: "--reference-doc is only for docx." });
      return exportAs(format, document, { ...options, template: template ?? referenceDoc });
    },
  );
}

export function withManuscriptOptions(subcommand: Command): Command {
  return subcommand
    .addArgument(documentArgument())
    .option("--part <words>", "only the part of site.yaml that has these words in its title")
    .addOption(new Option("--paper <size>", "the paper size (default: a4, or as in site.yaml)").choices(PAPER_SIZES))
    .option("--line-numbers", "number the lines")
    .option("--linestretch <factor>", "space the lines: 2 is double", stretch)
    .option("--anonymous", "leave out what names the authors, for blind review")
    .addOption(
      new Option("--supplement <place>", "at the end (the default), or in a file of its own").choices([
        "end",
        "separate",
      ]),
    )
    .addOption(jobsOption());
}

function stretch(text: string): number {
  const factor = Number(text);
  if (factor >= 0.5 && factor <= 4) return factor;
  throw new InvalidArgumentError("Give a number from 0.5 to 4.");
}

export async function exportAs(
  format: FileFormat | FolderFormat,
  document: string | undefined,
  options: ManuscriptOptions & JobsOption,
): Promise<void> {
  const [{ findProject, runAll }, { writeManuscript }] = await Promise.all([
    import("./project.ts"),
    import("../project/manuscript.ts"),
  ]);
  const { paths, warnings } = await writeManuscript(
    findProject(document),
    format,
    options,
    runAll({ jobs: options.jobs }),
  );
  for (const warning of warnings) warn(describeProblem(warning));
  for (const path of paths) print(`Wrote ${path}`);
}
