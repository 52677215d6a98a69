import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import { isRecord } from "../core/result.ts";
import { fieldsOf } from "../core/shape.ts";
import { suggest } from "../core/suggest.ts";
import type { Results } from "./results.ts";
import { type Field, parseValuePath, type RowLabels, spellField, spellValuePath } from "./value-path.ts";

/** What a path leads to. */
export interface ValueAtPath<Value = unknown> {
  step: Step;
  task: string;
  fields: Field[];
  /** The same for every way of writing the path. */
  path: string;
  value: Value;
}

/** One value of a result, as prose or a claim quotes it. */
export type Quoted = ValueAtPath<number | string | boolean>;

type Refuse = (cause: string, remedy: string) => never;

/** Follows a path such as `fit.slope` or `coef[term=dose].est` to one value. Undefined if its experiment has failed. */
export function lookUp(results: Results, path: string): Quoted | undefined {
  const refuse: Refuse = (cause, remedy) => {
    throw new UserError({ cause: `{{ ${path} }} ${cause}.`, remedy });
  };
  const found = follow(results, path, refuse);
  if (!found) return undefined;
  const { value } = found;
  if (value === undefined) {
    const remedy = "Read one with an experiment such as { file: out/a.csv }.";
    refuse("names a script, which gives files and no value", remedy);
  }
  if (value === null || Number.isNaN(value)) refuse(`is ${value}`, "Correct the experiment, or cite another value.");
  if (typeof value === "object") {
    refuse("is not a single value", `Go on to a field, as in ${path}.${Object.keys(value ?? {})[0] ?? "length"}`);
  }
  return found as Quoted;
}

/** Follows a path to any part of a result. A script's value is undefined. */
export function follow(results: Results, path: string, refuse: Refuse): ValueAtPath | undefined {
  const { experiment, task, fields: written } = parseValuePath(path, (name) => !!results.steps.get(name)?.step.matrix);
  const outcome = results.steps.get(experiment);
  if (!outcome) {
    const names = [...results.steps.values()].flatMap(({ step }) => (step.kind === "experiment" ? step.id : []));
    return refuse("names no experiment", suggest(experiment, names));
  }
  if (!results.has(experiment)) return undefined;
  const whole = results.value(task);
  if (whole === undefined && task !== experiment) {
    const names = outcome.tasks.map(({ name }) => name);
    if (!names.includes(task)) refuse("names no task", suggest(task, names));
  }
  const { value, fields } = descend(whole, whole === undefined ? [] : written, refuse);
  return { step: outcome.step, task, fields, path: spellValuePath({ task, fields }), value };
}

export function descend(whole: unknown, written: Field[], refuse: Refuse): Pick<ValueAtPath, "value" | "fields"> {
  const fields: Field[] = [];
  let value = whole;
  for (let at = 0; at < written.length; at++) {
    let field = written[at];
    if (typeof field === "string") {
      const holder = typeof value === "object" && value !== null ? value : {};
      const first = field;
      // R's names hold dots, so `ci.lb` may be one field.
      while (!Object.hasOwn(holder, field) && typeof written[at + 1] === "string") field += `.${written[++at]}`;
      if (!Object.hasOwn(holder, field)) refuse(`has no "${first}"`, suggest(first, Object.keys(holder)));
      value = Reflect.get(holder, field);
    } else value = rowWith(value, field, refuse);
    fields.push(field);
  }
  return { value, fields };
}

function rowWith(table: unknown, labels: RowLabels, refuse: Refuse): unknown {
  if (!Array.isArray(table) || !table.every(isRecord)) {
    const remedy = isRecord(table)
      ? `Go on to the field that holds the rows. ${suggest("", Object.keys(table))}`
      : "Brackets pick a row from a list of objects, or a task from a matrix.";
    return refuse(`has no rows to pick ${spellField(labels)} from`, remedy);
  }
  let rows: Record<string, unknown>[] = table;
  for (const [column, label] of labels) {
    if (!rows.some((row) => Object.hasOwn(row, column))) {
      refuse(`has no column "${column}"`, suggest(column, fieldsOf(rows)));
    }
    const having = rows.filter((row) => isLabelled(row[column], label));
    if (having.length === 0) {
      refuse(`has no row whose ${column} is "${label}"`, suggest(label, new Set(rows.map((row) => `${row[column]}`))));
    }
    rows = having;
  }
  if (rows.length === 1) return rows[0];
  const telling = fieldsOf(rows).find((column) => rows.some((row) => row[column] !== rows[0][column]));
  const remedy = telling
    ? `Name another column too, as in ${spellField([...labels, [telling, String(rows[0][telling])]])}.`
    : "The rows are alike: remove the repeats.";
  return refuse(`matches ${rows.length} rows`, remedy);
}

/** 0.5 is also written 0.50, and true as R's TRUE. */
function isLabelled(cell: unknown, label: string): boolean {
  if (typeof cell === "number" && label !== "") return cell === Number(label) || String(cell) === label;
  return typeof cell === "boolean" ? String(cell) === label.toLowerCase() : cell === label;
}
