import { posix } from "node:path";
import { UserError } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import type { ClaimEntry } from "./claim-schema.ts";
import type { Locate } from "./yaml.ts";

export interface Claim {
  name: string;
  group?: string;
  source: string;
  says: string;
  rule?: string;
  evidence?: string;
  printed?: { file: string; keys: string[] };
  unchecked?: string;
  locate: Locate;
}

export function toClaim(root: string, name: string, entry: ClaimEntry, locate: Locate, group?: string): Claim {
  const { source, says, rule, evidence, printed, keys, unchecked, run } = entry;
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ place: locate(), cause: `The claim "${name}" ${cause}.`, remedy });
  };
  if (unchecked && (run || printed)) refuse('has a check and also "unchecked"', "Keep one of them.");
  if (!unchecked && !run) refuse("has no check", 'Give it "run", or say in "unchecked" why there can be none.');
  if (run && !printed && !rule) refuse('has no "rule"', "Say in words how its verdict is decided.");
  if (!printed !== !keys?.length) {
    refuse('needs "printed" and "keys" together', "Name the CSV, and the columns that identify its rows.");
  }
  return {
    name,
    group,
    source,
    says,
    rule: rule ?? undefined,
    evidence: evidence?.replace(/^@/, ""),
    printed: printed && keys ? { file: projectPath(root, posix.dirname(locate().file), printed), keys } : undefined,
    unchecked: unchecked ?? undefined,
    locate,
  };
}
