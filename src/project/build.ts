// Building the site, for the commands that write, serve, archive and publish it.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Pipeline } from "../config/pipeline.ts";
import { loadSite, type SiteConfig } from "../config/site.ts";
import type { Files } from "../core/folder.ts";
import { watching } from "../core/looks.ts";
import type { Listed } from "../core/own-files.ts";
import { warmCitations } from "../document/citations/engine.ts";
import { Document } from "../document/document.ts";
import { Memo } from "../document/memo.ts";
import { RenderCache } from "../document/renderers/cache.ts";
import type { Report } from "../document/report.ts";
import { warmFormat } from "../print/warm.ts";
import type { Results } from "../runner/results.ts";
import { type Assets, siteAssets } from "../web/assets.ts";
import { unnamedFiles } from "../web/pages/privacy.ts";
import { Site } from "../web/site.ts";
import { paperFor } from "./check/paper-for.ts";
import { reviewFor } from "./review/review-for.ts";
import { writeSite } from "./site-folder.ts";

export interface BuiltSite {
  pipeline: Pipeline;
  results: Results;
  report: Report;
  files: Files;
  written: Listed[];
}

/** Renders a project's site again and again, each time redoing only what has changed. */
export class SiteBuilder {
  readonly #root: string;
  readonly #cache: RenderCache;
  readonly #offersDownloads: boolean;
  readonly #memo = new Memo();

  constructor(root: string, { offersDownloads = false } = {}) {
    this.#offersDownloads = offersDownloads;
    this.#root = root;
    this.#cache = new RenderCache(root);
  }

  /** Starts on what needs no results, while they are computed. */
  prepare(pipeline: Pipeline, config: SiteConfig): void {
    warmCitations(pipeline, config);
    // `render` waits for the same promise, and reports its failure.
    this.#assets(pipeline, config).catch(() => {});
  }

  /**
   * Pages are read anew each time. Styles, scripts and all else are taken to be unchanged while `pipeline` and
   * `results` are the same objects. What the `outdated` steps gave is marked.
   */
  async render(pipeline: Pipeline, results: Results, outdated: ReadonlySet<string> = new Set()): Promise<Site> {
    const config = loadSite(pipeline);
    const examined = { review: await reviewFor(pipeline, results), paper: await paperFor(pipeline, results) };
    const document = new Document(config, pipeline, results, this.#cache, this.#memo, examined);
    const [assets] = await Promise.all([this.#assets(pipeline, config), document.cite()]);
    const privateFiles = this.#memo.get("private files", [results], () => unnamedFiles(pipeline, results));
    return new Site(document, { assets, privateFiles, outdated, offersDownloads: this.#offersDownloads }, this.#memo);
  }

  #assets(pipeline: Pipeline, config: SiteConfig): Promise<Assets> {
    const named = JSON.stringify([config.styles, config.scripts]);
    return this.#memo.get("assets", [pipeline, named], () => siteAssets(this.#root, config));
  }
}

/**
 * Computes what is stale, and writes the site. With any problem it throws them all, and the last good site stays.
 * `seen` gains all that the pages were made from, other than the results, styles and scripts.
 */
export async function buildSite(
  pipeline: Pipeline,
  compute: (pipeline: Pipeline) => Promise<Results>,
  seen: Map<string, string> = new Map(),
): Promise<BuiltSite> {
  const { root } = pipeline;
  const config = await watching(seen, () => loadSite(pipeline));
  const { print } = config;
  const downloads = print.downloads.length > 0 ? await import("../print/downloads.ts") : undefined;
  const builder = new SiteBuilder(root, { offersDownloads: true });
  builder.prepare(pipeline, config);
  for (const format of new Set(print.downloads.map((each) => each.format))) warmFormat(format);
  const results = await compute(pipeline);
  const { report, files } = await watching(seen, async () => {
    const site = await builder.render(pipeline, results);
    const report = site.report();
    const printing = downloads && site.isResolved ? downloads.makeDownloads(pipeline, report, print) : undefined;
    // Typst and Pandoc are handed their work first, and do it while the pages are written. The pages' faults come first.
    printing?.catch(() => {});
    await nextTurn();
    const files = await checkedFiles(site);
    return { report, files: new Map([...files, ...((await printing) ?? [])]) };
  });
  return { pipeline, results, report, files, written: writeSite(pipeline, files) };
}

/** All of a site's files, fit to be written. It throws their problems, and any mention of an anonymous report's authors. */
export async function checkedFiles(site: Site): Promise<Files> {
  const [files, report] = [site.files(), site.report()];
  if (report.blinding) await (await import("./blind-site.ts")).refuseGiveawaysOnSite(report, files);
  return files;
}
