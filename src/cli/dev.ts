import type { Command } from "commander";
import { command, documentArgument, type JobsOption, jobsOption, wholeNumber } from "./options.ts";
import { print, warn } from "./output.ts";
import { EXIT_CODES } from "./signals.ts";

export function register(program: Command): void {
  command(
    program,
    "dev",
    "preview the report, rebuilding and reloading as you edit",
    "dev --port 4000",
    "dev paper.qmd",
  )
    .addArgument(documentArgument())
    .option("-p, --port <n>", "the port on 127.0.0.1; 0 takes any free one", wholeNumber(0, 65535), 4173)
    .addOption(jobsOption())
    .action(async (document: string | undefined, { port, jobs }: JobsOption & { port: number }) => {
      const [{ findProject }, { showWarnings }, { DevServer }, { Progress }] = await Promise.all([
        import("./project.ts"),
        import("./site.ts"),
        import("../project/dev/server.ts"),
        import("./progress.ts"),
      ]);
      const server = new DevServer(findProject(document), {
        jobs,
        observe: () => new Progress(),
        say: warn,
        built(warnings) {
          showWarnings(warnings);
          warn("The site is up to date.");
        },
      });
      print(`Serving ${await server.listen(port)} until you press Ctrl-C.`);
      for (const signal of Object.keys(EXIT_CODES))
        process.once(signal, () => server.stop().then(() => process.exit()));
      await server.start();
    });
}
