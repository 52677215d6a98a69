// The committed record: the published numbers in full, and hashes of all else that is published or computed.
// It is JSON with one entry to a line, so that its diffs are short.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Project, recordFileOf } from "../config/root.ts";
import { UserError } from "../core/errors.ts";
import { readText } from "../core/files.ts";
import { decodeResult, encodeResult, isRecord } from "../core/result.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { TableCells } from "./table-cells.ts";

export const VERSION = 3;
const MOST_CHANGES_LISTED = 20;

export interface RunRecord {
  version: number;
  /** By claim, and by printed cell. */
  verdicts: Map<string, unknown>;
  /** A printed cell's recomputed value; or a claim's sentence, with the cells of its table. */
  findings: Map<string, number | { found: string; table?: TableCells }>;
  /** By the path of each value that a page quotes. */
  quoted: Map<string, unknown>;
  /** By the id of each table and figure that a page shows, unless it is large. */
  shown: Map<string, TableCells>;
  /** Of all that is published beside the quoted values, by such ids as `table:NAME`, `file:PATH` and `log:STEP`. */
  published: Map<string, Fingerprint>;
  /** By task, and for a script by `file:PATH`. */
  hashes: Map<string, Fingerprint>;
  /** Only in version 1, which kept every experiment's result in full, by task. */
  results: Map<string, unknown>;
}

type Section = Exclude<keyof RunRecord, "version">;

const isCells = (value: unknown): boolean =>
  isRecord(value) && Array.isArray(value.fields) && Array.isArray(value.rows) && value.rows.every(Array.isArray);
const isAnything = (): boolean => true;

const isFingerprint = (entry: unknown): boolean =>
  isRecord(entry) && Array.isArray(entry.rounded) && Array.isArray(entry.looks ?? []);

const SHARED_SECTIONS = {
  verdicts: isAnything,
  findings: (entry: unknown) =>
    typeof entry === "number" ||
    (isRecord(entry) && typeof entry.found === "string" && (!entry.table || isCells(entry.table))),
  quoted: isAnything,
  shown: isCells,
};

/** The sections of each version, with a test of their entries. */
const SECTIONS: Record<number, Partial<Record<Section, (entry: unknown) => boolean>>> = {
  1: { verdicts: isAnything, results: isAnything },
  2: { ...SHARED_SECTIONS, hashes: isFingerprint },
  3: { ...SHARED_SECTIONS, published: isFingerprint, hashes: isFingerprint },
};

export function emptyRecord(version: number = VERSION): RunRecord {
  return {
    version,
    verdicts: new Map(),
    findings: new Map(),
    quoted: new Map(),
    shown: new Map(),
    published: new Map(),
    hashes: new Map(),
    results: new Map(),
  };
}

export function recordText(record: RunRecord): string {
  const sections = (Object.keys(SECTIONS[VERSION]) as Section[]).map((section) => {
    const entries = record[section];
    const lines = [...entries.keys()]
      .sort()
      .map((name) => `\n${JSON.stringify(name)}: ${encodeResult(entries.get(name))}`);
    return `"${section}": {${lines.join()}\n}`;
  });
  return `{\n"version": ${VERSION},\n${sections.join(",\n")}\n}\n`;
}

export function readRecord(project: Project): RunRecord | undefined {
  const file = recordFileOf(project);
  return existsSync(join(project.root, file)) ? parseRecord(readText(project.root, file), file) : undefined;
}

export function parseRecord(text: string, file: string): RunRecord {
  const data = decode(text);
  const version = Number(data.version);
  if (version > VERSION) {
    const cause = `The record has version ${version}, and this recount reads up to ${VERSION}.`;
    throw new UserError({ place: { file }, cause, remedy: "Upgrade recount." });
  }
  const sections = Object.entries(SECTIONS[version] ?? {});
  const isSound = sections.every(([name, isEntry]) => isRecord(data[name]) && Object.values(data[name]).every(isEntry));
  if (sections.length === 0 || !isSound) {
    const remedy = "Restore it from git, or write it afresh with: recount verify --update";
    throw new UserError({ place: { file }, cause: "The record is damaged.", remedy });
  }
  const maps = sections.map(([name]) => [name, new Map(Object.entries(data[name] as object))]);
  const record: RunRecord = { ...emptyRecord(version), ...Object.fromEntries(maps) };
  if (version === 2) for (const [id, entry] of record.hashes) record.hashes.set(id, fromVersion2(entry));
  return record;
}

/** Of a format whose bytes vary, version 2 kept one hash of its looks under `rounded`, and nothing of what it says. */
function fromVersion2(entry: Fingerprint): Fingerprint {
  return entry.origin || entry.rounded.length === 1 ? { ...entry, rounded: [], looks: entry.rounded } : entry;
}

/** Fails if a verdict is in both, and differs. */
export function checkVerdicts(
  project: Project,
  recorded: RunRecord | undefined,
  entries: { id: string; verdict: string }[],
): void {
  const changes = entries.flatMap(({ id, verdict }) => {
    const before = recorded?.verdicts.get(id) ?? verdict;
    return before === verdict ? [] : `${id} is now ${verdict}, but was recorded as ${before}.`;
  });
  if (changes.length === 0) return;
  const heading = `Verdicts that differ from the record: ${changes.length}.`;
  throw new UserError({
    place: { file: recordFileOf(project) },
    cause: [heading, ...changes.slice(0, MOST_CHANGES_LISTED)].join("\n  "),
    remedy: "If the change is meant, accept it with: recount verify --update",
  });
}

function decode(text: string): Record<string, unknown> {
  try {
    return decodeResult<Record<string, unknown>>(text) ?? {};
  } catch {
    return {};
  }
}
