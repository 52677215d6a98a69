import { UserError } from "../core/errors.ts";

const HEAD = /^([\w-]+)(\[[^\]"'=]+=.*?\](?=$|[.[]))?/;
const FIELD = /\.([^.[]+)|\[(\d+)\]|\[\s*(?:"([^"]*)"|'([^']*)')\s*\]/gy;

/** Where a value lies, as in `fit[n=5].rows.0["ci.lb"]`. */
export interface ValuePath {
  experiment: string;
  /** The experiment's name again, unless the path picks one task of its matrix. */
  task: string;
  fields: string[];
}

export function parseValuePath(path: string): ValuePath {
  const [task = "", experiment] = HEAD.exec(path) ?? [];
  const fields = [...path.slice(task.length).matchAll(FIELD)];
  if (!task || task + fields.map(([whole]) => whole).join("") !== path) {
    throw new UserError({ cause: `"${path}" is not a value's path.`, remedy: "Write one such as summary.rows.0.c." });
  }
  return {
    experiment,
    task,
    fields: fields.map(([, dotted, index, double, single]) => dotted ?? index ?? double ?? single),
  };
}

/** The one spelling of a path. */
export function spellValuePath({ task, fields }: Omit<ValuePath, "experiment">): string {
  return task + fields.map((field) => (/^[^.[|{}\s]+$/.test(field) ? `.${field}` : `["${field}"]`)).join("");
}
