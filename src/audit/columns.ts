// Which of our fields each printed column holds.
import type { Claim, PrintedSpec } from "../config/claim.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { type KeyColumn, MOST_PROBLEMS, valuesOf } from "./keys.ts";
import { fieldFinder, isSameName, nameFinder, suggestName } from "./names.ts";
import type { PrintedColumn, PrintedTable } from "./printed/table.ts";
import { parseQuantity, type Quantity, unscaled } from "./quantity.ts";
import type { RecomputedTable } from "./recomputed.ts";

export interface MatchedColumn extends PrintedColumn {
  /** Its place among the printed columns. */
  index: number;
  /** One for each number in a cell. */
  quantities: Quantity[];
  /** The words that a cell may hold beside its numbers. */
  words: string;
  /** With `across`: our rows in which this field has this value. */
  only?: { field: string; value: string };
}

const PLACEHOLDER = /\{([^{}]+)\}/g;
export const EVERY_COLUMN = "*";

export function matchColumns(
  table: PrintedTable,
  ours: RecomputedTable,
  keys: KeyColumn[],
  spec: PrintedSpec,
  locate: Claim["locate"],
): MatchedColumn[] {
  const findField = nameFinder(ours.fields);
  const problems: Problem[] = [];
  const refuse = (cause: string, remedy: string, ...path: string[]): never => {
    throw new UserError({ place: locate(...path), cause, remedy });
  };
  const field = (name: string, ...path: string[]): string =>
    findField(name) ?? refuse(`There is no field "${name}" in ${ours.name}.`, suggestName(name, ours.fields), ...path);

  function fromTemplate(heading: string, template: string): Quantity[] {
    const written = [...template.matchAll(PLACEHOLDER)].map(([, name]) => name);
    const quantities = (written.length > 0 ? written : [template]).map(parseQuantity);
    return quantities.map((quantity) => ({ ...quantity, name: field(quantity.name, "cells", heading) }));
  }

  /** A heading such as "Estimate (SE)" names its fields itself. */
  function fromHeading({ name, aliases }: PrintedColumn): Quantity[] {
    const parts = name.split(/[()[\],;±]/).flatMap((part) => part.trim() || []);
    const readings = [...aliases.map((alias) => [alias]), parts].map((names) => names.map(fieldFinder(ours.fields)));
    const fields = readings.find((names) => names.every((found) => found !== undefined));
    if (fields) return fields.map(unscaled);
    const others = ours.fields.filter((other) => !keys.some((key) => key.field === other));
    const across = spec.across ?? others.find((other) => aliases.some(nameFinder(valuesOf(ours.rows, other))));
    const remedy = across
      ? `If each column is one ${across}, write across: ${across} and cells: { "*": "{FIELD} ({FIELD})" }. The fields are ${others.join(", ")}.`
      : `${suggestName(name, others)} Say what it holds with cells: { "${name}": "{FIELD}" }, or leave it out with omit.`;
    return refuse(`The column "${name}" of ${table.file} is not in ${ours.name}.`, remedy, "printed");
  }

  function only({ name, aliases }: PrintedColumn, across: string): MatchedColumn["only"] {
    const values = valuesOf(ours.rows, field(across, "across"));
    const value = aliases
      .map((alias) => spec.rows.get(alias) ?? alias)
      .map(nameFinder(values))
      .find(Boolean);
    if (value !== undefined) return { field: field(across), value };
    const remedy = `${suggestName(name, values)} Pair them with rows: { "${name}": NAME }`;
    return refuse(`The column "${name}" of ${table.file} is no ${across} of ${ours.name}.`, remedy, "across");
  }

  function match(column: PrintedColumn, index: number): MatchedColumn {
    if (table.columns.filter(({ name }) => name === column.name).length > 1) {
      refuse(`Two columns of ${table.file} are named "${column.name}".`, "Rename one of them.", "printed");
    }
    const heading = [...column.aliases, EVERY_COLUMN].map(nameFinder(spec.cells.keys())).find(Boolean) ?? "";
    const template = spec.cells.get(heading);
    return {
      ...column,
      index,
      only: spec.across ? only(column, spec.across) : undefined,
      quantities: template === undefined ? fromHeading(column) : fromTemplate(heading, template),
      words: template?.replace(PLACEHOLDER, " ") ?? "",
    };
  }

  const names = table.columns.flatMap(({ aliases }) => aliases);
  for (const heading of spec.cells.keys()) {
    if (heading === EVERY_COLUMN || [...names, ...spec.keys].some((name) => isSameName(name, heading))) continue;
    const cause = `${table.file} has no column "${heading}".`;
    problems.push({ place: locate("cells", heading), cause, remedy: suggestName(heading, names) });
  }
  throwIfAny(problems);
  const columns = table.columns.flatMap((column, index) => {
    const isOmitted = column.aliases.some((alias) => spec.omit.some((name) => isSameName(name, alias)));
    if (column.hasOnlyWords || isOmitted || keys.some((key) => key.column === index)) return [];
    const named = column.name ? column : { ...column, name: `column${index + 1}`, aliases: [`column${index + 1}`] };
    return collect(problems, () => match(named, index), locate("cells")) ?? [];
  });
  throwIfAny(problems.slice(0, MOST_PROBLEMS));
  return columns;
}
