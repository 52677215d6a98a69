import type { Claim, PrintedSpec } from "../config/claim.ts";
import { experimentsOf } from "../config/claim-needs.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { type Step, stepId } from "../config/step.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { readNamedFile } from "../core/files.ts";
import { checkTable } from "../core/shape.ts";
import type { Finding, Observation, RecomputedCell, Verdict } from "../core/types.ts";
import type { Results } from "../runner/results.ts";
import { type AuditedCell, compareCells } from "./cells.ts";
import type { Pair } from "./pair-cell.ts";
import { knownNames, pairNumbers, pairTable } from "./pairs.ts";
import { readPrintedTable } from "./printed/table.ts";
import { type RecomputedTable, tableAt, tableInOutput, tableOfCells } from "./recomputed.ts";
import { VERDICTS } from "./verdicts.ts";

export { VERDICTS };

export interface AuditedObservation extends Observation {
  claim: Claim;
  rule?: string;
}

export interface AuditedClaim extends AuditedObservation, Finding {
  cells?: AuditedCell[];
}

/** Gives a verdict to every claim, apart from observations and those whose step has failed. */
export function audit(pipeline: Pipeline, results: Results): AuditedClaim[] {
  const judged = pipeline.claims.filter(({ isObservation }) => !isObservation);
  return examine(pipeline, judged, results, (claim) => auditClaim(pipeline.root, claim, results));
}

/** What each of our own observations found, apart from those whose step has failed. */
export function observe(pipeline: Pipeline, results: Results): AuditedObservation[] {
  const observations = pipeline.claims.filter(({ isObservation }) => isObservation);
  return examine(pipeline, observations, results, (claim) => observed(claim, results));
}

/** The steps to compute before an audit. */
export function stepsToAudit(pipeline: Pipeline): Step[] {
  const ids = new Set(pipeline.claims.flatMap((claim) => stepsBehind(pipeline, claim)));
  return [...ids].flatMap((id) => pipeline.steps.get(id) ?? []);
}

function stepsBehind({ outputs }: Pipeline, claim: Claim): string[] {
  const { name, numbers, printed, unchecked } = claim;
  if (unchecked) return [];
  const ours = numbers || printed?.against ? experimentsOf(claim) : [stepId("claim", name)];
  // A script may extract the printed table, and a copy on disk must not be read in its place.
  const extractor = printed && outputs.at(printed.file)?.step.id;
  return extractor ? [...ours, extractor] : ours;
}

function examine<T>(pipeline: Pipeline, claims: Claim[], results: Results, examineOne: (claim: Claim) => T): T[] {
  const problems: Problem[] = [];
  const examined = claims
    .filter((claim) => stepsBehind(pipeline, claim).every((id) => results.has(id)))
    .flatMap((claim) => collect(problems, () => [examineOne(claim)], claim.locate()) ?? []);
  throwIfAny(problems);
  return examined;
}

function auditClaim(root: string, claim: Claim, results: Results): AuditedClaim {
  const { name, printed, numbers, unchecked, rule } = claim;
  if (unchecked) return { claim, verdict: "not-checkable", found: unchecked };
  if (printed || numbers) {
    const table = compareCells(
      claim,
      printed ? pairPrinted(root, claim, printed, results) : pairNumbers(claim, results),
    );
    const correction = table.cells.some(({ corrected }) => corrected) ? claim.correction : undefined;
    return { claim, ...table, rule: [table.rule, rule].join(" ").trim(), correction };
  }
  const result = results.value(stepId("claim", name));
  const { verdict, correction = claim.correction } = (result ?? {}) as Finding;
  if (!VERDICTS.includes(verdict)) {
    const remedy = `Return { verdict, found }: one of ${VERDICTS.join(", ")}, and a sentence with the recomputed value.`;
    throw new UserError({ cause: `The rule of "${name}" returned no finding.`, remedy });
  }
  return { ...observed(claim, results), verdict, correction: verdict === "misprint" ? correction : undefined };
}

function pairPrinted(root: string, claim: Claim, spec: PrintedSpec, results: Results): Pair[] {
  const { file, against, output } = spec;
  const bytes = results.readFile(file) ?? readNamedFile(root, file, claim.locate("printed"));
  const pairWith = (ours: RecomputedTable, keys: string[] = spec.keys): Pair[] =>
    pairTable(claim, { ...spec, keys }, readPrintedTable(bytes, file, knownNames(spec, ours)), ours);
  if (against) return pairWith(output ? tableInOutput(results, against, output) : tableAt(results, against));
  const cells = results.value(stepId("claim", claim.name)) as RecomputedCell[];
  return pairWith(tableOfCells(cells), spec.keys.length > 0 ? spec.keys : Object.keys(cells[0]?.row ?? {}));
}

function observed(claim: Claim, results: Results): AuditedObservation {
  const { name, rule } = claim;
  const { found, table } = results.value<Observation>(stepId("claim", name)) ?? {};
  if (typeof found !== "string" || found === "") {
    const remedy = 'Return "found", a sentence with the recomputed value.';
    throw new UserError({ cause: `The rule of "${name}" returned no finding.`, remedy });
  }
  if (/\b(NaN|undefined)\b/.test(found)) {
    const remedy = "A value is missing; check the rule.";
    throw new UserError({ cause: `The rule of "${name}" found: ${found}`, remedy });
  }
  if (table) checkTable(table);
  return { claim, found, table, rule };
}

export interface Tally {
  verdict: Verdict;
  /** The claims that have this verdict with nothing assumed. */
  outright: number;
  /** Those that have it given what they assume. */
  assuming: number;
}

/** How many claims have each verdict, leaving out the verdicts that none has. */
export function tallies(audited: AuditedClaim[]): Tally[] {
  return VERDICTS.flatMap((verdict) => {
    const claims = audited.filter((item) => item.verdict === verdict);
    const assuming = claims.filter(({ claim }) => claim.assumes).length;
    return claims.length > 0 ? { verdict, outright: claims.length - assuming, assuming } : [];
  });
}
