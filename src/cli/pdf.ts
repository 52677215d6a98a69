import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  command(program, "pdf", "build, then print the report as one PDF with Chromium or Chrome", "pdf --output paper.pdf")
    .option("-o, --output <file>", "where to write it (default: site/report.pdf)")
    .option("--browser <path>", "the browser to use (default: CHROME_PATH, or the first one found)")
    .addOption(jobsOption())
    .action(async (options: JobsOption & { output?: string; browser?: string }) => {
      const [{ build, findRoot }, { findBrowser, printToPdf }] = await Promise.all([
        import("./site.ts"),
        import("../publish/pdf.ts"),
      ]);
      const root = findRoot();
      const browser = findBrowser(options.browser);
      const output = options.output ?? join(root, "site/report.pdf");
      writeFileSync(output, await printToPdf(await build(root, options), browser));
      print(`Wrote ${output}`);
    });
}
