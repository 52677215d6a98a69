import * as z from "zod/mini";
import { optional, stepFields, texts } from "./fields.ts";
import { mapping } from "./yaml.ts";

const printed = z.union([z.string(), z.number()], "Give the number as it is printed, in quotes.");
const byName = z.record(z.string(), printed);

const someCells = {
  row: optional(byName, "Values in the key columns. Every row by default."),
  column: optional(printed, "A column's heading. Every column by default."),
};

export const claimSchema = mapping({
  title: optional(z.string(), "A few words that name the claim, in Markdown."),
  source: optional(z.string(), "Where the paper says it, in Markdown."),
  says: optional(z.string(), "The claim in your own words, in Markdown."),
  observes: optional(z.string(), "Your own observation, instead of says. It gets no verdict."),
  rule: optional(z.string(), "How the verdict is decided, in Markdown."),
  evidence: optional(z.string(), "The label of a figure, table, equation or section."),
  numbers: optional(byName, "For the path of each value, the number as the paper prints it."),
  printed: optional(z.string(), "The file of a table as the paper prints it, such as CSV, pasted text, LaTeX or Word."),
  keys: optional(texts, "The columns that identify a row of the printed table. The leading ones by default."),
  against: optional(z.string(), "The experiment whose rows the printed table shows, instead of run."),
  output: optional(
    z.string(),
    "Where against is a script: the file that holds its table, such as a log or a .tex file.",
  ),
  cells: optional(z.record(z.string(), z.string()), 'What a printed column holds, such as "{estimate} ({se})".'),
  across: optional(z.string(), "The field whose values are the printed columns, such as each model's name."),
  rows: optional(byName, "For a printed label, our value, where the two differ."),
  omit: optional(z.array(printed), "Printed rows and columns that are not examined. The finding names them."),
  tolerance: optional(
    printed,
    "How far ours may be from a printed number, such as 0.01 or 2%. It is shown as an assumption.",
  ),
  labels: optional(z.record(z.string(), z.string()), "Readable names for columns and keys, in Markdown."),
  assumes: optional(z.string(), "What you had to supply or correct in order to check it, in Markdown."),
  affects: optional(z.array(mapping(someCells)), "The cells that rest on assumes. All of them by default."),
  correction: optional(z.string(), "The misprint and its one obvious correction, in Markdown."),
  corrected: optional(
    z.union([z.array(mapping({ ...someCells, to: printed })), byName]),
    "What should have been printed: a list of { row, column, to }, or a mapping like numbers.",
  ),
  unchecked: optional(z.string(), "Why the claim cannot be checked, instead of run."),
  ...stepFields,
});

export type ClaimEntry = z.infer<typeof claimSchema>;
