// What a claim's `keys`, `cells`, `rows`, `across` and `omit` say of a printed table.
import type { Claim, PrintedSpec } from "../../config/claim.ts";
import { type Problem, throwIfAny, UserError } from "../../core/errors.ts";
import type { LocatedNumber, Table } from "../../formats/numbers/blocks.ts";
import { POWERS } from "../../formats/numbers/printed.ts";
import type { IsKnown } from "../../formats/numbers/text/spaced.ts";
import { headingsIn, labelsIn } from "../match/matrix.ts";
import { isSameName, labelFinder, nameFinder, suggestName } from "../match/names.ts";
import type { Hints } from "../match/pair.ts";
import { multiplied } from "../match/scales.ts";
import { parseQuantity, type Quantity } from "../quantity.ts";
import type { Ours } from "../recomputed.ts";

const PLACEHOLDER = /\{([^{}]+)\}(?: ?(\p{L}+))?/gu;
const EVERY_COLUMN = "*";
/** What `omit` calls the degrees of freedom within cells. */
const DEGREES = "df";
/** What it calls all that stands outside the rows and columns. */
export const NOTES = "notes";

const tablesOf = ({ blocks }: Ours): Table[] => blocks.filter((block) => block.kind === "table");

/** Each level of a column's heading, and all of them together. */
function namesOf(table: Table, column: number): string[] {
  const headings = headingsIn(table, column);
  return headings.length === 0
    ? [`column${column + 1}`]
    : [...new Set([headings.join(" "), headings.slice(-2).join(" "), ...headings.toReversed()])];
}

function fieldsOf(ours: Ours): string[] {
  return [...new Set(tablesOf(ours).flatMap((table) => table.columns.flatMap((_, column) => namesOf(table, column))))];
}

/** Knows the headings and labels that the claim mentions, and those that we have. */
export function knownNames({ keys, cells, rows, omit }: PrintedSpec, ours: Ours): IsKnown {
  let find: ((name: string) => string | undefined) | undefined;
  const labels = (table: Table): string[] =>
    table.rows.flatMap((row) => row.cells.flatMap(({ text }, at) => (table.columns[at].isLabel ? text : [])));
  return (words) => {
    find ??= labelFinder([
      ...keys,
      ...cells.keys(),
      ...rows.keys(),
      ...omit,
      ...fieldsOf(ours),
      ...tablesOf(ours).flatMap(labels),
    ]);
    return find(words) !== undefined;
  };
}

/** The column of each key, which may also be our name for the printed column in its place. */
export function keyColumns(table: Table, keys: string[], ours: Ours): (number | undefined)[] {
  const columns = [...table.columns.keys()];
  const unnamed = columns.filter(
    (column) => table.columns[column].headings.length === 0 && table.columns[column].isLabel,
  );
  return keys.map(
    (key, at) =>
      columns.find((column) => namesOf(table, column).includes(key)) ??
      columns.find((column) => namesOf(table, column).some((name) => isSameName(name, key))) ??
      unnamed.shift() ??
      (table.columns[at]?.isLabel && fieldsOf(ours).includes(key) ? at : undefined),
  );
}

/** With keys, no other column of numbers names the rows. */
export function withKeys(table: Table, keys: (number | undefined)[]): Table {
  if (keys.every((column) => column === undefined)) return table;
  const holdsWords = (column: number): boolean => table.rows.some(({ cells }) => /\p{L}{2}/u.test(cells[column].text));
  return {
    ...table,
    columns: table.columns.map((own, at) => ({
      ...own,
      isLabel: keys.includes(at) || (own.isLabel && holdsWords(at)),
    })),
  };
}

