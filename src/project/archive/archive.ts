// Builds a project, and gathers what its archive holds.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPipeline, type Pipeline } from "../../config/pipeline.ts";
import { RECORD_FILE } from "../../config/root.ts";
import { loadSite } from "../../config/site.ts";
import { UserError } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { checkOutput } from "../../core/output-file.ts";
import { refuseUnsealed } from "../../core/seal.ts";
import { plainText } from "../../document/nodes.ts";
import type { Report } from "../../document/report.ts";
import { EXPORT_LIST } from "../../print/export-folder.ts";
import { printFile } from "../../print/print.ts";
import { warmFormat } from "../../print/warm.ts";
import type { Results } from "../../runner/results.ts";
import { buildSite } from "../build.ts";
import { SITE_FOLDER, SITE_LIST } from "../site-folder.ts";
import { recordOf } from "../verify.ts";
import { PAPER_FILE, writeArchive } from "./contents.ts";
import type { Description } from "./description.ts";
import { projectSources, type Withheld } from "./sources.ts";
import { checkZipLimits } from "./zip.ts";

export interface ArchiveOptions {
  output?: string;
  includeIgnored?: boolean;
}

export async function archiveProject(
  root: string,
  { output, includeIgnored = false }: ArchiveOptions,
  compute: (pipeline: Pipeline) => Promise<Results>,
): Promise<{ path: string; withheld: Withheld[] }> {
  const path = output ?? join(root, "site/archive.zip");
  if (!output) mkdirSync(join(root, "site"), { recursive: true });
  checkOutput(path, "zip");
  refuseUnsealed(path);
  const { print } = loadSite(root);
  warmFormat(root, "pdf");
  const { pipeline, results, report, files } = await buildSite(loadPipeline(root), compute);
  const record = await recordOf(pipeline, results);
  if (record.differs) {
    throw new UserError({
      place: { file: RECORD_FILE },
      cause: "The results differ from the record, so the archive would not verify.",
      remedy: "See how with: recount verify. If the change is meant, accept it with: recount verify --update",
    });
  }
  const isGenerated = (file: string): boolean =>
    [SITE_FOLDER, PAPER_FILE].includes(file) || existsSync(join(root, file, EXPORT_LIST));
  const sources = await projectSources(root, results, includeIgnored, isGenerated);
  checkZipLimits(sources.included);
  // The site's own list lets a build in the unpacked archive replace these files.
  const list = `${SITE_FOLDER}/${SITE_LIST}`;
  const made: Files = new Map([
    ...[...files].map(([name, content]) => [`${SITE_FOLDER}/${name}`, content] as const),
    [list, readFileSync(join(root, list))],
    [PAPER_FILE, await printFile(root, report, "pdf", { paper: print.paper, template: print.templates.pdf })],
    [RECORD_FILE, existsSync(join(root, RECORD_FILE)) ? readFileSync(join(root, RECORD_FILE)) : record.text],
  ]);
  await writeArchive(root, path, { paper: describe(report), results, sources, made });
  return { path, withheld: sources.withheld };
}

function describe({ title, lang, pages: [{ front }] }: Report): Description {
  return {
    title,
    lang,
    abstract: plainText(front.abstract) || (front.description ?? ""),
    keywords: front.keywords,
    date: front.date?.iso ?? new Date().toISOString().slice(0, 10),
    doi: front.doi,
    authors: front.authors.map(({ name, orcid, affiliations }) => ({
      name: plainText(name),
      orcid,
      affiliations: affiliations.map((at) => front.affiliations[at].text),
    })),
  };
}
