import type { Command } from "commander";
import type { AuditedClaim, AuditedObservation, Tally } from "../audit/audit.ts";
import { type PaperReport, paperEntries } from "../audit/paper/report.ts";
import { type Basis, reviewEntries } from "../audit/review.ts";
import type { Claim } from "../config/claim.ts";
import { stepsUnder } from "../config/claim-needs.ts";
import { describeProblem, type Problem, throwIfAny } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { listed, wrapLines } from "../core/text.ts";
import { paperFor } from "../project/check/paper-for.ts";
import { reviewFor } from "../project/review/review-for.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print, textTable, warn } from "./output.ts";

export function register(program: Command): void {
  command(program, "audit", "give a verdict on every claim", "audit", "audit --json")
    .addOption(jobsOption())
    .option("--json", "print an entry for each claim and each printed cell")
    .action(runAudit);
}

async function runAudit({ jobs, json }: JobsOption & { json?: boolean }): Promise<void> {
  const [{ compute, openPipeline }, { audit, observe, stepsToAudit, tallies }, entries, record] = await Promise.all([
    import("./project.ts"),
    import("../audit/audit.ts"),
    import("../audit/entries.ts"),
    import("../record/record.ts"),
  ]);
  const pipeline = openPipeline();
  const recorded = record.readRecord(pipeline);
  const adopted = [...pipeline.steps.values()].filter(({ isAdopted }) => isAdopted);
  // Any step may be the source of a number in the paper.
  const needed = pipeline.papers.length > 0 ? [...pipeline.steps.values()] : [...adopted, ...stepsToAudit(pipeline)];
  const results = await compute(pipeline, needed, { jobs });
  const problems: Problem[] = [];
  const [audited, observed] = [audit(pipeline, results, problems), observe(pipeline, results, problems)];
  if (audited.length + observed.length === 0) throwIfAny(problems);
  const review = await reviewFor(pipeline, results);
  const paper = await paperFor(pipeline, results);
  const basisOf = (claim: Claim): Basis | undefined => review?.basisOf(stepsUnder(claim, pipeline.steps));
  const judged = [...entries.auditEntries(audited), ...reviewEntries(review), ...paperEntries(paper)];
  if (json) {
    const bases = new Map(audited.map(({ claim }) => [claim.name, basisOf(claim)]));
    const all = judged.map((entry) => (bases.get(entry.id) ? { ...entry, restsOn: bases.get(entry.id) } : entry));
    print(toJson([...all, ...observed.map(entries.observationEntry)], 2));
  } else {
    const tally = tallies(audited).flatMap(counts).join(", ") || "none";
    if (review) print([...(await import("./review.ts")).reviewLines(review), "\n"].join("\n").trimStart());
    if (paper) print(`${paperTable(paper)}\n`);
    if (pipeline.claims.length > 0) print(`${claimTable([...audited, ...observed], basisOf)}\n\nClaims: ${tally}.`);
    else if (!paper) print("The pipeline declares no claims.");
  }
  for (const warning of paper?.warnings ?? []) warn(describeProblem(warning));
  throwIfAny(problems);
  record.checkVerdicts(pipeline, recorded, judged);
}

function paperTable({ parts }: PaperReport): string {
  const rows = parts.map(({ name, verdict, counts, numbers, steps }) => [
    name,
    verdict,
    `${counts.reproduced} of ${numbers.length}`,
    listed(
      steps.map(({ id, script }) => script ?? id),
      3,
    ),
  ]);
  return `${textTable([["paper", "verdict", "reproduced", "script"], ...rows])}\n\nFor its numbers, run: recount check`;
}

function counts({ verdict, outright, assuming }: Tally): string[] {
  return [
    ...(outright > 0 ? [`${outright} ${verdict}`] : []),
    ...(assuming > 0 ? [`${assuming} ${verdict} with an assumption`] : []),
  ];
}

function claimTable(
  items: (AuditedObservation & Partial<AuditedClaim>)[],
  basisOf: (claim: Claim) => Basis | undefined,
): string {
  const nameWidth = Math.max(...items.map(({ claim }) => claim.name.length));
  const width = Math.max(40, (process.stdout.columns ?? 120) - nameWidth - "not-reproduced".length - 5);
  const restsOn = (claim: Claim): string | undefined => {
    const { data = [], results = [] } = basisOf(claim) ?? {};
    return data.length + results.length > 0 ? `Rests on the shipped ${listed([...results, ...data])}.` : undefined;
  };
  const rows = items.flatMap(({ claim, claim: { name, assumes }, verdict = "(observation)", found, correction }) =>
    [found, correction && `Correction: ${correction}`, assumes && `Assumes: ${assumes}`, restsOn(claim)]
      .flatMap((text) => (text ? wrapLines(text.trim(), width) : []))
      .map((line, index) => (index === 0 ? [name, verdict, line] : ["", "", line])),
  );
  return textTable([["claim", "verdict", "recomputed"], ...rows]);
}
