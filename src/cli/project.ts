// What the commands that work on a project have in common.

import { findProject } from "../config/find-project.ts";
import { loadPipeline, type Pipeline } from "../config/pipeline.ts";
import { WITH_CODE } from "../config/root.ts";
import type { Step } from "../config/step.ts";
import { throwIfAny } from "../core/errors.ts";
import { isFile, projectPath } from "../core/files.ts";
import { type ComputeOptions, computeSteps } from "../project/compute.ts";
import type { Results } from "../runner/results.ts";
import { selectTasks } from "../runner/select.ts";
import { Progress } from "./progress.ts";
import { EXIT_CODES } from "./signals.ts";

export { findProject };

/** `document` is a manuscript or a folder. The working folder by default. */
export function openPipeline(document?: string): Pipeline {
  return loadPipeline(findProject(document));
}

/** The project of these steps, and their ids. A page is named by its file, which may be a project in itself. */
export function openWithSteps(names: string[]): { pipeline: Pipeline; ids: string[] } {
  const isPage = (name: string): boolean => WITH_CODE.test(name) && isFile(name);
  const pipeline = openPipeline(names.find(isPage));
  return {
    pipeline,
    ids: names.map((name) => (isPage(name) ? projectPath(pipeline.root, process.cwd(), name) : name)),
  };
}

export async function runWithProgress(pipeline: Pipeline, targets: Step[], options: ComputeOptions): Promise<Results> {
  const observer = new Progress();
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => interruption.abort(signal);
  for (const signal of Object.keys(EXIT_CODES)) process.once(signal, interrupt);
  try {
    return await computeSteps(pipeline, targets, { ...options, observer, signal: interruption.signal });
  } finally {
    for (const signal of Object.keys(EXIT_CODES)) process.off(signal, interrupt);
    const { aborted, reason } = interruption.signal;
    if (aborted) observer.log("Interrupted. Finished results are kept.\n");
    observer.finish();
    if (aborted) process.exit(EXIT_CODES[reason as keyof typeof EXIT_CODES]);
  }
}

/** As `runWithProgress`, for all of a pipeline's steps. */
export function runAll(options: ComputeOptions): (pipeline: Pipeline, more?: ComputeOptions) => Promise<Results> {
  return (pipeline, more) => runWithProgress(pipeline, [...pipeline.steps.values()], { ...options, ...more });
}

/** As `runWithProgress`, for a command that cannot go on after a failure. */
export async function compute(pipeline: Pipeline, targets: Step[], options: ComputeOptions): Promise<Results> {
  const results = await runWithProgress(pipeline, targets, options);
  throwIfAny(results.failures());
  return results;
}

/** Computes these experiments or tasks, and all that they need. */
export async function computeNamed(pipeline: Pipeline, names: string[], options: ComputeOptions): Promise<Results> {
  const { targets, includes } = selectTasks(pipeline, names);
  return compute(pipeline, targets, { ...options, computes: includes });
}
