// Building the site, for the commands that write, serve, print and publish it.
import { join } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import { loadSite } from "../config/site.ts";
import { replaceFolder } from "../core/folder.ts";
import { type Assets, siteAssets } from "../report/assets.ts";
import { renderSite, type Site } from "../report/site.ts";
import type { Results } from "../runner/results.ts";
import { CACHE_FOLDER } from "../runner/store.ts";
import type { JobsOption } from "./options.ts";
import { warn } from "./output.ts";
import { openToCompute, runWithProgress } from "./project.ts";

export { findRoot } from "../config/root.ts";

const SITE_FOLDER = "site/dist";

/** What a site is made from, apart from its prose. */
export interface Materials {
  pipeline: Pipeline;
  results: Results;
  assets: Assets;
}

export async function gather(root: string, { jobs }: JobsOption): Promise<Materials> {
  const pipeline = openToCompute(jobs, [], root);
  const config = loadSite(root);
  for (const name of config.unlisted) warn(`content/${name} is not published, as site/site.yaml does not list it.`);
  const [assets, results] = await Promise.all([
    siteAssets(root, config),
    runWithProgress(pipeline, [...pipeline.steps.values()], { jobs }),
  ]);
  return { pipeline, results, assets };
}

export function render({ pipeline, results, assets }: Materials): Site {
  return renderSite(pipeline, loadSite(pipeline.root), results, assets);
}

export function write(root: string, { files }: Site): void {
  replaceFolder(join(root, SITE_FOLDER), files, join(root, CACHE_FOLDER));
}

export async function build(root: string, options: JobsOption): Promise<Site> {
  const site = render(await gather(root, options));
  write(root, site);
  warn(`Built ${SITE_FOLDER}/index.html`);
  return site;
}
