import type { Claim, PrintedSpec } from "../config/claim.ts";
import { experimentsOf } from "../config/claim-needs.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { type Step, stepId } from "../config/step.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";

import { checkTable } from "../core/shape.ts";
import type { Finding, Observation, RecomputedCell, Verdict } from "../core/types.ts";
import type { Results } from "../runner/results.ts";
import { type AuditedCell, compareCells } from "./cells.ts";
import { accountForNumbers } from "./numbers.ts";
import type { Account, Unexamined } from "./pair.ts";
import { accountForFile } from "./printed/account.ts";
import { readPrinted } from "./printed/file.ts";
import { type Ours, oursAt, oursInOutput, oursOfCells } from "./recomputed.ts";
import { VERDICTS } from "./verdicts.ts";

export interface AuditedObservation extends Observation {
  claim: Claim;
  rule?: string;
}

export interface AuditedClaim extends AuditedObservation, Finding {
  cells?: AuditedCell[];
  unexamined?: Unexamined[];
}

/**
 * Gives a verdict to every claim, apart from observations and those whose step has failed.
 * With `problems`, a claim that is at fault is added to those, and the others still get their verdicts.
 */
export function audit(pipeline: Pipeline, results: Results, problems?: Problem[]): AuditedClaim[] {
  const judged = pipeline.claims.filter(({ isObservation }) => !isObservation);
  return examine(judged, results, (claim) => auditClaim(pipeline, claim, results), problems);
}

/** What each of our own observations found, apart from those whose step has failed. */
export function observe(pipeline: Pipeline, results: Results, problems?: Problem[]): AuditedObservation[] {
  const observations = pipeline.claims.filter(({ isObservation }) => isObservation);
  return examine(observations, results, (claim) => observed(claim, results), problems);
}

/** The steps to compute before an audit. */
export function stepsToAudit(pipeline: Pipeline): Step[] {
  const ids = new Set(pipeline.claims.flatMap(stepsBehind));
  return [...ids].flatMap((id) => pipeline.steps.get(id) ?? []);
}

function stepsBehind(claim: Claim): string[] {
  const { name, numbers, printed, unchecked } = claim;
  if (unchecked) return [];
  return numbers || printed?.against ? experimentsOf(claim) : [stepId("claim", name)];
}

function examine<T>(claims: Claim[], results: Results, examineOne: (claim: Claim) => T, gathered?: Problem[]): T[] {
  const problems = gathered ?? [];
  const examined = claims
    .filter((claim) => stepsBehind(claim).every((id) => results.has(id)))
    .flatMap((claim) => collect(problems, () => [examineOne(claim)], claim.locate()) ?? []);
  if (!gathered) throwIfAny(problems);
  return examined;
}

function auditClaim(pipeline: Pipeline, claim: Claim, results: Results): AuditedClaim {
  const { name, printed, numbers, unchecked, rule } = claim;
  if (unchecked) return { claim, verdict: "not-checkable", found: unchecked };
  if (printed || numbers) {
    const table = compareCells(
      claim,
      printed ? accountForPrinted(pipeline, claim, printed, results) : accountForNumbers(claim, results),
    );
    const correction = table.cells.some(({ corrected }) => corrected) ? claim.correction : undefined;
    return { claim, ...table, rule: [table.rule, rule].join(" ").trim(), correction };
  }
  const result = results.value(stepId("claim", name));
  const { verdict, correction = claim.correction, checks } = (result ?? {}) as Finding;
  if (!VERDICTS.includes(verdict)) {
    const remedy = `Return { verdict, found }: one of ${VERDICTS.join(", ")}, and a sentence with the recomputed value.`;
    throw new UserError({ cause: `The rule of "${name}" returned no finding.`, remedy });
  }
  if (verdict === "misprint") checkMisprint(name, correction, checks);
  return { ...observed(claim, results), verdict, correction: verdict === "misprint" ? correction : undefined };
}

/** As with `corrected`, the claim must fail as printed and hold as corrected. */
function checkMisprint(name: string, correction: string | undefined, checks: Finding["checks"]): void {
  const [asPrinted, corrected] = [checks?.asPrinted, checks?.corrected].map((own) => [own ?? []].flat());
  const faults: [found: boolean, cause: string][] = [
    [!correction, 'gives no "correction"'],
    [
      corrected.length === 0 || [...asPrinted, ...corrected].some((check) => typeof check !== "boolean"),
      "does not prove it",
    ],
    [!asPrinted.includes(false), "passes every check as printed"],
    [corrected.includes(false), "fails a check even as corrected"],
  ];
  const [, cause] = faults.find(([found]) => found) ?? [];
  if (!cause) return;
  const remedy =
    "Return correction, and checks: { asPrinted, corrected }: whether the claim holds each way, as true or false or a list of them.";
  throw new UserError({ cause: `The rule of "${name}" finds a misprint, but ${cause}.`, remedy });
}

function accountForPrinted(pipeline: Pipeline, claim: Claim, spec: PrintedSpec, results: Results): Account {
  return accountForFile(readPrinted(pipeline, claim, spec, results), claim, spec, oursFor(claim, spec, results));
}

function oursFor({ name }: Claim, { against, output }: PrintedSpec, results: Results): Ours {
  if (!against) return oursOfCells(results.value(stepId("claim", name)) as RecomputedCell[]);
  return output ? oursInOutput(results, against, output) : oursAt(results, against);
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
