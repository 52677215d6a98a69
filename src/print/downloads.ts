// The manuscripts of a site or an archive. They are kept by content, so none is made again while its pages stay the same.
import { downloadPath } from "../config/downloads.ts";
import type { Download, PrintConfig } from "../config/print.ts";
import type { Project } from "../config/root.ts";
import { readBytes, readNamedFile } from "../core/files.ts";
import { ownFingerprint } from "../core/fingerprint.ts";
import type { Files } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { looksUnseen } from "../core/looks.ts";
import { Store } from "../core/store.ts";
import { nodesOf } from "../document/passes/page.ts";
import type { Report } from "../document/report.ts";
import { walk } from "../document/walk.ts";
import { ownFonts } from "./fonts.ts";
import { printFile } from "./print.ts";

/** Typst does not say which files it has read. */
const READS_FILES = /\b(import|include|image|read|json|yaml|toml|csv|xml|cbor|bibliography|plugin)\b/;

/** All that the site offers, by their paths in it. */
export async function makeDownloads(project: Project, report: Report, print: PrintConfig): Promise<Files> {
  const make = downloadMaker(project, report, print);
  return new Map(await Promise.all(print.downloads.map(async (one) => [downloadPath(one), await make(one)] as const)));
}

/** Gives each manuscript as site.yaml has it set. */
export function downloadMaker(
  project: Project,
  report: Report,
  { downloads, paper, templates, linestretch, lineNumbers }: PrintConfig,
): (download: Omit<Download, "place">) => Promise<Buffer> {
  const { root } = project;
  const [pictures, ownTypst]: string[][] = [[], []];
  walk(report.pages.flatMap(nodesOf), (node) => {
    const isRaw = node.type === "rawBlock" || node.type === "rawInline";
    // Raw HTML may show pictures too.
    const shown = node.type === "image" ? [node] : isRaw ? (node.addresses ?? []) : [];
    for (const { to } of shown) pictures.push(hash((to && report.files.get(to.path)) ?? ""));
    if (isRaw && node.format === "typst") ownTypst.push(node.text);
  });
  const sources = hash(
    JSON.stringify([
      ownFingerprint(),
      [report.title, report.lang, report.blinding, report.words, report.pages],
      pictures,
      ownFonts(root).map((path) => hash(readBytes(path))),
    ]),
  );
  return ({ format, part }) => {
    const template = templates[format];
    const make = (): Promise<Buffer> =>
      printFile(root, report, format, {
        project,
        paper,
        linestretch,
        lineNumbers,
        warn: (warnings) => report.warnings.push(...warnings),
        template,
        part,
        keepsPandoc: downloads.length > 1,
      });
    const layout = template && readNamedFile(root, template.file, template.place);
    if (format === "pdf" && READS_FILES.test([layout, ...ownTypst].join(" "))) {
      looksUnseen();
      return make();
    }
    const recipe = JSON.stringify([sources, format, part, paper, linestretch, lineNumbers, layout && hash(layout)]);
    return new Store(root, "downloads").remember(recipe, make);
  };
}
