// Where a value lies in a result, as in `fit[n=5].rows[term=dose]["ci.lb"]`.
import { UserError } from "../core/errors.ts";

const QUOTED = `"[^"]*"|'[^']*'`;
/** Without quotes, a label may hold anything up to the next key, brackets too if they pair: C(arm)[T.drug]. */
const LABEL = String.raw`${QUOTED}|(?:[^[\]]|\[[^[\]]*\])*?`;
const KEY = String.raw`${QUOTED}|[^[\]=,"']+`;
const TEST = new RegExp(String.raw`\s*(${KEY})\s*=\s*(${LABEL})\s*(?:,(?=\s*(?:${KEY})\s*=)|$)`, "gy");
const BRACKETED = String.raw`\[((?:${QUOTED}|\[[^[\]]*\]|[^[\]])*?)\](?=$|[.[])`;
const PART = new RegExp(String.raw`\.([^.[]+)|${BRACKETED}`, "gy");
const INDEX_OR_NAME = new RegExp(String.raw`^\s*(\d+|${QUOTED})\s*$`);
const TASK = /^[\w-]+\[[^\]"'=]+=.*?\](?=$|[.[])/;

/** What picks a row: each column with the label that it must hold. */
export type RowLabels = [column: string, label: string][];

export type Field = string | RowLabels;

export interface ValuePath {
  experiment: string;
  /** The experiment's name again, unless the path picks one task of its matrix. */
  task: string;
  fields: Field[];
}

/** Brackets straight after the name pick a task if the experiment `hasMatrix`, and otherwise a row. */
export function parseValuePath(path: string, hasMatrix: (experiment: string) => boolean): ValuePath {
  const refuse = (): never => {
    const remedy = `Write one such as coef[term=dose].est. Put an odd name in quotes, as in coef[term="(40,50]"]["Coef."].`;
    throw new UserError({ cause: `"${path}" is not a value's path.`, remedy });
  };
  /** The matches of a sticky pattern, which must make up all of the text. */
  const split = (text: string, pattern: RegExp): string[][] => {
    const matches = [...text.matchAll(pattern)];
    return matches.map(([whole]) => whole).join("") === text ? matches : refuse();
  };
  const experiment = /^[\w-]+/.exec(path)?.[0] ?? refuse();
  const task = (hasMatrix(experiment) && TASK.exec(path)?.[0]) || experiment;
  const fields = split(path.slice(task.length), PART).map(([, dotted, bracketed]): Field => {
    if (dotted !== undefined) return dotted;
    if (INDEX_OR_NAME.test(bracketed)) return unquoted(bracketed);
    const tests = split(bracketed, TEST);
    return tests.length > 0 ? tests.map(([, column, label]) => [unquoted(column), unquoted(label)]) : refuse();
  });
  return { experiment, task, fields };
}

/** The one spelling of a path. */
export function spellValuePath({ task, fields }: Omit<ValuePath, "experiment">): string {
  return task + fields.map(spellField).join("");
}

export function spellField(field: Field): string {
  if (typeof field === "string") return /^[^.[|{}\s]+$/.test(field) ? `.${field}` : `[${quoted(field)}]`;
  const spell = (word: string): string => (/^(?! )[^[\]=,"'|]+(?<! )$/.test(word) ? word : quoted(word));
  return `[${field.map((test) => test.map(spell).join("="))}]`;
}

/** Parts what stands between doubled braces into a path and its formats. A bar within brackets is the path's. */
export function splitAtBars(text: string): string[] {
  const parts = text.replaceAll("\\|", "|").split(/\|(?![^[\]]*\])/);
  return parts.map((part) => part.trim());
}

function quoted(word: string): string {
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

function unquoted(word: string): string {
  return word.trim().replace(/^(["'])(.*)\1$/s, "$2");
}
