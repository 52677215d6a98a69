import type { Command } from "commander";
import type { Adoption, AdoptObserver } from "../adopt/adopt.ts";
import { command } from "./options.ts";
import { counted, print, textTable, warn } from "./output.ts";
import { EXIT_CODES } from "./signals.ts";

export function register(program: Command): void {
  const description = "run someone's scripts on a copy, and write a pipeline and a first page for them";
  const examples = ['adopt R/01_clean.R R/02_fit.R "python3 sim.py --runs 100"', "adopt run_all.sh"];
  command(program, "adopt <scripts...>", description, ...examples).action(async (lines: string[]) => {
    const { adopt } = await import("../adopt/adopt.ts");
    // Leaving by exit, rather than by the signal, removes the copy.
    for (const [signal, code] of Object.entries(EXIT_CODES)) process.once(signal, () => process.exit(code));
    print(summary(await adopt(process.cwd(), lines, progress(lines.length))));
  });
}

function progress(total: number): AdoptObserver {
  let began = 0;
  return {
    started(line, index) {
      began = performance.now();
      warn(`[${index + 1}/${total}] ${line}`);
    },
    retries: (why) => warn(`      again, ${why}`),
    ended({ read, written }) {
      const seconds = ((performance.now() - began) / 1000).toFixed(1);
      warn(
        `      ${read ? `read ${counted(read.length, "file")} and ` : ""}wrote ${counted(written.length, "file")}, in ${seconds} s`,
      );
    },
  };
}

function summary({ files, steps, copies }: Adoption): string {
  const count = (kind: string): string =>
    counted(steps.flatMap(({ exhibits }) => exhibits).filter((exhibit) => exhibit.kind === kind).length, kind);
  const merged = steps.filter(({ shared }) => shared.length > 0);
  return [
    copies.length > 0 &&
      `Ours, beside the package's own copies:\n${textTable(copies.map(({ path, status, detail = "" }) => [`  ${path}`, status, detail]))}\n`,
    ...merged.map(
      ({ scripts, shared }) =>
        `${scripts.map(({ line }) => line).join(", ")} are one step, as more than one writes ${shared.join(", ")}.`,
    ),
    ...steps
      .filter(({ entry }) => entry.stdout)
      .map(
        ({ scripts }) =>
          `${scripts[0].line} wrote no file. If it skips what is up to date, as make does, adopt it with make -B or the like.`,
      ),
    steps.some(({ entry }) => !entry.inputs) &&
      'This disk keeps no access times, so reads could not be seen: each step depends on the whole folder. List its "inputs" to narrow that.',
    `Wrote ${files.join(" and ")}, with ${counted(steps.length, "step")}, ${count("figure")} and ${count("table")}.`,
    "The page will publish those, so check that none is private data.",
    "Next, run recount build, or add the paper's numbers under claims and run recount audit.",
  ]
    .filter(Boolean)
    .join("\n");
}
