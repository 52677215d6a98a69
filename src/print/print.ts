// A report in each format.
import type { Files } from "../core/folder.ts";
import { sealPdf, sealZip } from "../core/own-files.ts";
import type { Report } from "../document/report.ts";
import { manuscriptOf } from "./arrange.ts";
import { toLatex } from "./latex/latex.ts";
import type { Layout } from "./layout.ts";
import { allNodes } from "./manuscript.ts";
import { toMarkdown } from "./markdown/markdown.ts";
import { checkFormulas } from "./maths/check.ts";
import { toPdf } from "./typst/pdf.ts";
import { toDocx } from "./word/docx.ts";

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
    ? sealPdf(await toPdf(root, manuscript, options))
    : sealZip(await toDocx(root, manuscript, options));
}

export async function printFolder(
  root: string,
  report: Report,
  format: FolderFormat,
  options: PrintOptions,
): Promise<Files> {
  const manuscript = await manuscriptOf(root, report, format, options.part);
  checkFormulas(root, allNodes(manuscript));
  return format === "latex" ? toLatex(root, manuscript, options) : toMarkdown(manuscript);
}
