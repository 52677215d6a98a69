import * as z from "zod/mini";
import { paperFields } from "./checked-paper.ts";
import { claimSchema } from "./claim-schema.ts";
import { optional, stepFields, texts } from "./fields.ts";
import { mapping } from "./yaml.ts";

function section<T extends z.ZodMiniType>(entry: T): z.ZodMiniRecord<z.ZodMiniString, T> {
  const name = z.string().check(z.regex(/^[A-Za-z0-9][\w-]*$/, 'A name holds only letters, digits, "-" and "_".'));
  return z.record(name, entry);
}

const argument = z.union([z.string(), z.number(), z.boolean()], 'Put this argument in quotes, as in "{k}".');

const experiment = mapping({
  ...stepFields,
  command: optional(
    z.array(argument).check(z.minLength(1, "Name a program.")),
    "A program and its arguments, instead of run. Without outputs or stdout, it reads and prints JSON.",
  ),
  outputs: optional(texts, "The files and folders that the command writes."),
  stdout: optional(z.string(), "The file that takes what the command prints."),
  folder: optional(z.string(), "Where this step's paths and command start, if not where the others' do."),
  shipped: optional(texts, "Files that the command takes as they lie on disk, though some script writes them."),
  twice: optional(z.boolean(), "Run the script twice, to see which of its results change by chance."),
  file: optional(z.string(), "A CSV or JSON file that is the result, instead of run."),
  matrix: optional(
    z.record(z.string(), z.array(z.unknown()).check(z.minLength(1, "List at least one value."))),
    "Lists of parameter values. Each combination is a task of its own.",
  ),
});

const figure = mapping({
  ...stepFields,
  file: optional(z.string(), "An SVG, PNG or JPEG picture, instead of run."),
  alt: optional(z.string(), "What a reader who cannot see the picture should know."),
});

const column = mapping({
  key: z.string(),
  label: z.optional(z.string()),
  format: z.optional(z.string()),
  markdown: z.optional(z.boolean()),
});

const table = mapping({
  ...stepFields,
  file: optional(z.string(), "A CSV file to show, instead of run."),
  columns: optional(
    z.array(
      z.union(
        [
          z.pipe(
            z.string(),
            z.transform((key) => ({ key })),
          ),
          column,
        ],
        "Give a name, or { key, label, format }.",
      ),
    ),
    "The file's columns to show, in order. All by default.",
  ),
});

export const pipelineSchema = mapping({
  seed: optional(z.int(), "The seed from which every random stream derives. 0 by default."),
  folder: optional(z.string(), "Where this file's paths and commands start. Its own folder by default."),
  include: optional(texts, "Further files like this one."),
  adopted: optional(
    z.boolean(),
    "This file's scripts are someone else's: a failure is a finding, and their outputs are compared with the shipped ones.",
  ),
  patch: optional(z.string(), "A unified diff, which is applied to the copies that this file's commands are given."),
  group: optional(z.string(), "The title of this file's claims and steps, on the audit and pipeline pages."),
  ...paperFields,
  experiments: optional(section(experiment), "What is computed."),
  figures: optional(section(figure), "Figures, placed in prose as fig-NAME."),
  tables: optional(section(table), "Tables, placed in prose as tbl-NAME."),
  claims: optional(section(claimSchema), "What the paper says, and how to check it."),
});

export type StepEntry = z.infer<typeof experiment> & z.infer<typeof figure> & z.infer<typeof table>;
