import type { Claim } from "../config/claim.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { stepId } from "../config/step.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { readNamedFile } from "../core/files.ts";
import { checkTable } from "../core/shape.ts";
import type { Finding, Observation, RecomputedCell, Verdict } from "../core/types.ts";
import type { Results } from "../runner/results.ts";
import { type AuditedCell, compareCells } from "./cells.ts";
import { readPrintedTable } from "./printed-table.ts";

export const VERDICTS: Verdict[] = ["reproduced", "plausible", "misprint", "partly", "not-reproduced", "not-checkable"];

export interface AuditedObservation extends Observation {
  claim: Claim;
  rule?: string;
}

export interface AuditedClaim extends AuditedObservation, Finding {
  cells?: AuditedCell[];
}

/** Gives a verdict to every claim, apart from observations and those whose step has failed. */
export function audit({ root, claims }: Pipeline, results: Results): AuditedClaim[] {
  const judged = claims.filter(({ isObservation }) => !isObservation);
  return examine(judged, results, (claim) => auditClaim(root, claim, results));
}

/** What each of our own observations found, apart from those whose step has failed. */
export function observe({ claims }: Pipeline, results: Results): AuditedObservation[] {
  const observations = claims.filter(({ isObservation }) => isObservation);
  return examine(observations, results, (claim) => observed(claim, results));
}

function examine<T>(claims: Claim[], results: Results, examineOne: (claim: Claim) => T): T[] {
  const problems: Problem[] = [];
  const examined = claims
    .filter(({ name, unchecked }) => unchecked ?? results.has(stepId("claim", name)))
    .flatMap((claim) => collect(problems, () => [examineOne(claim)], claim.locate()) ?? []);
  throwIfAny(problems);
  return examined;
}

function auditClaim(root: string, claim: Claim, results: Results): AuditedClaim {
  const { name, printed, unchecked, rule } = claim;
  if (unchecked) return { claim, verdict: "not-checkable", found: unchecked };
  const result = results.value(stepId("claim", name));
  if (printed) {
    const bytes = readNamedFile(root, printed.file, claim.locate("printed"));
    const cells = readPrintedTable(bytes, printed.file, printed.keys);
    const table = compareCells(cells, result as RecomputedCell[], printed.keys);
    return { claim, ...table, rule: [table.rule, rule].join(" ").trim() };
  }
  const { verdict, correction = claim.correction } = (result ?? {}) as Finding;
  if (!VERDICTS.includes(verdict)) {
    const remedy = `Return { verdict, found }: one of ${VERDICTS.join(", ")}, and a sentence with the recomputed value.`;
    throw new UserError({ cause: `The rule of "${name}" returned no finding.`, remedy });
  }
  return { ...observed(claim, results), verdict, correction: verdict === "misprint" ? correction : undefined };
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

export interface AuditEntry {
  id: string;
  verdict: Verdict;
}

/** One entry for each claim, and one for each printed cell. */
export function auditEntries(audited: AuditedClaim[]): AuditEntry[] {
  return audited.flatMap(({ claim: { name, source, says, evidence }, verdict, found, rule, cells = [] }) => [
    { id: name, verdict, source, says, rule, found, evidence },
    ...cells.map(({ verdict, ...cell }) => {
      const row = Object.entries(cell.row).map(([key, value]) => `${key}=${value}`);
      return { id: `${name}[${[...row, cell.column]}]`, verdict, claim: name, ...cell };
    }),
  ]);
}

/** How many have each verdict, leaving out the verdicts that none has. */
export function tally(judged: { verdict: Verdict }[]): [Verdict, number][] {
  return VERDICTS.map((verdict): [Verdict, number] => [
    verdict,
    judged.filter((item) => item.verdict === verdict).length,
  ]).filter(([, count]) => count > 0);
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
