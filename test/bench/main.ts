// npm run bench -- [--alone] [GROUP…]. Runs from the repository's root, and prints Markdown.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { withScratch } from "../../src/core/folder.ts";
import { Bench, printRow } from "./bench.ts";
import { check } from "./check.ts";
import { csv } from "./csv.ts";
import { document, pages } from "./document.ts";
import { figures } from "./figures.ts";
import { files } from "./files.ts";
import { library } from "./library.ts";
import { manuscript } from "./manuscript.ts";
import { printed } from "./printed.ts";
import { report } from "./report.ts";
import { scale } from "./scale.ts";
import { slurm } from "./slurm.ts";
import { advise, tables } from "./statistics.ts";

const usual = {
  report,
  document,
  pages,
  manuscript,
  files,
  figures,
  csv,
  printed,
  check,
  scale,
  advise,
  tables,
  library,
};
const groups = { ...usual, slurm };
const { values, positionals } = parseArgs({
  args: process.argv.slice(2),
  allowPositionals: true,
  options: { alone: { type: "boolean", default: false } },
});
const unknown = positionals.find((name) => !(name in groups));
if (unknown) throw new Error(`There is no group "${unknown}". Choose from: ${Object.keys(groups).join(", ")}.`);

process.stdout.write(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}.\n`);
await withScratch(async (scratch) => {
  const bench = new Bench(scratch, !values.alone);
  for (const name of positionals.length > 0 ? positionals : Object.keys(usual)) {
    process.stdout.write(`\n## ${name}\n\n`);
    printRow(["Case", "Time", "Memory", "Beside", "Ratio", "Target"]);
    printRow(["---", "--:", "--:", "---", "---", "---"]);
    await groups[name](bench);
  }
});
