// What a revision did to the paper: the published numbers, figures and verdicts that differ from a record.

import { auditEntries } from "../audit/entries.ts";
import type { Place } from "../core/errors.ts";
import type { Column, Table } from "../core/types.ts";
import { comparePublished } from "./compare.ts";
import { type Agreement, compareValues, differences, IDENTICAL, isInDoubt } from "./compare-values.ts";
import { compareWithFingerprint } from "./fingerprint.ts";
import { recordedValue, resultsAsRecorded } from "./older-records.ts";
import { type Published, publishedIn } from "./published.ts";
import type { RunRecord } from "./record.ts";
import type { Result } from "./results.ts";
import { keptInFull, type Run } from "./run.ts";
import { asShown } from "./shown-text.ts";
import { compareTableCells, type TableCells, toTableCells } from "./table-cells.ts";

/** `old` is absent for what was added, `new` for what was removed, and both where only `detail` can tell. */
export interface Change extends Partial<Place> {
  kind: Published["kind"] | "number" | "cell" | "heading" | "verdict";
  name: string;
  old?: unknown;
  new?: unknown;
  /** The same as the reader sees them. */
  oldText?: string;
  newText?: string;
  detail?: string;
}

/** Leaves out what a reader could not see, such as a change beyond the printed digits. */
export async function changesSince(recorded: RunRecord, run: Run): Promise<Change[]> {
  const now = keptInFull(run);
  const results = new Map(resultsAsRecorded(recorded, run).map((result) => [result.id, result]));
  const claims = changedClaims(recorded, now, run);
  const listedClaims = new Set(claims.map(({ name }) => claimOf(name)));
  const published = publishedIn(run);
  const changes = changedQuotes(recorded, now, run);
  for (const item of published) {
    const { id, kind, name, place } = item;
    const before = recorded.shown.get(id);
    const value = kind === "table" ? (run.results.value(id) as Table) : undefined;
    const table = value?.rows && value;
    const cells = before && table ? changedCells(before, table, item) : [];
    changes.push(...cells);
    if (cells.length > 0 || (kind === "finding" && listedClaims.has(name))) continue;
    const agreement = (await comparePublished(recorded, item)) ?? (await compareOlder(recorded, results.get(id), run));
    if (!isInDoubt(agreement)) continue;
    if (before && table && differsOnlyInDigits(before, table)) continue;
    const inRows = compareTableCells(recorded.version > 2 ? before : undefined, now.shown.get(id));
    const isNew = recorded.version > 2 && !recorded.published.has(id);
    const detail = isNew ? "added" : (inRows.status === "different" ? inRows : agreement).detail;
    changes.push({ kind, name, ...(place && lineOf(place)), detail });
  }
  return [...changes, ...noLongerShown(recorded, published), ...claims];
}

function changedQuotes(recorded: RunRecord, now: RunRecord, run: Run): Change[] {
  const changed = run.report.quotes.flatMap((quote): Change[] => {
    const old = recordedValue(recorded, quote, run);
    const values = pairOf(old, quote.value, (value) => asShown(value, quote.format, "prose"));
    return values ? [{ kind: "number", name: quote.path, ...lineOf(quote.place), ...values }] : [];
  });
  const removed = [...recorded.quoted].filter(([path]) => !now.quoted.has(path));
  return [
    ...changed,
    ...removed.map(([name, old]): Change => ({ kind: "number", name, old, oldText: asShown(old, undefined, "prose") })),
  ];
}

function noLongerShown(recorded: RunRecord, published: Published[]): Change[] {
  const shown = new Set(published.map(({ id }) => id));
  return [...new Set([...recorded.shown.keys(), ...recorded.published.keys()])].flatMap((id): Change[] => {
    const [, kind, name] = /^(\w+):(.*)/s.exec(id) as string[];
    if (shown.has(id) || kind === "claim") return [];
    const prefix = { table: "tbl-", figure: "fig-" }[kind] ?? "";
    return [{ kind: kind as Change["kind"], name: prefix + name, detail: "no longer shown" }];
  });
}

/** For a table in which no cell shows other digits: whether that is all, and no row has moved, for instance. */
function differsOnlyInDigits(before: TableCells, { rows }: Table): boolean {
  const found = [...differences([before.fields, before.rows], Object.values(toTableCells({ rows })), "published")];
  const isInDigits = (value: unknown): boolean => typeof value === "number" && !Number.isInteger(value);
  return found.length > 0 && found.every((one) => isInDigits(one.before) || isInDigits(one.now));
}

