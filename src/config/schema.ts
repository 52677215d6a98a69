import * as z from "zod/mini";
import { claimSchema } from "./claim-schema.ts";
import { optional, stepFields, texts } from "./fields.ts";
import { mapping } from "./yaml.ts";

function section<T extends z.ZodMiniType>(entry: T): z.ZodMiniRecord<z.ZodMiniString, T> {
  const name = z.string().check(z.regex(/^[A-Za-z0-9][\w-]*$/, 'A name holds only letters, digits, "-" and "_".'));
  return z.record(name, entry);
}

const argument = z.union([z.string(), z.int()], "Put this argument in quotes.");

const experiment = mapping({
  ...stepFields,
  command: optional(
    z.array(argument).check(z.minLength(1, "Name a program.")),
    "A program and its arguments, instead of run. It reads JSON on stdin and writes JSON on stdout.",
  ),
  matrix: optional(
    z.record(z.string(), z.array(z.unknown()).check(z.minLength(1, "List at least one value."))),
    "Lists of parameter values. Each combination is a task of its own.",
  ),
});

export const pipelineSchema = mapping({
  seed: optional(z.int(), "The seed from which every random stream derives. 0 by default."),
  include: optional(texts, "Further files like this one."),
  group: optional(z.string(), "The heading of this file's claims on the audit page."),
  experiments: optional(section(experiment), "What is computed."),
  figures: optional(section(mapping(stepFields)), "Figures, placed in prose as fig-NAME."),
  tables: optional(section(mapping(stepFields)), "Tables, placed in prose as tbl-NAME."),
  claims: optional(section(claimSchema), "What the paper says, and how to check it."),
});

export type ExperimentEntry = z.infer<typeof experiment>;
