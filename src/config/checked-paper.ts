// The paper that a pipeline checks, and a person's corrections to that check.
import * as z from "zod/mini";
import { type Place, UserError } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { optional } from "./fields.ts";
import { type Locate, mapping } from "./yaml.ts";

const text = z.union([z.string(), z.number()], "Give some text.");

const correction = mapping({
  table: optional(text, 'A table of the paper, such as "Table 2".'),
  row: optional(text, "Words of a row's label."),
  column: optional(text, "Words of a column's heading."),
  near: optional(z.string(), "A few words of the number's sentence."),
  number: optional(text, "The number as it is printed. Without it, every number in that place."),
  skip: optional(z.string(), "Why it is no result of the analysis."),
  source: optional(z.string(), "The output that holds it, as FILE or FILE:LINE, instead of skip."),
  label: optional(z.string(), "Words of its row and column in that output."),
});

export const paperFields = {
  paper: optional(
    z.union([z.string(), z.array(z.string())], "Give the paper's file, or a list with its supplements."),
    "The paper whose numbers are traced to what this pipeline computes.",
  ),
  corrections: optional(z.array(correction), "Numbers of the paper to skip, or whose source you know better."),
};

/** It finds its numbers by words, and not by their place, so that it outlasts a revision of the paper. */
export interface Correction {
  table?: string;
  row?: string;
  column?: string;
  near?: string;
  number?: string;
  skip?: string;
  source?: { file: string; line?: number; label?: string };
  place: Place;
}

export interface NamedPaper {
  file: string;
  place: Place;
}

type Written = Partial<Record<keyof z.infer<typeof correction>, string>>;

export function toPapers(root: string, folder: string, files: string | string[], locate: Locate): NamedPaper[] {
  return [files].flat().map((file) => ({ file: projectPath(root, folder, file), place: locate("paper") }));
}

/** `entry` has each value as its source text, so that an unquoted 0.70 keeps its last digit. */
export function toCorrection(entry: object, place: Place): Correction {
  const { source, label, ...written } = entry as Written;
  const refusal = (cause: string, remedy: string): UserError => new UserError({ place, cause, remedy });
  const { table, row, column, near, number, skip } = written;
  if (!table && !row && !column && !near && !number) {
    throw refusal(
      "The correction does not say which number it is for.",
      "Give near, or table with row and column, and perhaps number.",
    );
  }
  if (!skip === !source)
    throw refusal(
      "A correction has either skip or source.",
      "Give the reason to skip the number, or the output that holds it.",
    );
  if (!source) return { ...written, place };
  const [, file, line] = /^(.*?)(?::(\d+))?$/s.exec(source) as string[];
  return { ...written, source: { file, line: line ? Number(line) : undefined, label }, place };
}