function changedHeadings(before: TableCells, { columns = [] }: Table, { name, place }: Published): Change[] {
  const spell = ({ key, label = key, format }: Column): string => (format ? `${label}, as ${format}` : label);
  return columns.flatMap((column): Change[] => {
    const old = before.columns?.find(({ key }) => key === column.key);
    const texts = old && pairOf(spell(old), spell(column), String);
    return texts ? [{ kind: "heading", name: `${name}[${column.key}]`, ...(place && lineOf(place)), ...texts }] : [];
  });
}

function changedCells(before: TableCells, table: Table, display: Published): Change[] {
  const now = toTableCells(table);
  // Rows are known by their first cell if that is a label, so that one added row is one change.
  const isLabelled = [before, now].every(
    ({ rows }) =>
      rows.every(([first]) => typeof first === "string" || Number.isInteger(first)) &&
      new Set(rows.map(([first]) => first)).size === rows.length,
  );
  const sharesLabels = isLabelled && before.rows.some(([label]) => now.rows.some(([other]) => label === other));
  const [oldRows, newRows] = [before, now].map(
    ({ fields, rows }) =>
      new Map(
        rows.map((row, index) => [
          sharesLabels ? String(row[0]) : `row ${index + 1}`,
          new Map(fields.map((field, at) => [field, row[at]])),
        ]),
      ),
  );
  const fields = [...new Set([...now.fields, ...before.fields])];
  const cells = [...new Set([...newRows.keys(), ...oldRows.keys()])].flatMap((row) =>
    fields.flatMap((field): Change[] => {
      const column = table.columns?.find(({ key }) => key === field);
      const [old, value] = [oldRows, newRows].map((rows) => rows.get(row)?.get(field));
      const values = pairOf(old, value, (cell) => asShown(cell, column?.format, "cell"));
      return values
        ? [
            {
              kind: "cell",
              name: `${display.name}[${row}, ${field}]`,
              ...(display.place && lineOf(display.place)),
              ...values,
            },
          ]
        : [];
    }),
  );
  return [...changedHeadings(before, table, display), ...cells];
}

/** A record from before version 3 knows a published thing only if it is a result. */
async function compareOlder(recorded: RunRecord, result: Result | undefined, run: Run): Promise<Agreement> {
  if (!result) return IDENTICAL;
  if (recorded.version === 2) {
    const before = recorded.hashes.get(result.id);
    return before ? compareWithFingerprint(before, result, "unpublished") : { status: "different", detail: "added" };
  }
  const isChanged = (name: string): boolean =>
    compareValues(recorded.results.get(name), run.results.value(name), "unpublished").status === "different";
  const changed = result.step.needs.filter((need) =>
    run.results.steps.get(need)?.tasks.some(({ name }) => isChanged(name)),
  );
  if (changed.length === 0) return IDENTICAL;
  return { status: "different", detail: `made from ${changed.join(", ")}, which changed` };
}

function claimOf(id: string): string {
  return id.split("[")[0];
}

function changedClaims(recorded: RunRecord, now: RunRecord, run: Run): Change[] {
  const places = new Map(run.pipeline.claims.map(({ name, locate }) => [name, lineOf(locate())]));
  const ids = new Set([
    ...auditEntries(run.audited).map(({ id }) => id),
    ...now.findings.keys(),
    ...recorded.verdicts.keys(),
  ]);
  return [...ids].flatMap((name): Change[] => {
    // A table that was added or removed is one change, not one for each cell.
    if (name !== claimOf(name) && ![recorded, now].every(({ verdicts }) => verdicts.has(claimOf(name)))) return [];
    const place = places.get(claimOf(name));
    const verdicts = pairOf(recorded.verdicts.get(name), now.verdicts.get(name), String);
    const [old, finding] = [recorded, now]
      .map(({ findings }) => findings.get(name))
      .map((one) => (typeof one === "object" ? one.found : one));
    const findings =
      old !== undefined && finding !== undefined && pairOf(old, finding, (value) => asShown(value, undefined, "cell"));
    return [
      ...(verdicts ? [{ kind: "verdict" as const, name, ...place, ...verdicts }] : []),
      ...(findings ? [{ kind: "finding" as const, name, ...place, ...findings }] : []),
    ];
  });
}

/** Undefined if a reader would see no difference. */
function pairOf(old: unknown, value: unknown, show: (value: unknown) => string): Partial<Change> | undefined {
  const [oldText, newText] = [old, value].map((one) => (one === undefined ? undefined : show(one)));
  return oldText === newText ? undefined : { old, new: value, oldText, newText };
}

function lineOf({ file, line }: Place): Place {
  return { file, line };
}
