// The committed record of results and verdicts: JSON with one task or verdict to a line, so that diffs are short.
import { existsSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "../core/errors.ts";
import { readText } from "../core/files.ts";
import { decodeResult, encodeResult, isRecord } from "../core/result.ts";
import type { Results } from "../runner/results.ts";
import type { AuditedClaim } from "./audit.ts";
import { auditEntries } from "./entries.ts";

export const RECORD_FILE = "pipeline/recount.lock";
const VERSION = 1;

export interface RunRecord {
  verdicts: Map<string, unknown>;
  results: Map<string, unknown>;
}

export function toRecord(results: Results, audited: AuditedClaim[]): RunRecord {
  const tasks = [...results.steps.values()].flatMap(({ step, tasks }) => (step.kind === "experiment" ? tasks : []));
  return {
    verdicts: new Map(auditEntries(audited).map(({ id, verdict }) => [id, verdict])),
    results: new Map(tasks.map(({ name }) => [name, results.value(name)])),
  };
}

export function writeRecord(root: string, { verdicts, results }: RunRecord): void {
  const section = (entries: Map<string, unknown>): string => {
    const lines = [...entries.keys()]
      .sort()
      .map((name) => `\n${JSON.stringify(name)}: ${encodeResult(entries.get(name))}`);
    return `{${lines.join()}\n}`;
  };
  const text = `{\n"version": ${VERSION},\n"verdicts": ${section(verdicts)},\n"results": ${section(results)}\n}\n`;
  writeFileAtomic.sync(join(root, RECORD_FILE), text);
}

export function readRecord(root: string): RunRecord | undefined {
  if (!existsSync(join(root, RECORD_FILE))) return undefined;
  const place = { file: RECORD_FILE };
  const { version, verdicts, results } = parse(readText(root, RECORD_FILE));
  if (typeof version === "number" && version > VERSION) {
    const cause = `The record has version ${version}, and this recount reads up to ${VERSION}.`;
    throw new UserError({ place, cause, remedy: "Upgrade recount." });
  }
  if (version !== VERSION || !isRecord(verdicts) || !isRecord(results)) {
    const remedy = "Restore it from git, or write it afresh with: recount verify --update";
    throw new UserError({ place, cause: "The record is damaged.", remedy });
  }
  return { verdicts: new Map(Object.entries(verdicts)), results: new Map(Object.entries(results)) };
}

/** The verdicts that are in both and differ, each as a sentence. */
export function changedVerdicts(recorded: RunRecord | undefined, audited: AuditedClaim[]): string[] {
  return auditEntries(audited).flatMap(({ id, verdict }) => {
    const before = recorded?.verdicts.get(id) ?? verdict;
    return before === verdict ? [] : `${id} is now ${verdict}, but was recorded as ${before}.`;
  });
}

function parse(text: string): Record<string, unknown> {
  try {
    return decodeResult<Record<string, unknown>>(text) ?? {};
  } catch {
    return {};
  }
}
