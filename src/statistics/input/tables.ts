import { type Problem, UserError } from "../../core/errors.ts";
import { checkWidth, type Grid, type GridRow } from "../../formats/csv/grid.ts";
import type { StudyTable } from "../inference/table.ts";
import type { CountHeader, Role, TableKind } from "./columns.ts";
import { numberReader } from "./numbers.ts";

/** The 2×2 tables in a file. `study` is what users and metafor call a table's label. */
export interface TableInput {
  kind: TableKind;
  tables: StudyTable[];
  /** The line of each table. */
  lines: number[];
  /** The names of the columns that hold each group. */
  groups: [string, string];
  leftOut: { study: string; line: number; reason: string }[];
}

const GROUPS: Record<TableKind, Role[][]> = {
  counts: [
    ["a", "b", "n1"],
    ["c", "d", "n2"],
  ],
  rates: [
    ["x1", "t1"],
    ["x2", "t2"],
  ],
};
/** Fewer than `rows()` takes for missing, since "none" among counts may well mean 0. */
const MISSING = /^(?:|na|n\/a|#n\/a)$/i;
const MOST_PROBLEMS = 10;
const TOTAL = /\b(?:totals?|sum|overall|all|pooled|combined)\b/i;

/** One table for each row under the header. Every impossible number is reported, up to a limit. */
export function tablesUnderHeader(
  { rows, separator }: Grid,
  { index, kind, columns }: CountHeader,
  file: string,
): TableInput {
  const header = rows[index];
  const body = rows.slice(index + 1);
  const [first, second] = GROUPS[kind].map((roles) => roles.map((role) => columns[role] ?? -1));
  const [used1, used2] = [first, second].map((group) => group.filter((column) => column >= 0));
  const used = [...used1, ...used2];
  const read = numberReader(body, used, separator);
  const names = (group: number[]): string => group.map((column) => header.cells[column]).join(", ");
  const input: TableInput = { kind, tables: [], lines: [], groups: [names(used1), names(used2)], leftOut: [] };
  const problems: Problem[] = [];

  function complain({ line, cells }: GridRow, column: number, fault: string): undefined {
    const cause = `"${cells[column]}" in row ${line}, column ${header.cells[column]}, ${fault}.`;
    const remedy = "Correct the number, or write NA in its place to leave the row out.";
    problems.push({ place: { file, line, column: column + 1 }, cause, remedy });
  }

  function number(row: GridRow, column: number, whole: boolean): number | undefined {
    const cell = column < 0 ? "" : (row.cells[column] ?? "");
    if (MISSING.test(cell)) return undefined;
    const value = read(cell, whole);
    return typeof value === "string" ? complain(row, column, value) : value;
  }

  /** A group's events, with its non-events or its person-time. */
  function group(row: GridRow, [eventsAt, restAt, totalAt = -1]: number[]): [number, number] | undefined {
    const events = number(row, eventsAt, true);
    const rest = number(row, restAt, kind === "counts");
    const total = number(row, totalAt, true);
    if (events === undefined) return undefined;
    if (kind === "rates" && rest === 0 && events > 0) return complain(row, restAt, "is no time, yet there are events");
    if (total === undefined) return rest === undefined ? undefined : [events, rest];
    if (events > total) return complain(row, eventsAt, `is above the total of ${total} in ${header.cells[totalAt]}`);
    if (rest === undefined || events + rest === total) return [events, total - events];
    return complain(row, totalAt, `contradicts the cells, which add up to ${events} + ${rest} = ${events + rest}`);
  }

  for (const [position, row] of body.entries()) {
    if (used.every((column) => row.cells[column] === header.cells[column])) continue;
    if (isNote(row)) {
      input.leftOut.push({ study: row.cells[0], line: row.line, reason: "it has no counts" });
      continue;
    }
    checkWidth(row, header, file);
    const study = (columns.study !== undefined && row.cells[columns.study]) || String(position + 1);
    const [one, two] = [group(row, first), group(row, second)];
    if (problems.length >= MOST_PROBLEMS) break;
    if (one && two) {
      const table =
        kind === "counts"
          ? { study, a: one[0], b: one[1], c: two[0], d: two[1] }
          : { study, x1: one[0], t1: one[1], x2: two[0], t2: two[1] };
      input.tables.push(table);
      input.lines.push(row.line);
    } else {
      const missing = used.filter((column) => MISSING.test(row.cells[column] ?? ""));
      input.leftOut.push({ study, line: row.line, reason: `no value for ${names(missing)}` });
    }
  }
  if (problems.length > 0) throw new UserError(problems);
  leaveOutTotal(input);
  if (input.tables.length > 0) return input;
  const cause = `No row under the header has all of ${names(used)}.`;
  throw new UserError({ place: { file, line: header.line }, cause, remedy: "Give one table a row." });
}

/** A subheading or a footnote: words in the first cell, and nothing else. */
function isNote({ cells }: GridRow): boolean {
  return cells.findLastIndex(Boolean) === 0 && /^\D/.test(cells[0]);
}

/** A closing row of column totals is no table of its own, and pooling it would count everyone twice. */
function leaveOutTotal({ tables, lines, leftOut }: TableInput): void {
  const last = tables.at(-1);
  if (!last?.study || tables.length < 2 || !TOTAL.test(last.study)) return;
  const events = (table: StudyTable): number => ("a" in table ? table.a + table.c : table.x1 + table.x2);
  const above = tables.slice(0, -1).reduce((total, table) => total + events(table), 0);
  // It exceeds the sum when it includes a row that was left out.
  if (events(last) < above || (events(last) > above && leftOut.length === 0)) return;
  leftOut.push({ study: last.study, line: lines[lines.length - 1], reason: "it totals the rows above" });
  tables.pop();
  lines.pop();
}
