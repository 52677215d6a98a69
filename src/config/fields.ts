// Pieces that the schemas share.
import * as z from "zod/mini";

/** The descriptions are what editors show, through the JSON Schema that `init` writes. */
export function optional<T extends z.ZodMiniType>(
  schema: T,
  description: string,
): z.ZodMiniOptional<z.ZodMiniNullable<T>> {
  return z.nullish(schema).check(z.describe(description));
}

export const texts = z.array(z.string());
const positive = z.number().check(z.positive("It must be above zero."));

export const stepFields = {
  run: optional(z.string(), "A TypeScript function: ./file.ts#name, or ./file.ts for the default export."),
  params: optional(z.record(z.string(), z.unknown()), "Values that the function receives as params."),
  needs: optional(texts, "The experiments whose results it receives."),
  inputs: optional(texts, "The files, folders and globs that it reads. They may be another step's outputs."),
  timeout: optional(positive.check(z.lte(2_000_000)), "Seconds after which a task is stopped. No limit by default."),
  memory: optional(
    positive,
    "Megabytes that a TypeScript task may use (2048 by default), and that Slurm is asked for.",
  ),
  cpus: optional(z.int().check(z.positive("It must be above zero.")), "The cores that one task uses. 1 by default."),
  log: optional(z.literal("publish", 'The one choice is "publish".'), "Show what it printed on its provenance page."),
};
