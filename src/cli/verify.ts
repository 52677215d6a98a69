import type { Command } from "commander";
import type { Comparison } from "../audit/compare.ts";
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { counted, print, textTable } from "./output.ts";

interface Options extends JobsOption {
  update?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  const description = "recompute without the cache, and compare with the committed record";
  command(program, "verify", description, "verify", "verify --update")
    .option("--update", "write the record instead")
    .addOption(jobsOption())
    .option("--json", "print each comparison")
    .action(verify);
}

async function verify({ update, jobs, json }: Options): Promise<void> {
  const [{ compute, openPipeline, stepsOfKind }, { audit }, { compareRecords }, record] = await Promise.all([
    import("./project.ts"),
    import("../audit/audit.ts"),
    import("../audit/compare.ts"),
    import("../audit/record.ts"),
  ]);
  const pipeline = openPipeline();
  const place = { file: record.RECORD_FILE };
  const recorded = update ? undefined : record.readRecord(pipeline.root);
  if (!update && !recorded) {
    throw new UserError({ place, cause: "There is no record yet.", remedy: "Write it with: recount verify --update" });
  }
  const outcomes = await compute(pipeline, stepsOfKind(pipeline, "experiment", "claim"), { jobs, forces: () => true });
  const now = record.toRecord(outcomes, audit(pipeline, outcomes));
  const scope = `${counted(now.results.size, "result")} and ${counted(now.verdicts.size, "verdict")}`;
  if (!recorded) {
    record.writeRecord(pipeline.root, now);
    return print(`Recorded ${scope} in ${place.file}.`);
  }
  const comparisons = compareRecords(recorded, now);
  print(json ? toJson(comparisons, 2) : summary(comparisons, scope));
  if (comparisons.some(({ status }) => status === "different")) {
    const remedy = "If the change is meant, accept it with: recount verify --update";
    throw new UserError({ place, cause: "The recomputed values differ from the record.", remedy });
  }
}

function summary(comparisons: Comparison[], scope: string): string {
  const changed = comparisons.filter(({ status }) => status !== "identical");
  const tally = ["identical", "within rounding", "different"].flatMap((wanted) => {
    const count = comparisons.filter(({ status }) => status === wanted).length;
    return count > 0 ? `${count} ${wanted}` : [];
  });
  const table = textTable(changed.map(({ status, name, detail = "" }) => [status, name, detail]));
  return `${table}\nCompared ${scope}: ${tally.join(", ") || "nothing"}.`.trimStart();
}
