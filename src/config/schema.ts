import * as z from "zod/mini";
import { mapping } from "./yaml.ts";

/** The descriptions are what editors show, through the JSON Schema that `init` writes. */
function optional<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<z.ZodMiniNullable<T>> {
  return z.nullish(schema).check(z.describe(description));
}

function section<T extends z.ZodMiniType>(entry: T): z.ZodMiniRecord<z.ZodMiniString, T> {
  const name = z.string().check(z.regex(/^[A-Za-z0-9][\w-]*$/, 'A name holds only letters, digits, "-" and "_".'));
  return z.record(name, entry);
}

const texts = z.array(z.string());
const positive = z.number().check(z.positive("It must be above zero."));
const argument = z.union([z.string(), z.int()], "Put this argument in quotes.");

const step = {
  run: optional(z.string(), "A TypeScript function: ./file.ts#name, or ./file.ts for the default export."),
  params: optional(z.record(z.string(), z.unknown()), "Values that the function receives as params."),
  needs: optional(texts, "The experiments whose results it receives."),
  inputs: optional(texts, "The files that it reads, relative to this file."),
  timeout: optional(positive.check(z.lte(2_000_000)), "Seconds after which a task is stopped. No limit by default."),
  memory: optional(positive, "Megabytes that a TypeScript task may use. 2048 by default."),
};

const experiment = mapping({
  ...step,
  command: optional(
    z.array(argument).check(z.minLength(1, "Name a program.")),
    "A program and its arguments, instead of run. It reads JSON on stdin and writes JSON on stdout.",
  ),
  matrix: optional(
    z.record(z.string(), z.array(z.unknown()).check(z.minLength(1, "List at least one value."))),
    "Lists of parameter values. Each combination is a task of its own.",
  ),
});

const claim = mapping({
  source: z.string().check(z.describe("Where the paper says it, in Markdown.")),
  says: z.string().check(z.describe("The claim in your own words, in Markdown.")),
  rule: optional(z.string(), "How the verdict is decided, in Markdown."),
  evidence: optional(z.string(), "The label of a figure, table, equation or section."),
  printed: optional(z.string(), "A CSV of a printed table, with its digits as printed."),
  keys: optional(texts, "The columns that identify a row of the printed table."),
  unchecked: optional(z.string(), "Why the claim cannot be checked, instead of run."),
  ...step,
});

export const pipelineSchema = mapping({
  seed: optional(z.int(), "The seed from which every random stream derives. 0 by default."),
  include: optional(texts, "Further files like this one."),
  group: optional(z.string(), "The heading of this file's claims on the audit page."),
  experiments: optional(section(experiment), "What is computed."),
  figures: optional(section(mapping(step)), "Figures, placed in prose as fig-NAME."),
  tables: optional(section(mapping(step)), "Tables, placed in prose as tbl-NAME."),
  claims: optional(section(claim), "What the paper says, and how to check it."),
});

const part = mapping({ part: z.string(), pages: texts });

export const siteSchema = mapping({
  title: optional(z.string(), "The site's name. The index page's title by default."),
  lang: optional(z.string(), "The language of the pages. en by default."),
  pages: optional(
    z.array(z.union([z.string(), part], "Give a file name, or a part and its pages.")),
    "The files under content/, in reading order, alone or grouped in parts.",
  ),
  styles: optional(texts, "Stylesheets for every page, relative to this file."),
  scripts: optional(texts, "Browser scripts, relative to this file. Each is bundled as scripts/NAME.js."),
});

export type ExperimentEntry = z.infer<typeof experiment>;
export type ClaimEntry = z.infer<typeof claim>;
