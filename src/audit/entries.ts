import type { Verdict } from "../core/types.ts";
import type { AuditedClaim, AuditedObservation } from "./audit.ts";
import type { AuditedCell } from "./cells.ts";

export interface AuditEntry {
  id: string;
  verdict: Verdict;
  /** For a printed cell: the claim that it belongs to. */
  claim?: string;
}

/** One entry for each claim, and one for each printed cell. */
export function auditEntries(audited: AuditedClaim[]): AuditEntry[] {
  return audited.flatMap(({ claim, verdict, found, rule, correction, cells = [], unexamined }) => {
    const { name, title, source, says, assumes, evidence } = claim;
    return [
      { id: name, verdict, title, source, says, assumes, correction, rule, found, evidence, unexamined },
      ...cells.map(({ verdict, ...cell }) => ({ id: cellId(name, cell), verdict, claim: name, ...cell })),
    ];
  });
}

export function observationEntry({ claim, found, rule }: AuditedObservation): object {
  const { name, title, source, says, assumes, evidence } = claim;
  return { id: name, title, source, observes: says, assumes, rule, found, evidence };
}

export function cellId(claim: string, { row, column }: Pick<AuditedCell, "row" | "column">): string {
  return `${claim}[${[...Object.entries(row).map(([key, value]) => `${key}=${value}`), column]}]`;
}
