// The keys of site.yaml that concern citations and the manuscript.
import * as z from "zod/mini";
import type { Place } from "../core/errors.ts";
import { optional } from "./fields.ts";
import { PAPER_SIZES, type PaperSize } from "./paper-sizes.ts";
import { type Locate, mapping } from "./yaml.ts";

const format = z.enum(["pdf", "docx"], "Give pdf or docx.");

export const printFields = {
  csl: optional(z.string(), "A citation style, relative to this file. Chicago's author-date style by default."),
  downloads: optional(
    z.array(z.union([format, mapping({ format, part: z.string() })], "Give pdf, docx, or a format and a part.")),
    "The manuscripts that the site offers.",
  ),
  print: optional(
    mapping({
      paper: optional(z.enum(PAPER_SIZES), "The paper size. a4 by default."),
      linestretch: optional(z.number().check(z.gte(0.5), z.lte(4)), "The spacing of lines: 2 is double."),
      "line-numbers": optional(z.boolean(), "Whether lines are numbered."),
      "typst-template": optional(
        z.string(),
        "A Pandoc template for Typst that lays out the PDF, relative to this file.",
      ),
      "latex-template": optional(z.string(), "A Pandoc template for the LaTeX export, relative to this file."),
      "reference-doc": optional(z.string(), "A Word file whose styles the Word export takes, relative to this file."),
    }),
    "How the manuscript is set.",
  ),
};

/** A file from the project's root, and where the user named it. */
export interface NamedFile {
  file: string;
  place?: Place;
}

export interface Download {
  format: z.infer<typeof format>;
  part?: string;
  place: Place;
}

export interface PrintConfig {
  csl?: NamedFile;
  downloads: Download[];
  paper: PaperSize;
  linestretch?: number;
  lineNumbers?: boolean;
  /** By the format that each lays out. */
  templates: { pdf?: NamedFile; latex?: NamedFile; docx?: NamedFile };
}

type PrintData = z.infer<z.ZodMiniObject<typeof printFields>>;

export function printConfig(
  fileAt: (written: string) => string,
  { csl, downloads, print }: PrintData,
  locate: Locate,
): PrintConfig {
  const named = (path: string | null | undefined, ...key: string[]): NamedFile | undefined =>
    path ? { file: fileAt(path), place: locate(...key) } : undefined;
  const template = (key: "typst-template" | "latex-template" | "reference-doc"): NamedFile | undefined =>
    named(print?.[key], "print", key);
  return {
    csl: named(csl, "csl"),
    downloads: (downloads ?? []).map((download, index) => ({
      ...(typeof download === "string" ? { format: download } : download),
      place: locate("downloads", index),
    })),
    paper: print?.paper ?? "a4",
    linestretch: print?.linestretch ?? undefined,
    lineNumbers: print?.["line-numbers"] ?? undefined,
    templates: { pdf: template("typst-template"), latex: template("latex-template"), docx: template("reference-doc") },
  };
}
