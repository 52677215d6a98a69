// A report in each format.
import type { Files } from "../core/folder.ts";
import { sealPdf, sealZip } from "../core/own-files.ts";
import type { Report } from "../document/report.ts";
import { checkAnonymity } from "./anonymity.ts";
import { manuscriptOf, type Selection } from "./arrange.ts";
import { toLatex } from "./latex/latex.ts";
import type { Layout } from "./layout.ts";
import { allNodes } from "./manuscript.ts";
import { toMarkdown } from "./markdown/markdown.ts";
import { checkFormulas } from "./maths/check.ts";
import { toPdf } from "./typst/pdf.ts";
import { toDocx } from "./word/docx.ts";

export type FileFormat = "pdf" | "docx";
export type FolderFormat = "latex" | "markdown";

export type PrintOptions = Layout & Selection;

/** The command line and site.yaml come before the front matter. */
function withLines(options: PrintOptions, { pages: [index] }: Report): PrintOptions {
  const { linestretch = index.lines?.linestretch, lineNumbers = index.lines?.lineNumbers } = options;
  return { ...options, linestretch, lineNumbers };
}

export async function printFile(
  root: string,
  report: Report,
  format: FileFormat,
  options: PrintOptions,
): Promise<Buffer> {
  const manuscript = await manuscriptOf(root, report, format, options);
  const printed =
    format === "pdf"
      ? sealPdf(await toPdf(root, manuscript, withLines(options, report)))
      : sealZip(await toDocx(root, manuscript, withLines(options, report)));
  await checkAnonymity(root, manuscript, new Map([[`manuscript.${format}`, printed]]), options);
  return printed;
}

export async function printFolder(
  root: string,
  report: Report,
  format: FolderFormat,
  options: PrintOptions,
): Promise<Files> {
  const manuscript = await manuscriptOf(root, report, format, options);
  checkFormulas(root, allNodes(manuscript));
  const files = await (format === "latex"
    ? toLatex(root, manuscript, withLines(options, report))
    : toMarkdown(manuscript));
  await checkAnonymity(root, manuscript, files, options);
  return files;
}
