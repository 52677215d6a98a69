import type { AuditedClaim } from "../../audit/audit.ts";
import type { Claim } from "../../config/claim.ts";
import { groupBy } from "../../core/group.ts";
import type { Materials } from "../context.ts";
import { type Examined, examinedClaims } from "../passes/claims.ts";

/** The claims of one `group`. */
export interface ClaimGroup {
  id: string;
  title: string;
  items: Examined[];
}

/** What a reader may filter claims by. These are the names in the address, and in each claim's data- attributes. */
export interface Filter {
  /** A verdict, or "observation". In an address, several may be joined by commas. */
  verdict?: string;
  /** A group's title, which readers know as a study. */
  study?: string;
  assumes?: "yes" | "no";
}

export function isJudged(item: Examined): item is AuditedClaim {
  return "verdict" in item;
}

export function claimGroups(materials: Materials): ClaimGroup[] {
  const groups = groupBy(examinedClaims(materials), ({ claim }) => groupOf(claim));
  return [...groups].map(([title, items], index) => ({ id: `group-${index + 1}`, title, items }));
}

export function filterAttributes(item: Examined): Record<`data-${keyof Filter}`, string> {
  return {
    "data-verdict": isJudged(item) ? item.verdict : "observation",
    "data-study": groupOf(item.claim),
    "data-assumes": item.claim.assumes ? "yes" : "no",
  };
}

function groupOf({ group }: Claim): string {
  return group ?? "Claims";
}