export function hintsFor(
  table: Table,
  claim: Claim,
  spec: PrintedSpec,
  ours: Ours,
  keys: (number | undefined)[],
): Hints {
  const fields = fieldsOf(ours);
  const findField = nameFinder(fields);
  const field = (name: string, ...path: string[]): string => {
    const found = findField(name);
    if (found !== undefined) return found;
    throw new UserError({
      place: claim.locate(...path),
      cause: `There is no field "${name}" in ${ours.name}.`,
      remedy: suggestName(name, fields),
    });
  };
  const findHeading = nameFinder(spec.cells.keys());
  const quantities = table.columns.map(({ isLabel }, column): Quantity[] | undefined => {
    const key = spec.keys[keys.indexOf(column)];
    const heading = [...namesOf(table, column), key ?? (isLabel ? "" : EVERY_COLUMN)].map(findHeading).find(Boolean);
    const template = heading && spec.cells.get(heading);
    if (!template) return key && findField(key) ? [parseQuantity(field(key))] : undefined;
    const written = [...template.matchAll(PLACEHOLDER)].map(([, name, unit]) => ({ name, unit }));
    return (written.length > 0 ? written : [{ name: template, unit: "" }]).map(({ name, unit }) => {
      const quantity = parseQuantity(name);
      // In "{size}B" our value is already in billions.
      const scale = Object.hasOwn(POWERS, unit) ? multiplied(unit, Number(`1e${POWERS[unit]}`)) : quantity.scale;
      return { name: field(quantity.name, "cells", heading), scale };
    });
  });
  const omitted = omittedIn(table, spec.omit);
  return {
    fieldsOf: (column) => quantities[column],
    renamed: spec.rows,
    across: spec.across && field(spec.across, "across"),
    omits: (number) => omitted.has(number),
  };
}

/** Gives a function for whether `omit` names a cell's row, panel or column. */
export function omittedCells(
  table: Table,
  omit: string[],
): (row: number | undefined, column: number | undefined) => boolean {
  if (omit.length === 0) return () => false;
  const isOmitted = (name: string = ""): boolean => name !== "" && omit.some((other) => isSameName(name, other));
  const labels = table.columns.flatMap(({ isLabel }, column) => (isLabel ? [labelsIn(table, column)] : []));
  const columns = table.columns.map((_, column) => namesOf(table, column).some(isOmitted));
  const rows = table.rows.map(
    ({ panel }, row) => isOmitted(panel?.text) || labels.some((own) => isOmitted(own[row].text)),
  );
  return (row = -1, column = -1) => Boolean(rows[row] || columns[column]);
}

function omittedIn(table: Table, omit: string[]): Set<LocatedNumber> {
  const isOmitted = omittedCells(table, omit);
  const degreesIn = ({ text, numbers }: Table["rows"][number]["cells"][number]): LocatedNumber[] => {
    const start = omit.includes(DEGREES) ? text.search(/\bdf ?=/i) : -1;
    return start < 0 ? [] : numbers.filter((number) => number.start > start);
  };
  return new Set(
    table.rows.flatMap(({ cells }, row) =>
      cells.flatMap((cell, column) => (isOmitted(row, column) ? cell.numbers : degreesIn(cell))),
    ),
  );
}

/** A slip in a name would otherwise have no effect, in silence. */
export function checkOverrides(tables: Table[], { locate }: Claim, spec: PrintedSpec, ours: Ours): void {
  const columns = tables.flatMap((table) => table.columns.flatMap((_, column) => namesOf(table, column)));
  const labels = (): string[] =>
    tables.flatMap((table) =>
      table.rows.flatMap(({ panel, cells }) =>
        [panel?.text ?? [], ...cells.map(({ text }, at) => (table.columns[at].isLabel ? text : []))].flat(),
      ),
    );
  const problems: Problem[] = [];
  const check = (name: string, known: string[], what: string, ...path: (string | number)[]): void => {
    if (known.some((other) => isSameName(name, other))) return;
    problems.push({
      place: locate(...path),
      cause: `${spec.file} has no ${what} "${name}".`,
      remedy: suggestName(name, known),
    });
  };
  for (const [at, key] of spec.keys.entries()) {
    if (tables.every((table) => keyColumns(table, spec.keys, ours)[at] === undefined))
      check(key, columns, "column", "keys", at);
  }
  for (const heading of spec.cells.keys())
    check(
      heading,
      [...columns, ...spec.keys, ...(heading === EVERY_COLUMN ? [heading] : [])],
      "column",
      "cells",
      heading,
    );
  for (const [at, name] of spec.omit.entries()) {
    if (name !== DEGREES && name !== NOTES) check(name, [...labels(), ...columns], "row or column", "omit", at);
  }
  throwIfAny(problems);
}
