// A report in each format. The writers are loaded only when one is asked for.
import type { Files } from "../core/folder.ts";
import { sealPdf, sealZip } from "../core/seal.ts";
import { attributes, documentJson, element, words } from "../pandoc/ast.ts";
import { rehearse } from "../pandoc/pandoc.ts";
import type { Report } from "../report/report.ts";
import { manuscriptOf } from "./arrange.ts";
import type { Layout } from "./layout.ts";
import { allNodes } from "./manuscript.ts";
import { checkFormulas } from "./maths/check.ts";
import { hasTranslations } from "./typst/source.ts";

export type FileFormat = "pdf" | "docx";
export type FolderFormat = "latex" | "markdown";

export interface PrintOptions extends Layout {
  /** Words from the title of the one part to print. */
  part?: string;
}

export async function printFile(
  root: string,
  report: Report,
  format: FileFormat,
  options: PrintOptions,
): Promise<Buffer> {
  const manuscript = await manuscriptOf(root, report, format, options.part);
  return format === "pdf"
    ? sealPdf(await (await import("./typst/pdf.ts")).toPdf(root, manuscript, options))
    : sealZip(await (await import("./word/docx.ts")).toDocx(root, manuscript, options));
}

export async function printFolder(
  root: string,
  report: Report,
  format: FolderFormat,
  options: PrintOptions,
): Promise<Files> {
  const manuscript = await manuscriptOf(root, report, format, options.part);
  checkFormulas(root, allNodes(manuscript));
  return format === "latex"
    ? (await import("./latex/latex.ts")).toLatex(root, manuscript, options)
    : (await import("./markdown.ts")).toMarkdown(manuscript);
}

/** Gets Pandoc ready for a format while the pipeline runs and the pages are read. */
export function warmFormat(root: string, format: FileFormat | FolderFormat): void {
  if (format === "pdf" && hasTranslations(root)) return;
  const formula = element("Math", [
    element("DisplayMath"),
    String.raw`\hat x_1^2 = \frac{\alpha}{\log(n)} \sum \text{a}`,
  ]);
  const link = element("Link", [attributes(), words("a b"), ["#a", ""]]);
  const to = format === "pdf" ? "typst" : format;
  rehearse({
    options: { from: "json", to, ...(format === "docx" && { "output-file": "out.docx" }) },
    input: documentJson({}, [element("Para", [formula, element("Emph", [link])])]),
  });
}
