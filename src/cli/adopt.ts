import type { Command } from "commander";
import { counted, listed } from "../core/text.ts";
import type { Adoption, AdoptObserver } from "../project/adopt/adopt.ts";
import { command } from "./options.ts";
import { print, warn } from "./output.ts";
import { EXIT_CODES } from "./signals.ts";

export function register(program: Command): void {
  const description = "run someone's package on a copy, and write a pipeline and an editor's report for it";
  const examples = ["adopt", 'adopt R/01_clean.R R/02_fit.R "python3 sim.py --runs 100"', "adopt Makefile"];
  command(program, "adopt [scripts...]", description, ...examples)
    .option("--once", "leave out the second run, which finds the results that are unseeded")
    .action(async (lines: string[], { once }: { once?: boolean }) => {
      const { adopt } = await import("../project/adopt/adopt.ts");
      // Leaving by exit, rather than by the signal, ends the script and removes its copy.
      for (const [signal, code] of Object.entries(EXIT_CODES)) process.once(signal, () => process.exit(code));
      print(await summary(await adopt(process.cwd(), lines, { once, observer: progress })));
    });
}

let running: string | undefined;

const progress: AdoptObserver = {
  chose: ({ scripts, what }) => warn(`Chose ${what}: ${scripts.join(", ")}`),
  lacks(missing) {
    for (const { what, names, command } of missing) {
      warn(`${what} that are not installed: ${names.join(", ")}${command ? `\n  Install them with: ${command}` : ""}`);
    }
    if (missing.length > 0)
      warn("A script that needs one will fail, which is a finding. Once it is installed, adopt again.");
  },
  started({ line }, why) {
    if (line !== running) warn(line);
    if (why || line === running) warn(`  again${why ? `, ${why}` : ""}`);
    running = line;
  },
  ended({ footprint, files, failures }, seconds) {
    const [read, written] = [footprint.read, Object.keys(files)].map(({ length }) => counted(length, "file"));
    warn(
      `  ${failures.length > 0 ? "failed" : "ran"} in ${seconds.toFixed(1)} s, reading ${read} and writing ${written}`,
    );
  },
  repeats: (names) => warn(`Running ${listed(names, 5)} a second time, to find what is unseeded`),
  log: (text) => warn(text.trimEnd()),
};

async function summary({ files, steps, review, lineToAdd }: Adoption): Promise<string> {
  const { reviewLines, titled } = await import("./review.ts");
  const runs = review.runs.filter(({ step }) => steps.includes(step.id));
  const outputs = review.outputs.filter(({ step }) => steps.includes(step.id));
  const patched = [...new Set(review.changes.map(({ file }) => file))];
  const figures = outputs.filter(({ pictures }) => pictures.length > 0).length;
  return [
    ...reviewLines({ runs, outputs }),
    ...titled("Changed, in the copy alone:", patched.length > 0 ? [`  ${listed(patched)}`] : []),
    ...titled("No step runs:", review.notRun.length > 0 ? [`  ${listed(review.notRun)}`] : []),
    "",
    `Wrote ${files.join(", ")}, with ${counted(steps.length, "step")} and ${counted(figures, "figure")}.`,
    ...(lineToAdd ? [`To show the editor's report, put this line in a page: ${lineToAdd}`] : []),
    "Next, run recount build for the report, as a site, a PDF and a Word file.",
  ]
    .join("\n")
    .trimStart();
}
