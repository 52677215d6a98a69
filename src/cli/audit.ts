import type { Command } from "commander";
import type { AuditedClaim } from "../audit/audit.ts";
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { wrap } from "../core/wrap.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print, textTable } from "./output.ts";

const MOST_CHANGES_LISTED = 20;

export function register(program: Command): void {
  command(program, "audit", "give a verdict on every claim", "audit", "audit --json")
    .addOption(jobsOption())
    .option("--json", "print an entry for each claim and each printed cell")
    .action(async ({ jobs, json }: JobsOption & { json?: boolean }) => {
      const [{ compute, openToCompute, stepsOfKind }, { audit, auditEntries, tally }, record] = await Promise.all([
        import("./project.ts"),
        import("../audit/audit.ts"),
        import("../audit/record.ts"),
      ]);
      const pipeline = openToCompute(jobs);
      const recorded = record.readRecord(pipeline.root);
      const audited = audit(pipeline, await compute(pipeline, stepsOfKind(pipeline, "claim"), { jobs }));
      const counts = tally(audited).map(([verdict, count]) => `${count} ${verdict}`);
      if (json) print(toJson(auditEntries(audited), 2));
      else if (audited.length === 0) print("The pipeline declares no claims.");
      else print(`${claimTable(audited)}\n\nClaims: ${counts.join(", ")}.`);

      const changes = record.changedVerdicts(recorded, audited);
      if (changes.length === 0) return;
      throw new UserError({
        place: { file: record.RECORD_FILE },
        cause: [
          `Verdicts that differ from the record: ${changes.length}.`,
          ...changes.slice(0, MOST_CHANGES_LISTED),
        ].join("\n  "),
        remedy: "If the change is meant, accept it with: recount verify --update",
      });
    });
}

function claimTable(audited: AuditedClaim[]): string {
  const nameWidth = Math.max(...audited.map(({ claim }) => claim.name.length));
  const width = Math.max(40, (process.stdout.columns ?? 120) - nameWidth - "not-reproduced".length - 5);
  const rows = audited.flatMap(({ claim, verdict, found }) =>
    wrap(found, width).map((line, index) => (index === 0 ? [claim.name, verdict, line] : ["", "", line])),
  );
  return textTable([["claim", "verdict", "recomputed"], ...rows]);
}
