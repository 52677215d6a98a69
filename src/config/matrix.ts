import type { Problem } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import type { Params, Step } from "./step.ts";

const MOST_TASKS = 100_000;

/** One cached unit of work: a step, or one combination of its matrix. */
export interface Task {
  name: string;
  params: Params;
}

export function tasksOf(step: Step): Task[] {
  let combinations: [string, unknown][][] = [[]];
  for (const [key, values] of Object.entries(step.matrix ?? {})) {
    combinations = combinations.flatMap((earlier) =>
      values.map((value): [string, unknown][] => [...earlier, [key, value]]),
    );
  }
  return combinations.map((entries) => ({
    name: entries.length > 0 ? `${step.id}[${entries.map(([key, value]) => `${key}=${spellParam(value)}`)}]` : step.id,
    params: sortedRecord([...Object.entries(step.params), ...entries]),
  }));
}

/** `by-size` for the task `by-size[n=5]`. */
export function experimentOf(taskName: string): string {
  return taskName.split("[")[0];
}

/** Functions see names in sorted order, so the order in the YAML can change neither a result nor a key. */
export function sortedRecord<T>(entries: [string, T][]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

export function checkMatrices(steps: Step[]): Problem[] {
  const problems: Problem[] = [];
  let total = 0;
  for (const { matrix = {}, locate } of steps) {
    total += Object.values(matrix).reduce((count, values) => count * values.length, 1);
    if (total > MOST_TASKS) {
      const cause = `This matrix brings the pipeline to ${total} tasks; the limit is ${MOST_TASKS}.`;
      return [{ place: locate("matrix"), cause, remedy: "Let each task loop over some of the values." }];
    }
    for (const [key, values] of Object.entries(matrix)) {
      const seen = new Set<string>();
      values.map(spellParam).forEach((value, index) => {
        if (seen.has(value)) {
          const cause = `${key}=${value} is listed twice.`;
          problems.push({ place: locate("matrix", key, index), cause, remedy: "Remove the repeat." });
        }
        seen.add(value);
      });
    }
  }
  return problems;
}

export function spellParam(value: unknown): string {
  return typeof value === "object" ? toJson(value) : String(value);
}
