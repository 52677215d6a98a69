// What a revision did to the paper: the published numbers, figures and verdicts that differ from a record.

import { auditEntries } from "../audit/entries.ts";
import type { Place } from "../core/errors.ts";
import type { Table } from "../core/types.ts";
import type { Quoted } from "../runner/look-up.ts";
import { compareValues } from "./compare-values.ts";
import { compareFingerprints } from "./fingerprint.ts";
import type { RunRecord } from "./record.ts";
import { publishedPart, type Result, type Run, resultsOf } from "./run.ts";
import { compareTableCells, type TableCells, toTableCells } from "./table-cells.ts";

/** `old` is absent for what was added, `new` for what was removed, and both where only `detail` can tell. */
export interface Change extends Partial<Place> {
  kind: "number" | "cell" | "table" | "figure" | "file" | "verdict" | "finding";
  name: string;
  old?: unknown;
  new?: unknown;
  /** The same as the reader sees them. */
  oldText?: string;
  newText?: string;
  detail?: string;
}

/** A run, with where the pages show each thing. */
export interface PlacedRun extends Run {
  published: {
    quotes: (Quoted & { format?: string; place: Place })[];
    displays: { step: string; label: string; place: Place }[];
    outputs: { path: string; place: Place }[];
  };
}

/** How a page would show a value, in prose or in a table's cell. */
export type Formatter = (value: unknown, format: string | undefined, where: "prose" | "cell") => string;

type Display = PlacedRun["published"]["displays"][number];

/** Leaves out what a reader could not see, such as a change beyond the printed digits. */
export function changesSince(recorded: RunRecord, run: PlacedRun, format: Formatter): Change[] {
  const now = publishedPart(run);
  const results = new Map(resultsOf(run).map((result) => [result.path ? `file:${result.path}` : result.id, result]));
  const howChanged = (id: string): string | undefined => changeIn(recorded, results.get(id), run);
  const displays = run.published.displays.flatMap((display): Change[] => {
    const before = recorded.shown.get(display.step);
    const table = run.results.value(display.step) as Table;
    const kind = display.step.startsWith("table:") ? "table" : "figure";
    if (before && kind === "table") return changedCells(before, table, display, format);
    const detail = before && table.rows ? changedDrawing(before, table) : howChanged(display.step);
    return detail ? [{ kind, name: display.label, ...lineOf(display.place), detail }] : [];
  });
  const removed = [...recorded.shown.keys()].filter((id) => !run.published.displays.some(({ step }) => step === id));
  const files = run.published.outputs.flatMap(({ path, place }): Change[] => {
    const detail = howChanged(`file:${path}`);
    return detail ? [{ kind: "file", name: path, ...lineOf(place), detail }] : [];
  });
  return [
    ...changedQuotes(recorded, now, run, format),
    ...displays,
    ...removed.map((id): Change => {
      const [kind, name] = id.split(":") as ["table" | "figure", string];
      return { kind, name: `${kind === "table" ? "tbl" : "fig"}-${name}`, detail: "no longer shown" };
    }),
    ...files,
    ...changedClaims(recorded, now, run, format),
  ];
}

function changedQuotes(recorded: RunRecord, now: RunRecord, run: PlacedRun, format: Formatter): Change[] {
  const changed = run.published.quotes.flatMap((quote): Change[] => {
    const old = recorded.version === 1 ? valueInFullResults(recorded, quote, run) : recorded.quoted.get(quote.path);
    const values = pairOf(old, quote.value, (value) => format(value, quote.format, "prose"));
    return values ? [{ kind: "number", name: quote.path, ...lineOf(quote.place), ...values }] : [];
  });
  const removed = [...recorded.quoted].filter(([path]) => !now.quoted.has(path));
  return [
    ...changed,
    ...removed.map(([name, old]): Change => ({ kind: "number", name, old, oldText: format(old, undefined, "prose") })),
  ];
}

function valueInFullResults({ results }: RunRecord, { task, fields }: Quoted, run: Run): unknown {
  const outcome = run.results.steps.get(task);
  const whole = outcome?.step.matrix
    ? outcome.tasks.map(({ name, params }) => ({ params, result: results.get(name) }))
    : results.get(task);
  return fields.reduce((value, field) => Reflect.get(Object(value), field), whole);
}

function changedCells(before: TableCells, table: Table, display: Display, format: Formatter): Change[] {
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
  return [...new Set([...newRows.keys(), ...oldRows.keys()])].flatMap((row) =>
    fields.flatMap((field): Change[] => {
      const column = table.columns?.find(({ key }) => key === field);
      const [old, value] = [oldRows, newRows].map((rows) => rows.get(row)?.get(field));
      const values = pairOf(old, value, (cell) => format(cell, column?.format, "cell"));
      return values
        ? [{ kind: "cell", name: `${display.label}[${row}, ${field}]`, ...lineOf(display.place), ...values }]
        : [];
    }),
  );
}

function changedDrawing(before: TableCells, figure: Table): string | undefined {
  const { status, detail } = compareTableCells(before, toTableCells({ rows: figure.rows }));
  return status === "different" ? detail : undefined;
}

/** For what the record does not hold in full. */
function changeIn(recorded: RunRecord, result: Result | undefined, run: Run): string | undefined {
  if (!result) return undefined;
  if (recorded.version === 1) {
    const isChanged = (name: string): boolean =>
      compareValues(recorded.results.get(name), run.results.value(name)).status === "different";
    const changed = result.step.needs.filter((need) =>
      run.results.steps.get(need)?.tasks.some(({ name }) => isChanged(name)),
    );
    return changed.length > 0 ? `made from ${changed.join(", ")}, which changed` : undefined;
  }
  const before = recorded.hashes.get(result.id);
  if (!before) return "added";
  return compareFingerprints(before, result.fingerprint()).status === "different" ? "changed" : undefined;
}

function changedClaims(recorded: RunRecord, now: RunRecord, run: Run, format: Formatter): Change[] {
  const places = new Map(run.pipeline.claims.map(({ name, locate }) => [name, lineOf(locate())]));
  const claimOf = (id: string): string => id.split("[")[0];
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
      old !== undefined && finding !== undefined && pairOf(old, finding, (value) => format(value, undefined, "cell"));
    return [
      ...(verdicts ? [{ kind: "verdict" as const, name, ...place, ...verdicts }] : []),
      ...(findings ? [{ kind: "finding" as const, name, ...place, ...findings }] : []),
    ];
  });
}

/** Undefined if a reader would see no difference. */
function pairOf(old: unknown, value: unknown, show: (value: unknown) => string): Partial<Change> | undefined {
  const [oldText, newText] = [old, value].map((one) => (one === undefined ? undefined : show(one)));
  const isSame = oldText === newText || compareValues(old, value).status !== "different";
  return isSame ? undefined : { old, new: value, oldText, newText };
}

function lineOf({ file, line }: Place): Place {
  return { file, line };
}
