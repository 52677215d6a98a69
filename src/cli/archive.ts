import type { Command } from "commander";
import type { ArchiveOptions } from "../project/archive.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { counted, print, warn } from "./output.ts";

export function register(program: Command): void {
  command(program, "archive", "build, then write one zip for a data repository", "archive --output replication.zip")
    .option("-o, --output <file>", "where to write it (default: site/archive.zip)")
    .option("--include-ignored", "also include the files that git ignores")
    .addOption(jobsOption())
    .action(archive);
}

async function archive(options: ArchiveOptions & JobsOption): Promise<void> {
  const [{ findRoot }, { runWithProgress }, { archiveProject }] = await Promise.all([
    import("../config/root.ts"),
    import("./project.ts"),
    import("../project/archive.ts"),
  ]);
  const { path, withheld } = await archiveProject(findRoot(), options, (pipeline) =>
    runWithProgress(pipeline, [...pipeline.steps.values()], { jobs: options.jobs }),
  );
  if (withheld.length > 0)
    warn(`Left out ${counted(withheld.length, "private file")}; the README lists each with its hash.`);
  const needed = withheld.filter(({ isNeeded }) => isNeeded).map((file) => file.path);
  if (needed.length > 0) warn(`A rebuild needs ${needed.join(", ")}. --include-ignored adds those within the project.`);
  print(`Wrote ${path}`);
}
