// What the audit and the record call each row and column of a printed table.
import type { Passage, Table } from "../../formats/numbers/blocks.ts";
import { markShownBy } from "../../formats/numbers/decimal-mark.ts";
import { ROW_NAMES } from "../../formats/numbers/files/records.ts";
import { headingsIn, labelsIn } from "../match/matrix.ts";

export interface CellNames {
  rows: Record<string, string>[];
  columns: string[];
}

/** `keys` are the names that the claim gives some columns, and `ourNameOf` is ours for one that has no heading. */
export function cellNames(
  table: Table,
  keys: Map<number, string>,
  ourNameOf: (column: number) => string | undefined,
): CellNames {
  const columns = numbered(
    columnNames(table).map((name, at) => {
      const ours = name || (table.columns[at].isLabel ? (ourNameOf(at) ?? ROW_NAMES) : `column${at + 1}`);
      return keys.get(at) ?? (ours === ROW_NAMES ? "row" : ours);
    }),
  );
  const labels =
    keys.size > 0 ? [...keys.keys()] : [...table.columns.keys()].filter((column) => table.columns[column].isLabel);
  const fields = labels.map((column): [string, string[]] => [columns[column], labelsIn(table, column).map(withPoint)]);
  const panels: [string, string[]] = [ourNameOf(-1) ?? "panel", table.rows.map(({ panel }) => panel?.text ?? "")];
  const tellsApart = (some: typeof fields): boolean =>
    new Set(table.rows.map((_, row) => some.map(([, texts]) => texts[row]).join("\0"))).size === table.rows.length;
  const fewest = keys.size > 0 ? [fields] : fields.map((_, at) => fields.slice(0, at + 1));
  const withPanels = table.rows.some(({ panel }) => panel) ? [panels, ...fields] : fields;
  const chosen = fewest.find(tellsApart) ?? withPanels;
  if (chosen.length === 0)
    return {
      columns,
      rows: table.rows.map((_, row): Record<string, string> => (table.rows.length > 1 ? { row: String(row + 1) } : {})),
    };
  const repeats = repeatsOf(table.rows.map((_, row) => chosen.map(([, texts]) => texts[row]).join("\0")));
  const rowOf = (row: number): Record<string, string> =>
    Object.fromEntries(
      chosen.map(([name, texts], at) => [name, texts[row] + (at === chosen.length - 1 ? repeats[row] : "")]),
    );
  return { columns, rows: table.rows.map((_, row) => rowOf(row)) };
}

/** The lowest level of the headings that tells all columns apart, or else the levels that vary. */
function columnNames(table: Table): string[] {
  const headings = table.columns.map((_, column) => headingsIn(table, column));
  const depth = Math.max(0, ...headings.map(({ length }) => length));
  const levels = Array.from({ length: depth }, (_, level) =>
    headings.map((own) => own[own.length - depth + level] ?? ""),
  );
  const distinct = (level: string[]): number => new Set(level.slice(1)).size;
  const telling = levels.findLast((level) => level.slice(1).every(Boolean) && distinct(level) === level.length - 1);
  const varying = levels.filter((level) => distinct(level) > 1);
  return headings.map(
    (own, column) => telling?.[column] || varying.flatMap((level) => level[column] || []).join(" ") || own.join(" "),
  );
}

function numbered(names: string[]): string[] {
  return repeatsOf(names).map((repeat, at) => names[at] + repeat);
}

/** What each name must end in to be the only one, as the second of two does in (2). */
function repeatsOf(names: string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? ` (${count})` : "";
  });
}

function withPoint({ text, numbers: [number] }: Passage): string {
  const hasComma = number && markShownBy(number.text) === "," && !Number.isInteger(number.value);
  return hasComma ? text.replace(/^([^a-z]*\d),(\d)/i, "$1.$2") : text;
}
