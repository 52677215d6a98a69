import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { counted } from "../core/text.ts";
import type { Comparison } from "../record/compare.ts";
import { fails, STATUSES } from "../record/compare-values.ts";
import { command, documentArgument, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";
import { print, textTable, warn } from "./output.ts";

interface Options extends JobsOption, OnOption {
  update?: boolean;
  json?: boolean;
}

const MOST_REPLACED_LISTED = 10;

export function register(program: Command): void {
  const description = "recompute everything, and compare with the committed record and the cache";
  command(program, "verify", description, "verify", "verify --update", "verify paper.qmd")
    .addArgument(documentArgument())
    .option("--update", "write the record instead")
    .addOption(jobsOption())
    .addOption(onOption())
    .option("--json", "print each comparison")
    .action(verify);
}

async function verify(document: string | undefined, { update, jobs, on, json }: Options): Promise<void> {
  const [{ compute, openPipeline, runAll }, { commandOn, recordFileOf }, { VERSION }, project] = await Promise.all([
    import("./project.ts"),
    import("../config/root.ts"),
    import("../record/record.ts"),
    import("../project/verify.ts"),
  ]);
  const pipeline = openPipeline(document);
  const [file, updating] = [recordFileOf(pipeline), commandOn(pipeline, "recount verify --update")];
  const recorded = update ? undefined : project.requireRecord(pipeline);
  const results = await compute(pipeline, [...pipeline.steps.values()], { jobs, on, forces: () => true });
  const replaced = project.replacedInCache(results);
  if (replaced.length > 0) {
    const heading = `The cache held other results for ${counted(replaced.length, "task")}, and now holds the new ones:`;
    warn([heading, ...replaced.slice(0, MOST_REPLACED_LISTED)].join("\n  "));
  }

  const run = await project.examineRun(pipeline, results);
  const comparisons = recorded ? await project.verifyRun(recorded, run, runAll({ jobs, on })) : [];
  if (recorded && recorded.version < VERSION) {
    warn(
      `The record has version ${recorded.version}, which leaves out headings, logs and linked data. To cover them: ${updating}`,
    );
  }
  if (recorded) print(json ? toJson(comparisons, 2) : summary(comparisons));
  else {
    const { hashes, verdicts } = await project.updateRecord(run);
    print(`Recorded ${counted(hashes.size, "result")} and ${counted(verdicts.size, "verdict")} in ${file}.`);
  }
  if (await project.refreshSite(pipeline, results)) warn("site/dist shows the recomputed results.");
  if (!comparisons.some(fails)) return;
  throw new UserError({
    place: { file },
    cause: "The recomputed values differ from the record.",
    remedy: `${adviceOn(comparisons)} ${updating}`,
  });
}

/** Leads up to the command that updates the record. */
function adviceOn(comparisons: Comparison[]): string {
  const has = (wanted: Comparison["status"]): boolean => comparisons.some(({ status }) => status === wanted);
  if (has("not reproducible"))
    return "Set a seed where two runs disagree, or stop them printing how long they took. Then run:";
  return has("different")
    ? "If the change is meant, accept it with:"
    : "Other fonts can cause this, and so can a package that computes otherwise. If each still looks right, accept it with:";
}

function summary(comparisons: Comparison[]): string {
  const count = (test: (comparison: Comparison) => boolean): number => comparisons.filter(test).length;
  const [results, verdicts, observations] = ["result", "verdict", "observation"].map((noun) =>
    count(({ kind }) => kind === noun),
  );
  const scope =
    observations === 0
      ? `${counted(results, "result")} and ${counted(verdicts, "verdict")}`
      : `${counted(results, "result")}, ${counted(verdicts, "verdict")} and ${counted(observations, "observation")}`;
  const tally = STATUSES.flatMap((wanted) => {
    const having = count(({ status }) => status === wanted);
    return having > 0 ? `${having} ${wanted}` : [];
  });
  const changed = comparisons.filter(({ status }) => status !== "identical");
  const table = textTable(changed.map(({ status, name, detail = "" }) => [status, name, detail]));
  return `${table}\nCompared ${scope}: ${tally.join(", ") || "nothing"}.`.trimStart();
}
