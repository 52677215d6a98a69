import type { Command } from "commander";
import { counted } from "../core/text.ts";
import type { ArchiveOptions } from "../project/archive/archive.ts";
import { command, documentArgument, type JobsOption, jobsOption } from "./options.ts";
import { print, warn } from "./output.ts";

export function register(program: Command): void {
  command(program, "archive", "build, then write one zip for a data repository", "archive --output replication.zip")
    .addArgument(documentArgument())
    .option("-o, --output <file>", "where to write it (default: site/archive.zip)")
    .option("--include-ignored", "also include the project's private files")
    .addOption(jobsOption())
    .action(archive);
}

async function archive(document: string | undefined, options: ArchiveOptions & JobsOption): Promise<void> {
  const [{ findProject, runAll }, { archiveProject }] = await Promise.all([
    import("./project.ts"),
    import("../project/archive/archive.ts"),
  ]);
  const { path, withheld, missing } = await archiveProject(
    findProject(document),
    options,
    runAll({ jobs: options.jobs }),
  );
  if (withheld.length > 0) {
    warn(
      [`Left out ${counted(withheld.length, "private file")}, which the README does not name:`, ...withheld].join(
        "\n  ",
      ),
    );
  }
  if (missing.length > 0)
    warn(`A rebuild needs ${missing.join(", ")}. --include-ignored adds those within the project.`);
  print(`Wrote ${path}`);
}
