import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import type { Results } from "./results.ts";
import { parseValuePath, spellValuePath } from "./value-path.ts";

/** One value of a result, as prose or a claim quotes it. */
export interface Quoted {
  step: Step;
  task: string;
  fields: string[];
  /** The same for every way of writing the path. */
  path: string;
  value: number | string | boolean;
}

/** Follows a path such as `summary.rows.0.c` or `by-size[n=5].best`. Undefined if its experiment has failed. */
export function lookUp(results: Results, path: string): Quoted | undefined {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause: `{{ ${path} }} ${cause}.`, remedy });
  };
  const { experiment, task, fields: written } = parseValuePath(path);
  const outcome = results.steps.get(experiment);
  if (!outcome) {
    const names = [...results.steps.values()].flatMap(({ step }) => (step.kind === "experiment" ? step.id : []));
    return refuse("names no experiment", suggest(experiment, names));
  }
  if (!results.has(experiment)) return undefined;
  let value = results.value(task);
  if (value === undefined) {
    const names = outcome.tasks.map(({ name }) => name);
    if (task !== experiment && !names.includes(task)) refuse("names no task", suggest(task, names));
    refuse(
      "names a script, which gives files and no value",
      "Read one with an experiment such as { file: out/a.csv }.",
    );
  }
  const fields: string[] = [];
  for (let at = 0; at < written.length; ) {
    const holder = typeof value === "object" && value !== null ? value : {};
    // R's names hold dots, so `ci.lb` may be one field.
    const candidates = written.slice(at).map((_, extra) => written.slice(at, at + extra + 1).join("."));
    const index = candidates.findIndex((name) => Object.hasOwn(holder, name));
    if (index < 0) refuse(`has no "${written[at]}"`, suggest(written[at], Object.keys(holder)));
    fields.push(candidates[index]);
    value = Reflect.get(holder, candidates[index]);
    at += index + 1;
  }
  if (value === null || Number.isNaN(value)) refuse(`is ${value}`, "Correct the experiment, or cite another value.");
  if (typeof value === "object") {
    refuse("is not a single value", `Go on to a field, as in ${path}.${Object.keys(value ?? {})[0] ?? "length"}`);
  }
  return { step: outcome.step, task, fields, path: spellValuePath({ task, fields }), value: value as Quoted["value"] };
}
