import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { PIPELINE_FILE } from "../../config/root.ts";
import { SITE_FILE } from "../../config/site.ts";
import { UserError } from "../../core/errors.ts";
import { listFiles } from "../../core/files.ts";
import { type Files, withScratch, writeFiles } from "../../core/folder.ts";
import type { Blob } from "../../runner/cache/blobs.ts";
import { type CopyComparison, compareCopy } from "./copies.ts";
import type { Footprint } from "./footprint.ts";
import { indexPage, type Withheld, withheldFrom } from "./index-page.ts";
import { type ShownStep, toNamedOutput } from "./named-outputs.ts";
import { PackageCopy } from "./package-copy.ts";
import { pipelineYaml } from "./pipeline-yaml.ts";
import { Names, toScript } from "./scripts.ts";
import { toSteps } from "./steps.ts";
import { tryScript } from "./trial.ts";

const INDEX_FILE = "content/index.md";

export interface AdoptObserver {
  started(line: string, index: number): void;
  retries(why: string): void;
  ended(footprint: Footprint): void;
}

export interface Adoption {
  files: string[];
  steps: ShownStep[];
  /** Ours beside the outputs that came with the package. */
  copies: CopyComparison[];
  withheld: Withheld[];
}

/** Runs the scripts on a copy of the package, and writes a pipeline and a first page. It changes no existing file. */
export async function adopt(root: string, lines: string[], observer: AdoptObserver): Promise<Adoption> {
  refuseIfTaken(root, [PIPELINE_FILE, INDEX_FILE]);
  const scripts = lines.map((line) => toScript(root, line));
  return withScratch(async (temporaryFolder) => {
    const copy = new PackageCopy(root, realpathSync.native(temporaryFolder), lines);
    const footprints: Footprint[] = [];
    for (const [index, script] of scripts.entries()) {
      observer.started(script.line, index);
      footprints.push(await tryScript(copy, script, observer.retries));
      observer.ended(footprints[index]);
    }
    const names = { experiments: new Names(), figures: new Names() };
    const steps = toSteps(footprints, copy, names.experiments).map((step) => ({
      ...step,
      namedOutputs: step.written.flatMap((path) => toNamedOutput(path, copy, names) ?? []),
    }));
    if (steps.length === 0) {
      throw new UserError({
        cause: "The scripts wrote no file and printed nothing.",
        remedy: "Name those that make the results.",
      });
    }
    const files: Files = new Map([
      [PIPELINE_FILE, pipelineYaml(steps)],
      [INDEX_FILE, indexPage(titleOf(root), steps)],
    ]);
    // Every Markdown file in content/ would otherwise become a page.
    const hasOwnPages = listFiles(join(root, "content")).some((name) => name.endsWith(".md"));
    if (hasOwnPages && !existsSync(join(root, SITE_FILE))) files.set(SITE_FILE, "pages: [index.md]\n");
    const remade = [...copy.made.keys()].filter((path) => copy.originals.has(path)).sort();
    const copies: CopyComparison[] = [];
    for (const path of remade) {
      copies.push(await compareCopy(path, resolve(root, path), copy.blobs.path(copy.made.get(path) as Blob)));
    }
    refuseIfTaken(root, [...files.keys()]);
    writeFiles(root, files);
    return { files: [...files.keys()], steps, copies, withheld: withheldFrom(steps) };
  });
}

function refuseIfTaken(root: string, paths: string[]): void {
  for (const path of paths) {
    const folder = path.split("/")[0];
    const isFolderFree = statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() ?? true;
    if (isFolderFree && !lstatSync(join(root, path), { throwIfNoEntry: false })) continue;
    throw new UserError({
      cause: `${isFolderFree ? path : folder} exists already, and adopt overwrites nothing.`,
      remedy: "Move it away to start afresh.",
    });
  }
}

function titleOf(root: string): string {
  const readme = join(root, "README.md");
  return (existsSync(readme) && /^# +(.*\S)/m.exec(readFileSync(readme, "utf8"))?.[1]) || basename(root);
}
