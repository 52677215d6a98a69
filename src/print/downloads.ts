// The manuscripts of a site or an archive. They are kept by content, so none is made again while its pages stay the same.
import { downloadPath } from "../config/downloads.ts";
import type { Download, NamedFile, PrintConfig } from "../config/print.ts";
import type { Project } from "../config/root.ts";
import type { Problem } from "../core/errors.ts";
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
import { templateTexts } from "./template.ts";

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
  return async ({ format, part }) => {
    const template = templates[format];
    const settings = { paper, linestretch, lineNumbers, part };
    /** A line with its warnings comes first, so that they are kept with it. */
    async function make(): Promise<Buffer> {
      const warnings: Problem[] = [];
      const warn = (found: Problem[]): unknown => warnings.push(...found);
      const options = { ...settings, project, template, warn, keepsPandoc: downloads.length > 1 };
      const printed = await printFile(root, report, format, options);
      return Buffer.concat([Buffer.from(`${JSON.stringify(warnings)}\n`), printed]);
    }
    const layout = template ? templateFiles(root, template, format) : [];
    const readsFiles = format === "pdf" && READS_FILES.test([...layout, ...ownTypst].join(" "));
    if (readsFiles) looksUnseen();
    const recipe = JSON.stringify([sources, format, settings, layout.map((file) => hash(file))]);
    const made = await (readsFiles ? make() : new Store(root, "downloads").remember(recipe, make));
    const lineEnd = made.indexOf("\n");
    report.warnings.push(...JSON.parse(made.toString("utf8", 0, lineEnd)));
    return made.subarray(lineEnd + 1);
  };
}

/** The contents of a template, and of the partials that it calls. */
function templateFiles(root: string, template: NamedFile, format: Download["format"]): (string | Uint8Array)[] {
  if (format === "docx") return [readNamedFile(root, template.file, template.place)];
  return [...templateTexts(root, template).values()];
}
