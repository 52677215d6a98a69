import type { Command } from "commander";
import { counted } from "../core/text.ts";
import type { Adoption, AdoptObserver } from "../project/adopt/adopt.ts";
import { command } from "./options.ts";
import { print, textTable, warn } from "./output.ts";
import { EXIT_CODES } from "./signals.ts";

export function register(program: Command): void {
  const description = "run someone's scripts on a copy, and write a pipeline and a first page for them";
  const examples = ['adopt R/01_clean.R R/02_fit.R "python3 sim.py --runs 100"', "adopt run_all.sh"];
  command(program, "adopt <scripts...>", description, ...examples).action(async (lines: string[]) => {
    const { adopt } = await import("../project/adopt/adopt.ts");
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
      const reading = read ? `read ${counted(read.length, "file")} and ` : "";
      warn(`      ${reading}wrote ${counted(written.length, "file")}, in ${seconds} s`);
    },
  };
}

function summary({ files, steps, copies, withheld }: Adoption): string {
  const namedOutputs = steps.flatMap((step) => step.namedOutputs);
  const count = (kind: string): string =>
    counted(namedOutputs.filter((one) => one.kind === kind && one.isShown).length, kind);
  const lines: string[] = [];
  if (copies.length > 0) {
    const rows = copies.map(({ path, status, detail = "" }) => [`  ${path}`, status, detail]);
    lines.push("Ours, beside the package's own copies:", textTable(rows), "");
  }
  if (withheld.length > 0) {
    lines.push(
      "These outputs may hold private data, and are not on the page. To publish one, add its line to content/index.md:",
      textTable(withheld.map(({ path, line }) => [`  ${path}`, line])),
    );
    const table = namedOutputs.find(({ kind, isShown }) => kind === "table" && !isShown);
    if (table)
      lines.push(
        `To show ${table.path} as a table instead, write ::: {#tbl-${table.name}}, a caption, and :::, on three lines.`,
      );
    lines.push("");
  }
  for (const { scripts, shared } of steps.filter((step) => step.shared.length > 0)) {
    const names = scripts.map(({ line }) => line).join(", ");
    lines.push(`${names} are one step, as more than one writes ${shared.join(", ")}.`);
  }
  for (const { scripts } of steps.filter(({ entry }) => entry.stdout)) {
    lines.push(
      `${scripts[0].line} wrote no file. If it skips what is up to date, as make does, adopt it with make -B or the like.`,
    );
  }
  if (steps.some(({ entry }) => !entry.inputs)) {
    lines.push(
      'This disk keeps no access times, so reads could not be seen: each step depends on the whole folder. List its "inputs" to narrow that.',
    );
  }
  return [
    ...lines,
    `Wrote ${files.join(" and ")}, with ${counted(steps.length, "step")}, ${count("figure")} and ${count("table")}.`,
    "The page shows every picture, so check that none is private.",
    "Next, run recount build, or add the paper's numbers under claims and run recount audit.",
  ].join("\n");
}
