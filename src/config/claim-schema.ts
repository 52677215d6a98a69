import * as z from "zod/mini";
import { optional, stepFields, texts } from "./fields.ts";
import { mapping } from "./yaml.ts";

export const claimSchema = mapping({
  source: z.string().check(z.describe("Where the paper says it, in Markdown.")),
  says: z.string().check(z.describe("The claim in your own words, in Markdown.")),
  rule: optional(z.string(), "How the verdict is decided, in Markdown."),
  evidence: optional(z.string(), "The label of a figure, table, equation or section."),
  printed: optional(z.string(), "A CSV of a printed table, with its digits as printed."),
  keys: optional(texts, "The columns that identify a row of the printed table."),
  unchecked: optional(z.string(), "Why the claim cannot be checked, instead of run."),
  ...stepFields,
});

export type ClaimEntry = z.infer<typeof claimSchema>;
