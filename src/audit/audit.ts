import type { Claim } from "../config/claim.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { stepId } from "../config/step.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { readNamedFile } from "../core/files.ts";
import { checkTable } from "../core/shape.ts";
import type { Finding, RecomputedCell, Verdict } from "../core/types.ts";
import type { Results } from "../runner/results.ts";
import { type AuditedCell, compareCells } from "./cells.ts";
import { readPrintedTable } from "./printed-table.ts";

export const VERDICTS: Verdict[] = ["reproduced", "partly", "plausible", "not-reproduced", "not-checkable"];

export interface AuditedClaim extends Finding {
  claim: Claim;
  rule?: string;
  cells?: AuditedCell[];
}

/** Gives a verdict to every claim, apart from those whose step has failed. */
export function audit({ root, claims }: Pipeline, results: Results): AuditedClaim[] {
  const problems: Problem[] = [];
  const hasResult = ({ name, unchecked }: Claim): unknown => unchecked ?? results.has(stepId("claim", name));
  const audited = claims
    .filter(hasResult)
    .flatMap((claim) => collect(problems, () => auditClaim(root, claim, results), claim.locate()) ?? []);
  throwIfAny(problems);
  return audited;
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
  const { verdict, found, table } = (result ?? {}) as Finding;
  if (!VERDICTS.includes(verdict) || typeof found !== "string" || found === "") {
    const remedy = `Return { verdict, found }: one of ${VERDICTS.join(", ")}, and a sentence with the recomputed value.`;
    throw new UserError({ cause: `The rule of "${name}" returned no finding.`, remedy });
  }
  if (/\b(NaN|undefined)\b/.test(found)) {
    throw new UserError({
      cause: `The rule of "${name}" found: ${found}`,
      remedy: "A value is missing; check the rule.",
    });
  }
  if (table) checkTable(table);
  return { claim, verdict, found, table, rule };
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
