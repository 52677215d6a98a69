// Builds a project, and gathers what its archive holds.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPipeline } from "../../config/pipeline.ts";
import { commandOn, type Project, recordFileOf, siteFolderOf } from "../../config/root.ts";
import { loadSite } from "../../config/site.ts";
import { today } from "../../core/calendar.ts";
import { UserError } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { checkOutput } from "../../core/output-file.ts";
import { listText, refuseToReplace, SITE_LIST } from "../../core/own-files.ts";
import { COMMITTED_LIST } from "../../core/private-files.ts";
import { plainText } from "../../document/nodes.ts";
import type { Report } from "../../document/report.ts";
import { downloadMaker } from "../../print/downloads.ts";
import { fails } from "../../record/compare-values.ts";
import { readRecord, recordText } from "../../record/record.ts";
import { toRecord } from "../../record/run.ts";
import type { Results } from "../../runner/results.ts";
import { buildSite } from "../build.ts";
import { distFolderOf } from "../site-folder.ts";
import { type Compute, examineRun, verifyRun } from "../verify.ts";
import { paperFileOf, writeArchive } from "./contents.ts";
import type { Description } from "./description.ts";
import { projectSources } from "./sources.ts";
import { checkZipLimits } from "./zip.ts";

export interface ArchiveOptions {
  output?: string;
  includeIgnored?: boolean;
}

export async function archiveProject(
  project: Project,
  { output, includeIgnored = false }: ArchiveOptions,
  compute: Compute,
): Promise<{ path: string; withheld: string[]; missing: string[] }> {
  const { root } = project;
  const [dist, record] = [distFolderOf(project), recordFileOf(project)];
  const path = output ?? join(root, siteFolderOf(project), "archive.zip");
  if (!output) mkdirSync(dirname(path), { recursive: true });
  checkOutput(path, "zip");
  refuseToReplace(path);
  const { print } = loadSite(project);
  const { pipeline, results, report, files, written } = await buildSite(loadPipeline(project), compute);
  const [run, recorded] = [await examineRun(pipeline, results), readRecord(project)];
  if (recorded && (await verifyRun(recorded, run, compute)).some(fails)) {
    throw new UserError({
      place: { file: record },
      cause: "The results differ from the record, so the archive would not verify.",
      remedy: `See how with: ${commandOn(project, "recount verify")}. If the change is meant, accept it with: ${commandOn(project, "recount verify --update")}`,
    });
  }
  const needed = filesNeeded(results, report);
  const sources = projectSources(project, needed, includeIgnored);
  const missing = sources.withheld.filter((file) => needed.has(file));
  checkZipLimits(sources.included);
  const made: Files = new Map([
    ...[...files].map(([name, content]) => [`${dist}/${name}`, content] as const),
    // The site's own list lets a build in the unpacked archive replace these files.
    [`${dist}/${SITE_LIST}`, listText(written)],
    [paperFileOf(project), await downloadMaker(project, report, print)({ format: "pdf" })],
    [record, recorded ? readFileSync(join(root, record)) : recordText(await toRecord(run))],
  ]);
  if (sources.committed.length > 0)
    made.set(COMMITTED_LIST, listText(sources.committed.map((file) => [file.path, file.hash])));
  await writeArchive(project, path, { paper: describe(report), results, sources, made, missingCount: missing.length });
  return { path, withheld: sources.withheld, missing };
}

function filesNeeded(results: Results, { shownFiles }: Report): Set<string> {
  const read = [...results.steps.keys()].flatMap((id) => {
    const { sources, inputs } = results.provenance(id);
    const { action } = results.steps.get(id)?.step ?? {};
    return [...sources, ...inputs, ...(action?.type === "page" ? action.page.files.map((path) => ({ path })) : [])];
  });
  return new Set([...read, ...shownFiles].map(({ path }) => path).filter((path) => !results.producerOf(path)));
}

function describe({ title, lang, pages: [{ front }] }: Report): Description {
  return {
    title,
    lang,
    abstract: plainText(front.abstract) || (front.description ?? ""),
    keywords: front.keywords,
    date: front.date?.iso ?? today(),
    doi: front.doi,
    authors: front.authors.map(({ name, orcid, affiliations }) => ({
      name: plainText(name),
      orcid,
      affiliations: affiliations.map((at) => front.affiliations[at].text),
    })),
  };
}
