// The manuscripts that a site offers. They are kept by content, so an unchanged build makes none of them again.
import { readFileSync } from "node:fs";
import { downloadPath } from "../config/downloads.ts";
import type { PrintConfig } from "../config/print.ts";
import { distFile, readNamedFile } from "../core/files.ts";
import type { Files } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { Store } from "../core/store.ts";
import type { Report } from "../document/report.ts";
import { findAll } from "../document/walk.ts";
import { ownFonts } from "./fonts.ts";
import { warmFormat } from "./warm.ts";

export async function downloadFiles(
  root: string,
  report: Report,
  { downloads, paper, templates, linestretch, lineNumbers }: PrintConfig,
): Promise<Files> {
  const pictures = findAll(
    report.pages.flatMap(({ blocks, front }) => [...front.abstract, ...blocks]),
    "image",
  );
  const sources = hash(
    JSON.stringify([
      readFileSync(distFile("fingerprint"), "utf8"),
      [report.title, report.lang, report.blinding, report.words, report.pages],
      pictures.map(({ to }) => hash((to && report.files.get(to.path)) ?? "")),
      ownFonts(root).map((path) => hash(readFileSync(path))),
    ]),
  );
  const store = new Store(root, "downloads");
  const files = downloads.map(async (download) => {
    const { format, part } = download;
    const template = templates[format];
    const make = async (): Promise<Buffer> =>
      (await import("./print.ts")).printFile(root, report, format, {
        paper,
        linestretch,
        lineNumbers,
        warn: (warnings) => report.warnings.push(...warnings),
        template,
        part,
        keepsPandoc: downloads.length > 1,
      });
    const layout = template && readNamedFile(root, template.file, template.place);
    // Typst does not say which files a template has read.
    const readsFiles = format === "pdf" && /\b(import|include|image|read|json|yaml|toml|csv)\b/.test(String(layout));
    const recipe = JSON.stringify([sources, format, part, paper, linestretch, lineNumbers, layout && hash(layout)]);
    return [downloadPath(download), await (readsFiles ? make() : store.remember(recipe, make))] as const;
  });
  return new Map(await Promise.all(files));
}

/** With nothing cached, every download is sure to be made. */
export function warmPrint(root: string, { downloads }: PrintConfig): void {
  if (new Store(root, "downloads").isEmpty)
    for (const format of new Set(downloads.map((each) => each.format))) warmFormat(format);
}
