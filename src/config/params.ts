// YAML reads 007 as 7 and rounds a long id. A parameter must arrive as it was written, or be refused.
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import type { Task } from "./matrix.ts";
import type { StepEntry } from "./schema.ts";
import type { Declaration, Step } from "./step.ts";

export function checkNumbers({ entry, written, locate }: Declaration<StepEntry>): void {
  function check(value: unknown, text: unknown, path: PropertyKey[]): void {
    if (typeof value === "number" && isAltered(value, String(text))) {
      throw new UserError({
        place: locate(...path),
        cause: `${text} would arrive as the number ${value}.`,
        remedy: `Write "${text}" to pass it as text, or ${value} if that is meant.`,
      });
    }
    if (typeof value !== "object" || value === null) return;
    for (const [key, item] of Object.entries(value)) check(item, Object(text)[key], [...path, key]);
  }
  check(entry.params, written.params, ["params"]);
  check(entry.matrix, written.matrix, ["matrix"]);
}

function isAltered(value: number, text: string): boolean {
  // Codes such as 007, and ids with more digits than a double holds.
  if (/^[-+]?0\d/.test(text)) return true;
  return /^[-+]?\d+$/.test(text) && BigInt(text) !== BigInt(value);
}

/** A task's parameters as a command reads them. 1.0 keeps its point, which tells Python a float from an integer. */
export function paramsJson({ action, matrix = {} }: Step, { params }: Task): string {
  if (action.type !== "command") return toJson(params);
  const written = { ...action.writtenParams };
  for (const [key, values] of Object.entries(matrix)) {
    written[key] = action.writtenMatrix[key]?.[values.findIndex((value) => Object.is(value, params[key]))];
  }
  return spell(params, written);
}

function spell(value: unknown, written: unknown): string {
  if (typeof value === "number" && /^-?\d+\.0+$/.test(String(written))) return String(written);
  if (typeof value !== "object" || value === null) return toJson(value);
  const items = Object.entries(value).map(([key, item]) => [key, spell(item, Object(written)[key])]);
  return Array.isArray(value)
    ? `[${items.map(([, text]) => text)}]`
    : `{${items.map(([key, text]) => `${JSON.stringify(key)}:${text}`)}}`;
}
