// What versions 1 and 2 of the record hold in another form than today's.
import { collect, UserError } from "../core/errors.ts";
import { fieldsOf, keepFields } from "../core/shape.ts";
import type { StoredFigure } from "../displays/figure/value.ts";
import { descend, type Quoted } from "../runner/look-up.ts";
import { shorten } from "./fingerprint.ts";
import type { RunRecord } from "./record.ts";
import { ofValue, type Result, resultsOf } from "./results.ts";
import type { Run } from "./run.ts";

/** With more fields than this, the ways to choose among them are too many to try. */
const MOST_FIELDS_SEARCHED = 8;

/** Version 1 holds every experiment's result in full, and no quoted values. */
export function recordedValue(recorded: RunRecord, { path, task, fields }: Quoted, run: Run): unknown {
  if (recorded.version > 1) return recorded.quoted.get(path);
  const outcome = run.results.steps.get(task);
  const whole = outcome?.step.matrix
    ? outcome.tasks.map(({ name, params }) => ({ params, result: recorded.results.get(name) }))
    : recorded.results.get(task);
  const refuse = (cause: string): never => {
    throw new UserError({ cause });
  };
  return collect([], () => descend(whole, fields, refuse).value);
}

/** The run's results, in the form in which this record holds them. */
export function resultsAsRecorded(recorded: RunRecord, run: Run): Result[] {
  return resultsOf(run).map((result) => {
    const rows = figureRowsAsRecorded(recorded, result.id, run);
    return rows ? { ...result, ...ofValue(rows) } : result;
  });
}

/** Version 2 holds some fields of the rows that a figure's function returned, and not what its marks came to. */
export function figureRowsAsRecorded(recorded: RunRecord, id: string, run: Run): object[] | undefined {
  if (recorded.version !== 2 || !id.startsWith("figure:")) return undefined;
  const { returned } = run.results.value(id) as Partial<StoredFigure>;
  if (!returned) return undefined;
  const rowsWith = (fields: string[]): object[] => (fields.length > 0 ? keepFields(returned, fields) : []);
  const all = fieldsOf(returned);
  const listed = recorded.shown.get(id)?.fields;
  if (listed) return rowsWith(listed);
  // Of a large figure it has only a hash, which the right choice of fields gives.
  const choices: string[][] = [[]];
  for (const field of all.slice(0, MOST_FIELDS_SEARCHED)) choices.push(...choices.map((set) => [...set, field]));
  const isRecorded = (fields: string[]): boolean =>
    shorten(ofValue(rowsWith(fields)).exact) === recorded.hashes.get(id)?.exact;
  const drawn = fieldsOf((run.results.value(id) as StoredFigure).rows);
  const likeliest = all.filter((field) => drawn.includes(field));
  return rowsWith([likeliest, ...choices].find(isRecorded) ?? likeliest);
}
