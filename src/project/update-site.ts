// `build`: the runner always decides what is stale, but the pages are written again only if they could differ.
import { homedir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { loadPipeline, type Pipeline } from "../config/pipeline.ts";
import type { Project } from "../config/root.ts";
import { loadSite } from "../config/site.ts";
import type { Problem } from "../core/errors.ts";
import { ownFingerprint } from "../core/fingerprint.ts";
import { hash } from "../core/hash.ts";
import { type Looks, looksTheSame, watching } from "../core/looks.ts";
import { type Listed, listText, SITE_LIST } from "../core/own-files.ts";
import { Store } from "../core/store.ts";
import { FileHashes } from "../runner/cache/file-hashes.ts";
import type { Results } from "../runner/results.ts";
import { siteAssets } from "../web/assets.ts";
import { distFolderOf } from "./site-folder.ts";

/** All that the latest site was made from, and what came of it. */
interface LastBuild {
  surroundings: string;
  looks: Looks;
  results: string;
  written: Listed[];
  warnings: Problem[];
}

/** As `buildSite`. Gives the warnings, which are repeated when the site is left as it is. */
export async function updateSite(
  project: Project,
  compute: (pipeline: Pipeline) => Promise<Results>,
): Promise<Problem[]> {
  const store = new Store(project.root, "state");
  const key = hash(`last build in ${distFolderOf(project)}`);
  const surroundings = JSON.stringify([ownFingerprint(), process.version, homedir(), project]);
  const seen = new Map<string, string>();
  const pipeline = await watching(seen, () => loadPipeline(project));
  let computing: Promise<Results> | undefined;
  const computeOnce = (): Promise<Results> => (computing ??= compute(pipeline));

  const last: LastBuild | null = JSON.parse(store.readText(key) ?? "null");
  if (last?.surroundings === surroundings && (await isCurrent(last, pipeline, computeOnce))) return last.warnings;

  const { buildSite } = await import("./build.ts");
  const { results, report, written } = await buildSite(pipeline, computeOnce, seen);
  const { warnings } = report;
  const built: LastBuild = { surroundings, looks: [...seen], results: summaryOf(results), written, warnings };
  store.write(key, JSON.stringify(built));
  return warnings;
}

async function isCurrent(last: LastBuild, pipeline: Pipeline, compute: () => Promise<Results>): Promise<boolean> {
  const config = loadSite(pipeline);
  // Both begin with esbuild, which works in its own process meanwhile. A fault in either is left to the build.
  const results = compute().catch(() => undefined);
  const assets = siteAssets(pipeline.root, config).catch(() => undefined);
  await nextTurn();
  if (!looksTheSame(last.looks) || !isUntouched(pipeline, last.written)) return false;
  const [computed, bundled, written] = [await results, await assets, new Map(last.written)];
  if (!computed || !bundled || summaryOf(computed) !== last.results) return false;
  return [...bundled.files].every(([path, content]) => written.get(path) === hash(content));
}

/** The files count beside the keys, since a provenance page shows comments too. */
function summaryOf({ steps }: Results): string {
  const parts = [...steps].map(([id, { program, tasks }]) => [
    id,
    program?.files,
    tasks.map(({ key, result }) => [key, result]),
  ]);
  return hash(JSON.stringify(parts));
}

function isUntouched(project: Project, written: Listed[]): boolean {
  const onDisk = new FileHashes(project.root);
  const all: Listed[] = [...written, [SITE_LIST, hash(listText(written))]];
  const isSame = all.every(([path, sum]) => onDisk.of(join(distFolderOf(project), path))?.hash === sum);
  onDisk.save();
  return isSame;
}
