import type { Context } from "recount";
import type { Criterion, Step } from "./experiments.ts";

/** A legible row of the abstract's tables. `kept` is empty where the extraction garbled the items but not the value. */
export type PrintedStep = Step & { q: number };

export function printedSteps(inputs: Context["inputs"], wanted: Criterion): PrintedStep[] {
  return inputs["tables.csv"]
    .rows<{ criterion: string; q: number; kept: string | null; value: number }>()
    .filter(({ criterion }) => criterion === wanted)
    .map(({ q, kept, value }) => ({ q, kept: kept ? kept.split(" ") : [], value }));
}

export function printedStep(inputs: Context["inputs"], criterion: Criterion, size: number): PrintedStep {
  const step = printedSteps(inputs, criterion).find(({ q }) => q === size);
  if (!step) throw new RangeError(`The printed tables have no legible row for ${criterion} at ${size} items.`);
  return step;
}
